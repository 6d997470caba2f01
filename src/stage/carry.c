#include "stage/carry.h"

#include <string.h>

#define TOUCHING 0.002f /* m */
#define STEP_BACK 0.04f /* m toward the head, at a time, until what has arrived fits */

enum { MAX_STEPS_BACK = 50, PUSHES_OUT = 4 };

static Nearest meets(const World *world, BodyId id, Overlap overlap) {
    overlap.body = id;
    overlap.ignores = world_info(world, id)->ignores | GROUP_HANDS;
    return world_overlap(world, &overlap);
}

static bool bundle_has(const Bundle *bundle, BodyId id) {
    for (int i = 0; i < bundle->count; i++) {
        if (bundle->bodies[i] == id) {
            return true;
        }
    }
    return false;
}

/* Adds what touches one of its bodies. False if that is fixed, or too much. */
static bool bundle_grow(Bundle *bundle, const World *world, BodyId id) {
    Overlap near = {.pose = world_pose(world, id), .margin = TOUCHING, .among = AMONG_FIXED};
    const BodyId fixed = meets(world, id, near).body;
    if (world_info(world, id)->joint_count > 0 || (fixed != 0 && !bundle_has(bundle, fixed))) {
        return false;
    }
    near.among = AMONG_LOOSE;
    const float radius = world_info(world, id)->radius + TOUCHING;
    for (BodyId other = 0; (other = near.only = world_next(world, other)) != 0;) {
        if (glms_vec3_distance(near.pose.position, world_position(world, other)) <
                radius + world_info(world, other)->radius &&
            !bundle_has(bundle, other) && meets(world, id, near).body != 0) {
            if (bundle->count == MAX_CARRIED) {
                return false;
            }
            bundle->bodies[bundle->count++] = other;
        }
    }
    return true;
}

static void bundle_gather(Bundle *bundle, const World *world, BodyId id) {
    bundle->bodies[0] = id;
    bundle->count = 1;
    for (int i = 0; i < bundle->count; i++) {
        bundle->count = bundle_grow(bundle, world, bundle->bodies[i]) ? bundle->count : 1;
    }
}

/* The deepest that any of it would be in something else, after the rigid motion `move`. */
static Nearest bundle_overlap(const Bundle *bundle, const World *world, Pose move) {
    Nearest deepest = {.distance = -SNUG};
    for (int i = 0; i < 2 * bundle->count; i++) {
        const BodyId id = bundle->bodies[i / 2];
        const Nearest near = meets(world, id,
                                   (Overlap){.pose = pose_compose(move, world_pose(world, id)),
                                             .among = i % 2 == 0 ? AMONG_FIXED : AMONG_LOOSE});
        if (near.distance < deepest.distance && !bundle_has(bundle, near.body)) {
            deepest = near;
        }
    }
    return deepest;
}

/* ---- Teleports ---- */

void carry_body(const Stage *stage, int side, BodyId id) {
    World *world = stage->world;
    const Pose move = stage->jumps[side];
    Bundle *bundle = &(Bundle){0};
    bundle_gather(bundle, world, id);
    /* The head is in a free place, but an outstretched arm may end in a wall. */
    const vec3s arrival = pose_point(move, world_position(world, id));
    const vec3s back = glms_vec3_sub(stage->input.head.position, arrival);
    Pose nearer = move;
    bool fits = false;
    for (int i = 0; i < MAX_STEPS_BACK && !fits; i++) {
        nearer.position = glms_vec3_add(move.position, vec3_limit(back, STEP_BACK * (float)i));
        fits = bundle_overlap(bundle, world, nearer).body == 0;
    }
    /* With no room for it anywhere, it stays behind. */
    for (int i = 0; i < bundle->count && fits; i++) {
        const BodyId each = bundle->bodies[i];
        const vec3s velocity = glms_quat_rotatev(move.orientation, world_velocity(world, each));
        const vec3s spin = glms_quat_rotatev(move.orientation, world_spin(world, each));
        world_place(world, each, pose_compose(nearer, world_pose(world, each)));
        world_set_motion(world, each, velocity, spin);
    }
}

void carry_along(Stage *stage, const Input *before) {
    vec3s places[HAND_COUNT] = {0};
    for (int side = 0; side < HAND_COUNT; side++) {
        const BodyId held = stage->input.grabs[side].held;
        places[side] = held != 0 ? world_position(stage->world, held) : VEC3_ZERO;
    }
    for (int side = 0; side < HAND_COUNT; side++) {
        const Hand *hand = &stage->input.hands[side];
        HandBody *palm = &stage->hands[side].forms[FORM_OPEN];
        const BodyId held = stage->input.grabs[side].held;
        stage->jumps[side] = pose_compose(hand->aim, pose_inverse(before->hands[side].aim));
        /* What hangs between the hands has come along already. */
        if (held != 0 && held == before->grabs[side].held &&
            glms_vec3_eqv(places[side], world_position(stage->world, held))) {
            carry_body(stage, side, held);
        } else if (hand->present && palm->touching_loose) {
            carry_body(stage, side, palm->body);
            palm->goal = world_pose(stage->world, palm->body);
        }
    }
}

/* ---- Arranging ---- */

void arranger_start(Arranger *arranger, const Stage *stage) {
    arranger->input = stage->input;
    memcpy(arranger->grabbers, stage->grabbers, sizeof arranger->grabbers);
    arranger->bundles[HAND_LEFT].count = arranger->bundles[HAND_RIGHT].count = 0;
}

static void arrange(const Arranger *arranger, const Bundle *bundle, const World *world, Pose goal) {
    Pose move = pose_compose(goal, pose_inverse(world_pose(world, bundle->bodies[0])));
    Nearest inside = bundle_overlap(bundle, world, move);
    for (int i = 0; i < PUSHES_OUT && inside.body != 0; i++) {
        move.position = vec3_along(move.position, inside.normal, -inside.distance);
        inside = bundle_overlap(bundle, world, move);
    }
    for (int i = 0; i < bundle->count; i++) {
        const Pose now = world_pose(world, bundle->bodies[i]);
        arranger->place(arranger->user, bundle->bodies[i],
                        inside.body == 0 ? pose_compose(move, now) : now);
    }
}

void arranger_update(Arranger *arranger, const Stage *stage, const Person *person, float seconds) {
    const World *world = stage->world;
    const Input before = arranger->input;
    grab_step(stage, arranger->grabbers, &arranger->input, person, seconds);
    for (int side = 0; side < HAND_COUNT; side++) {
        Grab *grab = &arranger->input.grabs[side];
        Bundle *bundle = &arranger->bundles[side];
        /* A crank turns only as time passes. */
        if (grab->hovered != 0 && world_info(world, grab->hovered)->joint_count > 0) {
            grab->hovered = 0;
        }
        const BodyId id = grab->held != 0 ? grab->held : grab->released;
        if (!world_has(world, id) || world_info(world, id)->joint_count > 0) {
            bundle->count = 0;
            continue;
        }
        if (bundle->count == 0 || bundle->bodies[0] != id || grab->began) {
            bundle_gather(bundle, world, id);
        }
        const Pose was = before.grabs[side].goal;
        if (grab->held == 0 || !glms_vec3_eqv(grab->goal.position, was.position) ||
            fabsf(glms_quat_dot(grab->goal.orientation, was.orientation)) < 1.0f - 1e-6f) {
            arrange(arranger, bundle, world, grab->goal);
        }
    }
}
