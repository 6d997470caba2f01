#include "app/viewpoint.h"

Viewpoint viewpoint_create(Arena *arena) {
    return (Viewpoint){.list = draw_list_create(arena), .limiter = flash_limiter_create(arena)};
}

/* More than a hand does that is held still, or only aims. */
static bool gestures(const Input *input, int side) {
    const float speed = 0.15f, spin = 1.0f; /* m/s, rad/s */
    const Hand *hand = &input->hands[side];
    return hand->present && (glms_vec3_norm(hand->velocity) > speed ||
                             (input->grabs[side].held != 0 && glms_vec3_norm(hand->spin) > spin));
}

void viewpoint_draw(const Viewpoint *viewpoint, const Stage *stage, const Moment *moment, Pose head,
                    float seconds) {
    draw_list_begin(viewpoint->list, stage->meshes, head);
    stage_draw(stage, moment, viewpoint->list);
    viewpoint->list->hands_move =
        gestures(moment->input, HAND_LEFT) || gestures(moment->input, HAND_RIGHT);
    if (setting_int(&stage->common, COMFORT_FLASHES) == FLASHES_SAFE) {
        flash_limiter_apply(viewpoint->limiter, viewpoint->list, seconds);
    } else {
        flash_limiter_reset(viewpoint->limiter);
    }
}
