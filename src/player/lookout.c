#include "player/lookout.h"

#include "ui/paint.h"

#define DECK_RADIUS 1.1f
/* Each move is a blink, so a slider that is dragged must not cause a stream of them. */
#define REST_SECONDS 1.0f
#define STRAYED 2.5f /* m from the middle of the deck */

void lookout_leave(Lookout *lookout, Travel *travel, const Layout *layout) {
    if (lookout->away) {
        lookout->away = false;
        travel->origin.y = lookout->raised;
        travel_arrive(travel, layout);
        travel->fade = 1.0f;
    }
}

static void go(Lookout *lookout, Travel *travel, const Controls *controls, Pose pose) {
    lookout->raised = lookout->away ? lookout->raised : travel->origin.y;
    if (controls->worn) {
        /* The first time, they are turned to face it. */
        if (!lookout->away || !lookout->worn) {
            const Pose head = travel_head(travel, controls);
            travel_turn(travel, head, vec3_yaw(pose_ahead(pose)) - vec3_yaw(pose_ahead(head)));
        }
        const vec3s head = travel_head(travel, controls).position;
        travel->origin = glms_vec3_add(travel->origin, glms_vec3_sub(pose.position, head));
        travel->origin.y = lookout->raised + pose.position.y - EYE_HEIGHT;
    } else {
        travel_adopt(travel, pose);
    }
    travel->pace = VEC3_ZERO;
    travel->jumping = false;
    travel->fade = 1.0f;
    lookout->away = true;
    lookout->worn = controls->worn;
    lookout->pose = pose;
    lookout->rested = 0.0f;
}

static bool tries_to_move(const Lookout *lookout, const Travel *travel, const Controls *controls) {
    if (!controls->worn) {
        return !glms_vec3_eq(controls->keyboard_mouse.walk, 0.0f);
    }
    const vec3s off = glms_vec3_sub(travel_head(travel, controls).position, lookout->pose.position);
    return travel->jumping || travel->hands[HAND_LEFT].aiming || travel->hands[HAND_RIGHT].aiming ||
           glms_vec3_norm(vec3_level(off)) > STRAYED;
}

bool lookout_update(Lookout *lookout, Travel *travel, const Controls *controls,
                    const Status *status, float seconds, Intent *intent) {
    const Layout *layout = &status->stage->layout;
    const bool was_away = lookout->away, wanted = stage_looks_out(status->stage);
    lookout->leaving &= wanted;
    lookout->rested += seconds;
    if (controls->recentred) {
        lookout->worn =
            false; /* that takes them to the start, so the next frame places them afresh */
        return false;
    }
    if (wanted && lookout->away && lookout->worn == controls->worn &&
        tries_to_move(lookout, travel, controls)) {
        intent_add(intent, (Command){COMMAND_SET, layout->lookout_setting, .value = 0});
        lookout->leaving = true;
    }
    if (!wanted || lookout->leaving) {
        lookout_leave(lookout, travel, layout);
        for (int side = 0; side < HAND_COUNT && was_away; side++) {
            travel->hands[side].turned = true; /* so that the same push is no teleport */
        }
        return was_away;
    }
    /* In a flat view a script has the head, and takes it there itself. */
    const bool ready = controls->worn ? travel->placed : !status->scripted;
    const bool there = lookout->away && lookout->worn == controls->worn &&
                       (lookout->rested < REST_SECONDS ||
                        glms_vec3_eqv(lookout->pose.position, layout->lookout.position));
    if (ready && !there) {
        go(lookout, travel, controls, layout->lookout);
    }
    return ready && !there;
}

void lookout_draw(const Lookout *lookout, const Travel *travel, DrawList *list) {
    if (!lookout->away) {
        return;
    }
    const Pose words = pose_compose(lookout->pose, pose_at(V3(0.0f, -0.78f, -1.5f)));
    paint_tag(&(Canvas){.list = list, .origin = words, .scale = 1.0f, .on_top = true}, V2(0, 0),
              0.04f, PAINT_TEXT,
              lookout->worn ? "Side view. Teleport to go back" : "Side view. Walk to go back");
    if (lookout->worn) {
        const vec3s middle =
            V3(lookout->pose.position.x, travel->origin.y - lookout->raised + 0.01f,
               lookout->pose.position.z);
        const Canvas deck = {
            .list = list, .origin = {middle, quat_facing(V3(0, -1, 0))}, .scale = 1.0f};
        const Rect disc = rect_about(V2(0, 0), 2.0f * DECK_RADIUS);
        paint_box(&deck, disc, DECK_RADIUS, PAINT_RAISED);
        paint_outline(&deck, disc, DECK_RADIUS, 0.04f, PAINT_AMBER);
    }
}
