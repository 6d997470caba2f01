#include "stage/grab.h"

#include "stage/pick.h"
#include "stage/prop.h"

#define NEAREST_REEL 0.2f /* m along the ray */
#define FARTHEST_REEL 2000.0f
/* A thing on the end of a long ray crosses metres at a flick of the wrist. The wrist may add only
 * this much to a throw, m/s, which is about what it adds to a ball in the hand. */
#define MAX_SWING 5.0f

/* A pull takes PULL_SECONDS, and more for each metre. It arches, to clear the edge of a tray. */
#define PULL_SECONDS 0.1f
#define PULL_SECONDS_PER_METRE 0.1f
#define PULL_ARCH 0.12f /* of its length */
#define HIGHEST_ARCH 0.3f
#define PALMFUL 0.25f       /* m: a thing of greater radius is held where it was pointed at */
#define PALM_SURFACE 0.016f /* m from the middle of the palm */
#define HANDLE_REACH 0.1f
/* Hands this far apart, m, begin to steer a thing by the line between them, and do so wholly. */
#define NARROW_SPAN 0.05f
#define WIDE_SPAN 0.15f
/* An instrument on a ray: how far off it finds a surface and how near to that it comes, m; and how
 * far it is turned, radians, so that its body hides neither its tip nor its face. */
#define INSTRUMENT_RANGE 400.0f
#define INSTRUMENT_GAP 0.001f
#define INSTRUMENT_YAW 1.1f
#define INSTRUMENT_PITCH 0.5f

static bool is_instrument(const World *world, BodyId id) {
    return world_has(world, id) && (world_info(world, id)->groups & GROUP_INSTRUMENT) != 0;
}

static void aim_goals(Input *input) {
    Grab *left = &input->grabs[HAND_LEFT], *right = &input->grabs[HAND_RIGHT];
    for (int side = 0; side < HAND_COUNT; side++) {
        Grab *grab = &input->grabs[side];
        if (grab->held != 0 && input->hands[side].present) {
            grab->goal = pose_compose(input->hands[side].aim, grab->offset);
        }
    }
    if (left->held == 0 || left->held != right->held) {
        return;
    }
    const vec3s from = pose_point(left->goal, left->anchor),
                to = pose_point(right->goal, right->anchor);
    const versors mean = pose_blend(left->goal, right->goal, 0.5f).orientation;
    const vec3s span = glms_quat_rotatev(mean, glms_vec3_sub(right->anchor, left->anchor));
    const vec3s along = vec3_direction(span, VEC3_RIGHT);
    const vec3s steer =
        quat_to_rotation(quat_between(along, vec3_direction(glms_vec3_sub(to, from), along)));
    const float share = glm_smoothstep(NARROW_SPAN, WIDE_SPAN, glms_vec3_norm(span));
    const versors turn = glms_quat_mul(quat_from_rotation(glms_vec3_scale(steer, share)), mean);
    const vec3s middle = glms_quat_rotatev(turn, glms_vec3_center(left->anchor, right->anchor));
    left->goal = right->goal = (Pose){glms_vec3_sub(glms_vec3_center(from, to), middle), turn};
}

/* Where a thing comes to sit in the hand. */
static Pose seat_of(const Stage *stage, const Hand *hand, int side, const Pick *pick) {
    const Pose palm = hand_palm(hand, side);
    const vec3s facing = glms_quat_rotatev(palm.orientation, V3(0.0f, -1.0f, 0.0f));
    const Placement *placement = prop_placement(stage, pick->body);
    const Handle handle = placement != NULL ? placement->prop->handle : (Handle){0};
    Pose seat = world_pose(stage->world, pick->body);
    const vec3s from = pose_point(seat, handle.from), to = pose_point(seat, handle.to);
    const vec3s nearest = segment_nearest(from, to, hand->pose.position);

    if (!glms_vec3_eqv(from, to) &&
        (pick->on_ray || glms_vec3_distance(nearest, hand->pose.position) < HANDLE_REACH)) {
        const vec3s grasped =
            pose_local_point(seat, pick->on_ray ? glms_vec3_center(from, to) : nearest);
        if (pick->on_ray) {
            const vec3s along = glms_vec3_normalize(glms_vec3_sub(to, from));
            const vec3s fist = glms_quat_rotatev(hand->pose.orientation, FIST_AXIS);
            seat.orientation = glms_quat_mul(quat_between(along, fist), seat.orientation);
        }
        seat.position =
            glms_vec3_sub(hand->pose.position, glms_quat_rotatev(seat.orientation, grasped));
    } else if (pick->on_ray && world_info(stage->world, pick->body)->radius < PALMFUL) {
        const Nearest skin = world_nearest(
            stage->world, &(Proximity){.point = seat.position, .reach = 1.0f, .only = pick->body});
        seat.position = vec3_along(palm.position, facing, PALM_SURFACE + fabsf(skin.distance));
    } else if (pick->on_ray) {
        seat.position =
            glms_vec3_add(seat.position, glms_vec3_sub(hand->pose.position, pick->point));
    }
    return seat;
}

