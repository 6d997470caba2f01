#include "frame/input.h"

/* A hand that seems faster than this, m/s and rad/s, has jumped. */
#define JUMP_SPEED 40.0f
#define JUMP_SPIN 50.0f
#define CURSOR_GAP 0.25f
/* Round a controller the thumb is up, and the fingers dip below the ray by this, radians. */
#define GRIP_DIP 0.25f
#define GRIP_TO_PALM V3(0.0f, 0.03f, 0.03f)    /* in the palm's frame */
#define GLOVE_TIP V3(-0.037f, -0.02f, -0.125f) /* in the frame of the right palm */

void hand_measure_motion(Hand *hand, const Hand *before, float seconds) {
    if (!hand->present || !before->present || seconds <= 0.0f) {
        return;
    }
    const versors turn =
        glms_quat_mul(hand->aim.orientation, glms_quat_conjugate(before->aim.orientation));
    const vec3s moved = glms_vec3_sub(hand->pose.position, before->pose.position);
    hand->velocity = glms_vec3_divs(moved, seconds);
    hand->spin = glms_vec3_divs(quat_to_rotation(turn), seconds);
}

void hand_infer_motion(Hand *hand, const Hand *before, float seconds) {
    Hand moving = *hand;
    hand_measure_motion(&moving, before, seconds);
    if (glms_vec3_norm(moving.velocity) < JUMP_SPEED && glms_vec3_norm(moving.spin) < JUMP_SPIN) {
        *hand = moving;
    }
}

bool hand_is_moving(const Hand *hand) {
    return glms_vec3_norm2(hand->velocity) + glms_vec3_norm2(hand->spin) > 0.0f;
}

bool hand_is_cursor(const Hand *hand) {
    return glms_vec3_distance(hand->pose.position, hand->aim.position) > CURSOR_GAP;
}

Pose hand_palm(const Hand *hand, int side) {
    if (glms_quat_dot(hand->fingers.palm, hand->fingers.palm) > 0.0f) {
        return pose_compose(hand->pose, (Pose){VEC3_ZERO, hand->fingers.palm});
    }
    const versors roll = glms_quatv(side == HAND_RIGHT ? GLM_PI_2f : -GLM_PI_2f, VEC3_AHEAD);
    const versors turn = glms_quat_mul(glms_quatv(-GRIP_DIP, VEC3_RIGHT), roll);
    return pose_compose(hand->pose, (Pose){glms_quat_rotatev(turn, GRIP_TO_PALM), turn});
}

vec3s hand_fingertip(const Hand *hand, int side) {
    const vec3s mirror = V3(side == HAND_RIGHT ? 1.0f : -1.0f, 1.0f, 1.0f);
    return pose_point(hand_palm(hand, side), glms_vec3_mul(GLOVE_TIP, mirror));
}

Input input_without_hands(Pose head) {
    const Hand absent = {.pose = pose_at(VEC3_ZERO), .aim = pose_at(VEC3_ZERO)};
    return (Input){.head = head, .hands = {absent, absent}};
}
