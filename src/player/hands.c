#include "player/hands.h"

#include "player/gesture.h"

#define CLICK_PATIENCE 1.0f /* s; a step comes within this even in the slowest motion */
#define RESTING_PALM V3(0.26f, -0.25f, -0.48f)
#define HELD_OUT_PALM V3(0.04f, -0.05f, 0.0f) /* from the ray, so that it hides nothing */
#define POINTED_DISTANCE 3.0f                 /* from the palm to where it points on the ray */
#define SLOW_FRAME 0.02f /* s: frames farther apart than this show motion, and not jitter */
#define MOUSE_LAG 0.03f
#define STILL 1e-3f
#define CURL_STEPS 32.0f

/* What lies under the cursor is known only once a step has seen it there. So a click closes the
 * grip, and turns into a shot if the step says that it took nothing. */
void hands_click(Click *click, bool down, int side, const Status *status, float seconds,
                 Hand *hand) {
    const Input *input = status->input;
    if (click->stage == CLICK_UP) {
        *click = (Click){down ? CLICK_TRYING : CLICK_UP};
    } else if (click->stage != CLICK_TRYING) {
        click->stage = down ? click->stage : CLICK_UP;
    } else if (input->hands[side].grip) {
        click->stage = input->grabs[side].held != 0 ? CLICK_HOLDING : CLICK_FIRING;
    } else {
        click->waited += seconds;
        if (!down && (status->paused || click->waited > CLICK_PATIENCE)) {
            click->stage = CLICK_UP;
        }
    }
    hand->grip = hand->grip || click->stage == CLICK_TRYING || click->stage == CLICK_HOLDING;
    hand->fire = hand->fire || click->stage == CLICK_FIRING;
}

vec3s hands_fingertip(const Controller *controller, int side) {
    return controller->has_joints ? controller->joints[JOINT_INDEX_TIP].position
                                  : hand_fingertip(&controller->hand, side);
}

Hand hands_in_world(const Hand *hand, Pose room) {
    if (!hand->present) {
        return (Hand){.pose = pose_at(VEC3_ZERO), .aim = pose_at(VEC3_ZERO)};
    }
    Hand moved = *hand;
    moved.pose = pose_compose(room, hand->pose);
    moved.aim = pose_compose(room, hand->aim);
    moved.velocity = glms_quat_rotatev(room.orientation, hand->velocity);
    moved.spin = glms_quat_rotatev(room.orientation, hand->spin);
    return moved;
}

Hand hands_cursor(Pose head, vec3s direction, float reach) {
    direction = vec3_direction(direction, VEC3_AHEAD);
    const float distance = -RESTING_PALM.z + reach;
    const vec3s palm = glms_vec3_lerp(RESTING_PALM, vec3_along(HELD_OUT_PALM, direction, distance),
                                      glm_smoothstep(0.0f, 0.4f, reach));
    const vec3s target = glms_vec3_scale(direction, distance + POINTED_DISTANCE);
    return (Hand){
        .present = true,
        .pose = pose_looking(pose_point(head, palm), pose_point(head, target)),
        .aim = pose_looking(head.position, pose_point(head, target)),
    };
}

/* The weights 3/4, 1/2 and -1/4 cancel whatever alternates from frame to frame, and pass a steady
 * change with no delay. */
static vec3s steadied(vec3s history[2], vec3s now, bool filter) {
    const vec3s mixed =
        vec3_along(vec3_along(glms_vec3_scale(now, 0.75f), history[0], 0.5f), history[1], -0.25f);
    history[1] = history[0];
    history[0] = now;
    return filter ? mixed : now;
}

void hands_steady(Steadier *steadier, Hand *hand, float seconds) {
    const bool filter = seconds < SLOW_FRAME && hand_is_moving(hand);
    hand->velocity = steadied(steadier->velocities, hand->velocity, filter);
    hand->spin = steadied(steadier->spins, hand->spin, filter);
}

void hands_smooth(Steadier *steadier, Hand *hand, float seconds) {
    const float share = approach(0.0f, 1.0f, MOUSE_LAG, seconds);
    hand->velocity = glms_vec3_lerp(steadier->velocities[0], hand->velocity, share);
    hand->spin = glms_vec3_lerp(steadier->spins[0], hand->spin, share);
    if (glms_vec3_norm(hand->velocity) + glms_vec3_norm(hand->spin) < STILL) {
        hand->velocity = hand->spin = VEC3_ZERO;
    }
    steadier->velocities[0] = hand->velocity;
    steadier->spins[0] = hand->spin;
}

float hands_curl(float share) {
    return roundf(CURL_STEPS * glm_clamp_zo(share)) / CURL_STEPS;
}

Fingers hands_fingers(const Controller *controller) {
    /* An Index senses fingers that merely rest on it, so the grip's travel closes them only half.
     */
    const float grip = controller->hand.grip ? 1.0f : hands_curl(0.5f * controller->squeeze);
    const float trigger = controller->hand.fire ? 1.0f : hands_curl(controller->trigger);
    return (Fingers){.posed = true, .curls = {grip, fmaxf(trigger, grip), grip, grip, grip}};
}