static void take(const Stage *stage, Grabber *grabber, Input *input, int side, const Pick *pick) {
    const Hand *hand = &input->hands[side];
    Grab *grab = &input->grabs[side];
    const Pose pose = world_pose(stage->world, pick->body), from_aim = pose_inverse(hand->aim);
    const bool first = input->grabs[1 - side].held != pick->body;
    const bool jointed = world_info(stage->world, pick->body)->joint_count > 0;
    const bool pulls =
        setting_int(&stage->common, HANDS_PULL) && first && !jointed && !hand_is_cursor(hand);
    const Pose seat = pulls ? seat_of(stage, hand, side, pick) : pose;
    const bool afar = pick->on_ray && !pulls;
    *grab = (Grab){
        .held = pick->body,
        .began = first,
        .afar = afar,
        .offset = pose_compose(from_aim, pose),
        .anchor = pose_local_point(seat, afar || jointed ? pick->point : hand->pose.position),
    };
    grabber->taken = grab->offset;
    grabber->seat = pose_compose(from_aim, seat);
    grabber->pulled = grabber->standoff = 0.0f;
    grabber->pull = pulls ? PULL_SECONDS + PULL_SECONDS_PER_METRE *
                                               glms_vec3_distance(pose.position, seat.position)
                          : 0.0f;
}

static void move_in_hand(Grabber *grabber, Grab *grab, const Hand *hand, float seconds) {
    if (grabber->pulled < grabber->pull) {
        grabber->pulled = fminf(grabber->pulled + seconds, grabber->pull);
        const float t = glm_smooth(grabber->pulled / grabber->pull);
        const float length = glms_vec3_distance(grabber->taken.position, grabber->seat.position);
        const vec3s up = glms_quat_rotatev(glms_quat_conjugate(hand->aim.orientation), VEC3_UP);
        grab->offset = pose_blend(grabber->taken, grabber->seat, t);
        grab->offset.position =
            vec3_along(grab->offset.position, up,
                       fminf(PULL_ARCH * length, HIGHEST_ARCH) * 4.0f * t * (1.0f - t));
    } else if (hand->reel != 0.0f) {
        const float distance = -grab->offset.position.z;
        grab->offset.position.z = -glm_clamp(distance + hand->reel, fminf(distance, NEAREST_REEL),
                                             fmaxf(distance, FARTHEST_REEL));
    }
}

/* A cursor has no depth of its own, so an instrument takes that of what is behind it. */
static void ride_surfaces(const World *world, Grabber *grabber, Grab *grab, const Hand *hand) {
    const Ray ray = ray_of(hand->aim);
    const Hit hit = world_cast(world, &(Cast){.from = ray.origin,
                                              .to = ray_point(ray, INSTRUMENT_RANGE),
                                              .ignores = GROUPS_UNSEEN});
    float distance = hand->reel - grab->offset.position.z;
    if (hit.body != 0) {
        const float surface = hit.fraction * INSTRUMENT_RANGE - INSTRUMENT_GAP;
        grabber->standoff = fmaxf(grabber->standoff - hand->reel, 0.0f);
        distance = surface - grabber->standoff;
    }
    grab->offset = (Pose){V3(0.0f, 0.0f, -fmaxf(distance, NEAREST_REEL)),
                          quat_yaw_pitch(INSTRUMENT_YAW, -INSTRUMENT_PITCH)};
}

/* Not averaged over steps: that would aim a curved throw at where the hand was going a moment ago,
 * and in slow motion a step is a long moment. The player steadies a device's jitter instead. */
