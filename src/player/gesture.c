#include "player/gesture.h"

#include "player/hands.h"

/* Each gesture starts at one threshold and ends at a looser one, so that tracking noise cannot make
 * it stutter. Gaps are between the centres of the fingertips, m; see curl() for the rest. */
#define PINCH_GAP 0.022f
#define UNPINCH_GAP 0.035f
#define FIST_CURL 0.42f
#define UNFIST_CURL 0.3f
#define OPEN_CURL 0.15f
#define FULL_CURL 0.6f
/* A closing fist passes through a pinch. So a pinch with the other fingers bent waits this long. */
#define PINCH_DOUBT 0.12f
#define PALM_UP_COSINE 0.75f
#define PALM_DOWN_COSINE 0.55f
#define LOOKED_AT_COSINE 0.75f
#define AIM_LAG 0.04f

/* Zero for a straight finger, and about 0.6 in a fist: the share of its length that is lost between
 * its two ends. It does not depend on the size of the hand. */
static float curl(const Pose *joints, int finger) {
    const Pose *chain = &joints[JOINT_INDEX_BASE + finger * FINGER_JOINTS];
    float length = 0.0f;
    for (int i = 1; i < FINGER_JOINTS; i++) {
        length += glms_vec3_distance(chain[i - 1].position, chain[i].position);
    }
    const float span = glms_vec3_distance(chain[0].position, chain[FINGER_JOINTS - 1].position);
    return length > 0.0f ? 1.0f - span / length : 0.0f;
}

static bool palm_faces_head(Pose palm, Pose head, bool already) {
    const vec3s to_head = vec3_direction(glms_vec3_sub(head.position, palm.position), VEC3_UP);
    const vec3s out_of_palm = glms_quat_rotatev(palm.orientation, V3(0, -1, 0));
    return glms_vec3_dot(out_of_palm, to_head) > (already ? PALM_DOWN_COSINE : PALM_UP_COSINE) &&
           -glms_vec3_dot(pose_ahead(head), to_head) > LOOKED_AT_COSINE;
}

/* Cameras track a hand less steadily than a controller, and a long ray magnifies the shake. */
static Pose steadied(Gesture *gesture, Pose aim, float seconds) {
    const vec3s now = pose_ahead(aim);
    const float share = gesture->has_ahead ? approach(0.0f, 1.0f, AIM_LAG, seconds) : 1.0f;
    gesture->ahead = vec3_direction(glms_vec3_lerp(gesture->ahead, now, share), now);
    gesture->has_ahead = true;
    return (Pose){aim.position, quat_facing(gesture->ahead)};
}

static void read_pinch(Gesture *gesture, const Pose *joints, float others, float seconds) {
    const float gap =
        glms_vec3_distance(joints[JOINT_THUMB_TIP].position, joints[JOINT_INDEX_TIP].position);
    gesture->waited = gesture->touching ? gesture->waited + seconds : 0.0f;
    gesture->touching = gap < (gesture->touching ? UNPINCH_GAP : PINCH_GAP);
    gesture->spoiled = gesture->fist || (gesture->spoiled && gesture->touching);
    if (!gesture->touching || gesture->spoiled) {
        gesture->pinching = false;
    } else if (!gesture->pinching && (others < OPEN_CURL || gesture->waited >= PINCH_DOUBT)) {
        gesture->pinching = true;
        gesture->for_menu = gesture->palm_up;
    }
}

void gesture_read(Gesture *gesture, Controller *controller, Pose head, float seconds) {
    const Pose *joints = controller->joints;
    const Pose palm = joints[JOINT_PALM];
    const float others = (curl(joints, 1) + curl(joints, 2) + curl(joints, 3)) / 3.0f;
    const float limit = gesture->fist ? UNFIST_CURL : FIST_CURL;
    const Pose ray = steadied(gesture, controller->hand.aim, seconds);
    if (!gesture->fist) {
        gesture->fist_aim = pose_compose(pose_inverse(palm), ray);
    }
    gesture->fist = fminf(others, curl(joints, 0)) > limit;
    gesture->palm_up = !gesture->fist && palm_faces_head(palm, head, gesture->palm_up);
    read_pinch(gesture, joints, others, seconds);

    /* In a fist the ray is fixed to the palm, so that what is held turns with the wrist. */
    Hand *hand = &controller->hand;
    hand->aim = gesture->fist ? pose_compose(palm, gesture->fist_aim) : ray;
    hand->pose = (Pose){palm.position, hand->aim.orientation};
    hand->fingers = (Fingers){
        .posed = true,
        .curls = {[FINGER_THUMB] = gesture->touching || gesture->fist ? 1.0f : 0.0f},
        .palm = glms_quat_mul(glms_quat_conjugate(hand->pose.orientation), palm.orientation)};
    for (int finger = FINGER_INDEX; finger < FINGER_COUNT; finger++) {
        /* The loss of length goes as the square of the angles. */
        hand->fingers.curls[finger] =
            hands_curl(sqrtf(fmaxf(curl(joints, finger - FINGER_INDEX), 0.0f) / FULL_CURL));
    }
    hand->grip = gesture->fist;
    hand->fire = gesture->pinching && !gesture->for_menu;
    controller->menu = gesture->pinching && gesture->for_menu;
}
