#include "app/viewpoint.h"

Viewpoint viewpoint_create(Arena *arena) {
    return (Viewpoint){.list = draw_list_create(arena), .limiter = flash_limiter_create(arena)};
}

void viewpoint_draw(const Viewpoint *viewpoint, const Stage *stage, const Moment *moment, Pose head,
                    float seconds) {
    draw_list_begin(viewpoint->list, stage->meshes, head);
    stage_draw(stage, moment, viewpoint->list);
    if (setting_int(&stage->common, COMFORT_FLASHES) == FLASHES_SAFE) {
        flash_limiter_apply(viewpoint->limiter, viewpoint->list, seconds);
    } else {
        flash_limiter_reset(viewpoint->limiter);
    }
}