static void measure_throw(Grabber *grabber, Grab *grab, const Hand *hand) {
    /* A script may let go in the very step at which its motion ends. */
    const bool just_stopped = !hand_is_moving(hand) && !hand->grip;
    if (!just_stopped) {
        grabber->velocity = hand->velocity;
        grabber->spin = hand->spin;
    }
    const vec3s centre = pose_point(hand->aim, grab->offset.position);
    const vec3s swing = glms_vec3_cross(grabber->spin, glms_vec3_sub(centre, hand->pose.position));
    grab->velocity = glms_vec3_add(grabber->velocity, vec3_limit(swing, MAX_SWING));
    grab->spin = grabber->spin;
}

static void let_go(Grabber grabbers[HAND_COUNT], Input *input, int side, bool thrown) {
    Grab *grab = &input->grabs[side], *other = &input->grabs[1 - side];
    if (other->held == grab->held) {
        /* It stays in the other hand, turned as it is. */
        const Pose aim = input->hands[1 - side].aim;
        const versors turn = other->goal.orientation;
        const vec3s grasped = pose_point(pose_compose(aim, other->offset), other->anchor);
        const Pose kept = {glms_vec3_sub(grasped, glms_quat_rotatev(turn, other->anchor)), turn};
        other->offset = pose_compose(pose_inverse(aim), kept);
        grabbers[1 - side].pull = 0.0f;
    } else {
        grab->released = grab->held;
    }
    grab->held = 0;
    if (!thrown) {
        grab->velocity = grab->spin = VEC3_ZERO;
    }
}

void grab_step(const Stage *stage, Grabber grabbers[HAND_COUNT], Input *input, const Person *person,
               float seconds) {
    bool closed[HAND_COUNT];
    input->head = person->head;
    input->teleported = person->teleported;
    for (int side = 0; side < HAND_COUNT; side++) {
        const Hand before = input->hands[side];
        Hand *hand = &input->hands[side];
        Grab *grab = &input->grabs[side];
        *hand = person->hands[side];
        hand->fire = hand->fire && hand->present;
        hand->grip = hand->grip && hand->present;
        if (!hand_is_moving(hand) && !person->teleported) {
            hand_infer_motion(hand, &before, seconds);
        }
        input->fired[side] = hand->fire && !before.fire;
        closed[side] = hand->grip && !before.grip;
        grab->hovered = grab->released = 0;
        grab->began = false;
        if (grab->held != 0 && hand->present) {
            if (grab->afar && is_instrument(stage->world, grab->held)) {
                ride_surfaces(stage->world, &grabbers[side], grab, hand);
            } else {
                move_in_hand(&grabbers[side], grab, hand, seconds);
            }
            measure_throw(&grabbers[side], grab, hand);
        }
    }
    aim_goals(input);
    for (int side = 0; side < HAND_COUNT; side++) {
        const Hand *hand = &input->hands[side];
        const BodyId held = input->grabs[side].held;
        const bool lost = !hand->present || !world_has(stage->world, held) ||
                          !world_info(stage->world, held)->grabbable ||
                          (person->teleported && world_info(stage->world, held)->joint_count > 0);
        if (held != 0 && (lost || !hand->grip)) {
            let_go(grabbers, input, side, !lost && !is_instrument(stage->world, held));
        }
    }
    for (int side = 0; side < HAND_COUNT; side++) {
        const Hand *hand = &input->hands[side];
        Grab *grab = &input->grabs[side];
        const Grab *other = &input->grabs[1 - side];
        if (!hand->present || grab->held != 0 || grab->released != 0 ||
            (hand->grip && !closed[side])) {
            continue;
        }
        const vec3s glove = hand_bodies_stopped_at(stage, side, hand->pose.position);
        const Pick pick = pick_find(stage->world, hand, glove, other->held);
        if (!closed[side]) {
            grab->hovered = pick.body;
        } else if (pick.body != 0 && pick.body == other->released) {
            /* A pass in one step: scenes see no release, and no new take. */
            input->grabs[1 - side].released = 0;
            take(stage, &grabbers[side], input, side, &pick);
            grab->began = false;
        } else if (pick.body != 0) {
            take(stage, &grabbers[side], input, side, &pick);
        }
    }
    aim_goals(input);
}

Input grab_predict(const Input *input, const Person *person) {
    Input newer = *input;
    newer.head = person->head;
    for (int side = 0; side < HAND_COUNT; side++) {
        newer.hands[side] = person->hands[side];
    }
    aim_goals(&newer);
    return newer;
}
