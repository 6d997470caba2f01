#include "app/mirror_shots.h"

MirrorShots mirror_shots_create(Arena *arena) {
    return (MirrorShots){.camera = viewpoint_create(arena)};
}

static const DrawList *draw_for_camera(MirrorShots *shots, const WearersFrame *frame, Pose camera) {
    const Status *status = frame->status;
    DrawList *list = shots->camera.list;
    if (list->meshes != status->stage->meshes) {
        flash_limiter_reset(shots->camera.limiter);
    }
    viewpoint_draw(&shots->camera, status->stage, frame->moment, camera, shots->seconds);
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
