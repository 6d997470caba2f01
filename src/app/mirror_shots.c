#include "app/mirror_shots.h"

MirrorShots mirror_shots_create(Arena *arena) {
    return (MirrorShots){.list = draw_list_create(arena), .limiter = flash_limiter_create(arena)};
}

static const DrawList *draw_for_camera(MirrorShots *shots, const WearersFrame *frame, Pose camera) {
    const Status *status = frame->status;
    DrawList *list = shots->list;
    if (list->meshes != status->stage->meshes) {
        flash_limiter_reset(shots->limiter);
    }
    draw_list_begin(list, status->stage->meshes, camera);
    stage_draw(status->stage, frame->moment, list);
    if (setting_int(&status->common, COMFORT_FLASHES) == FLASHES_SAFE) {
        flash_limiter_apply(shots->limiter, list, shots->seconds);
    } else {
        flash_limiter_reset(shots->limiter);
    }
    player_draw_wearer(frame->player, status, frame->moment, list);
    shots->seconds = 0.0f;
    return list;
}

void mirror_shots_take(MirrorShots *shots, Display *display, const WearersFrame *frame) {
    shots->seconds += frame->seconds;
    if (!display_wants_mirror_shot(display)) {
        return;
    }
    MirrorShot shot = {.list = frame->list, .pose = player_mirror_pose(frame->player)};
    if (setting_int(&frame->status->common, VIEW_MIRROR) == MIRROR_CAMERA) {
        shot.list = draw_for_camera(shots, frame, shot.pose);
    }
    display_show_mirror_shot(display, &shot);
}
