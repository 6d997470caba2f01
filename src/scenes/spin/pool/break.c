#include "scenes/spin/pool/pool.h"

/* Force over overlap^1.5. Resin is some 400 times stiffer, but the way that a Hertzian blow
 * divides among touching balls does not depend on that, and this one lasts a dozen substeps. */
#define STIFFNESS 1.8e7f
#define LOSS 0.01f         /* s/m, after Hunt and Crossley: a restitution of 0.95 at 8 m/s */
#define SLOWEST_BREAK 1.5f /* m/s */
#define DISTURBED 0.1f     /* m/s */
#define CLEAR 0.0001f      /* m of overlap that the rigid solver can take over */

enum { USUAL_SUBSTEPS = 4, BREAK_SUBSTEPS = 96, GROUP_RACK = 1 << 8 };

static bool any_overlap(const ObjectBalls *balls, const World *world) {
    for (int i = 0; i < OBJECT_BALLS; i++) {
        for (int k = 0; k < i && balls->ids[i] != 0; k++) {
            if (balls->ids[k] != 0 && glms_vec3_distance(world_position(world, balls->ids[i]),
                                                         world_position(world, balls->ids[k])) <
                                          2 * POOL_RADIUS - CLEAR) {
                return true;
            }
        }
    }
    return false;
}

void pool_break_step(ObjectBalls *balls, World *world, BodyId cue, float seconds) {
    const float speed = cue != 0 ? glms_vec3_norm(world_velocity(world, cue)) : 0.0f;
    bool about_to_strike = false;
    for (int i = 0; i < OBJECT_BALLS && balls->tight; i++) {
        const BodyId ball = balls->ids[i];
        balls->tight = ball != 0 && glms_vec3_norm(world_velocity(world, ball)) < DISTURBED;
        about_to_strike |=
            balls->tight && speed > SLOWEST_BREAK &&
            glms_vec3_distance(world_position(world, cue), world_position(world, ball)) <
                2 * POOL_RADIUS + speed * seconds;
    }
    const bool elastic =
        (balls->tight && about_to_strike) || (balls->elastic && any_overlap(balls, world));
    if (elastic == balls->elastic) {
        return;
    }
    balls->elastic = elastic;
    world_set_substeps(world, elastic ? BREAK_SUBSTEPS : USUAL_SUBSTEPS);
    for (int i = 0; i < OBJECT_BALLS; i++) {
        if (balls->ids[i] != 0) {
            world_set_filter(world, balls->ids[i],
                             GROUP_CUE_PASSES | GROUP_AIMED_AT | (elastic ? GROUP_RACK : 0),
                             elastic ? GROUP_RACK : 0);
        }
    }
}

static void press_pair(const Substep *substep, int a, int b) {
    const vec3s apart = glms_vec3_sub(substep->poses[a].position, substep->poses[b].position);
    if (glms_vec3_norm2(apart) >= 4 * POOL_RADIUS * POOL_RADIUS) {
        return;
    }
    const float overlap = fmaxf(2 * POOL_RADIUS - glms_vec3_norm(apart), 0.0f);
    const vec3s normal = vec3_direction(apart, VEC3_RIGHT);
    const float closing = glms_vec3_dot(
        glms_vec3_sub(substep->motions[b].velocity, substep->motions[a].velocity), normal);
    const float force = STIFFNESS * overlap * sqrtf(overlap) * fmaxf(1.0f + LOSS * closing, 0.0f);
    substep->loads[a].force = vec3_along(substep->loads[a].force, normal, force);
    substep->loads[b].force = vec3_along(substep->loads[b].force, normal, -force);
}

void pool_break_press(const ObjectBalls *balls, const Substep *substep) {
    for (int i = 0; i < OBJECT_BALLS && balls->elastic; i++) {
        for (int k = 0; k < i && balls->ids[i] != 0; k++) {
            if (balls->ids[k] != 0) {
                press_pair(substep, body_slot(balls->ids[i]), body_slot(balls->ids[k]));
            }
        }
    }
}
