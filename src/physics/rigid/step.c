/* One step: the soft step of Catto's "Solver2D" (2024), with exact bounces ahead of it. Each
 * substep integrates velocities, warm starts, solves with a bias, integrates positions, and
 * relaxes. */
#include "physics/rigid/state.h"

/* The share of an overlap that is removed in a substep, and at most how much, m. */
#define BAUMGARTE 0.1f
#define MAX_CORRECTION 0.002f
/* A load that would close a pair at the acceleration a sinks it by a h² IMPULSE_SCALE / BAUMGARTE.
 * Any stiffer, and the solver could not keep up with its own springs: a tall stack would sway. */
#define IMPULSE_SCALE 0.02f

/* A tower of boxes or a chain needs several passes to feel its own weight. A few manifolds or
 * joints can afford them. */
enum { PASS_BUDGET = 96, MAX_PASSES = 8, MIN_JOINT_PASSES = 3 };

/* The loads of this substep, or NULL if there are none. */
static const Load *gather_loads(World *world, int index) {
    if (world->def.force_hook == NULL) {
        return world->pushed ? world->pushes : NULL;
    }
    memcpy(world->loads, world->pushes, sizeof(Load) * (size_t)world->slot_count);
    const Substep view = {.index = index,
                          .count = world->def.substeps,
                          .seconds = world->substep_seconds,
                          .poses = world->poses,
                          .motions = world->motions,
                          .loads = world->loads};
    world->def.force_hook(world->def.user, &view);
    return world->loads;
}

static void accelerate(World *world, const Load *loads) {
    const float h = world->substep_seconds;
    world->kernels.bodies->accelerate(world, loads);
    for (int i = 0; i < world->rosters[ROSTER_UNEVEN].count; i++) {
        const int slot = (int)world->rosters[ROSTER_UNEVEN].slots[i];
        body_apply(world, slot, glms_vec3_scale(loads[slot].force, h),
                   glms_vec3_scale(loads[slot].torque, h));
    }
}

/* v = v / (1 + h c): implicit, so that no rate is too high. */
static void damp(World *world) {
    const float h = world->substep_seconds;
    for (int i = 0; i < world->rosters[ROSTER_DAMPED].count; i++) {
        const uint32_t slot = world->rosters[ROSTER_DAMPED].slots[i];
        Motion *motion = &world->motions[slot];
        motion->velocity =
            glms_vec3_scale(motion->velocity, 1.0f / (1.0f + h * world->bodies[slot].damping));
        motion->spin =
            glms_vec3_scale(motion->spin, 1.0f / (1.0f + h * world->bodies[slot].spin_damping));
    }
}

static void advance(World *world) {
    const float h = world->substep_seconds;
    bool strayed = world->kernels.bodies->advance(world);
    for (int i = 0; i < world->rosters[ROSTER_UNEVEN].count; i++) {
        const int slot = (int)world->rosters[ROSTER_UNEVEN].slots[i];
        Pose *pose = &world->poses[slot];
        pose->position = vec3_along(pose->position, world->motions[slot].velocity, h);
        top_advance(&world->tops[slot], world->bodies[slot].moments, world->bodies[slot].axes,
                    &pose->orientation, &world->motions[slot].spin, h);
        strayed |= body_has_strayed(world, slot);
    }
    impacts_end_substep(world);
    manifolds_follow_turns(world);
    world->search_due = strayed ? 0 : world->search_due - 1;
}

static int passes_for(int constraints) {
    return int_clamp(PASS_BUDGET / (constraints + 1), 1, int_min(constraints + 1, MAX_PASSES));
}

/* Contacts come after the grips and the joints, so that they have the last word. */
static void solve(World *world, const Softness *softness, int joint_passes, int manifold_passes) {
    for (int left = int_max(joint_passes, manifold_passes); left > 0; left--) {
        grips_solve(world);
        joints_solve(world, softness);
        if (left <= manifold_passes) {
            world->kernels.manifolds->solve(world, softness);
        }
    }
    world->kernels.balls->solver.solve(world, softness);
}

static void substep(World *world, int index) {
    world->substeps_left = world->def.substeps - index;
    const Load *loads = gather_loads(world, index);
    if (world->search_due <= 0) {
        contacts_find(world);
    }
    world->kernels.bodies->fall(world);
    impacts_resolve(world);
    damp(world);
    if (loads != NULL) {
        accelerate(world, loads);
    }
    joints_warm_start(world);
    grips_warm_start(world);
    world->kernels.manifolds->warm_start(world);
    world->kernels.balls->solver.warm_start(world);

    const float rate = 1.0f / world->substep_seconds;
    const int joints = world->joints.active_count;
    const int joint_passes = joints > 0 ? int_max(passes_for(joints), MIN_JOINT_PASSES) : 0;
    const int passes = passes_for(world->manifolds.active_count);
    const Softness soft = {.inverse_h = rate,
                           .bias_rate = BAUMGARTE * rate,
                           .max_bias = MAX_CORRECTION * rate,
                           .impulse_scale = IMPULSE_SCALE};
    solve(world, &soft, joint_passes, passes);
    advance(world);
    /* The relax pass takes away the speed that pushing out of an overlap gave. */
    solve(world, &(Softness){.inverse_h = rate}, (joint_passes + 3) / 4, (passes + 3) / 4);
}

/* Impulses are kept for a substep of one length, and the forces must outlast a change. */
static void rescale_impulses(World *world, float factor) {
    lanes_clear(world);
    for (int i = 0; i < world->pairs.count; i++) {
        Pair *pair = &world->pairs.items[i];
        pair->normal_impulse *= factor;
        pair->friction_impulse = glms_vec3_scale(pair->friction_impulse, factor);
        pair->angular_impulse = glms_vec3_scale(pair->angular_impulse, factor);
        Manifold *manifold =
            pair->manifold != 0 ? &world->manifolds.items[pair->manifold - 1] : NULL;
        for (int k = 0; manifold != NULL && k < manifold->count; k++) {
            manifold->points[k].normal_impulse *= factor;
            manifold->points[k].friction_impulse =
                glms_vec3_scale(manifold->points[k].friction_impulse, factor);
        }
    }
    for (int i = 0; i < world->joints.count; i++) {
        for (int k = 0; k < JOINT_ROWS; k++) {
            world->joints.items[i].rows[k].impulse *= factor;
        }
    }
    for (int i = 0; i < world->rosters[ROSTER_HELD].count; i++) {
        Grip *grip = &world->grips[world->rosters[ROSTER_HELD].slots[i]];
        grip->impulse = glms_vec3_scale(grip->impulse, factor);
        grip->angular_impulse = glms_vec3_scale(grip->angular_impulse, factor);
    }
}

void world_step(World *world, float seconds) {
    assert(seconds > 0.0f);
    roster_update(world);
    const float h = seconds / (float)world->def.substeps;
    if (h != world->substep_seconds) {
        rescale_impulses(world, h / world->substep_seconds);
        world->substep_seconds = h;
    }
    memcpy(world->previous, world->poses, sizeof(Pose) * (size_t)world->slot_count);
    world->impacts.event_count = 0;
    world->search_due = 0;
    grips_begin_step(world, seconds);
    for (int i = 0; i < world->def.substeps; i++) {
        substep(world, i);
    }
    manifolds_keep(world);
    grips_end_step(world);
    if (world->pushed) {
        memset(world->pushes, 0, sizeof(Load) * (size_t)world->slot_count);
        world->pushed = false;
    }
    if (world->sleep_allowed) {
        sleep_update(world, seconds);
    }
}
