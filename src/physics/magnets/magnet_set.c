#include "physics/magnets/magnet_set.h"

#include <assert.h>

#include "physics/magnets/magnet.h"
#include "physics/wide.h"

/* Intervals, as the radians that the stiffest pair rocks through in one. A ball in a dense clump
 * rocks over twice as fast as a pair, and symplectic Euler diverges at 2. */
#define STABLE_PHASE 0.3f
#define EXACT_PHASE 0.04f /* speeds lag by a substep or less, which is then under 4% at contact */
#define FAR_PHASE 1.3f    /* between sums of the far field */
/* A pair is near if it would rock through more than this between two sums of the far field. */
#define NEAR_PHASE 0.2f
/* Substeps go from stable toward exact for as long as balls times substeps stays within this. */
#define AFFORDABLE_WORK 640
#define FEWEST_SUBSTEPS 4
/* A coil does not rock back, nor is it packed in a clump, so its stiffness counts for less. */
#define COIL_SHARE 0.25f

/* Steel goes this share of the way to its induced moment in each substep. That solves for balls
 * that magnetise each other, where a whole step would overshoot. The lag in its force only takes
 * energy, and it is given no torque. */
#define INDUCTION_SHARE 0.6f
#define SATURATION 2.0f /* of steel, T */

#define TOUCHING 1.03f       /* of the sum of two radii */
#define DEEPEST_OVERLAP 0.8f /* of the least diameter: nearer than this, forces stop growing */
/* A sleeper wakes when its load changes by this share of its weight, and a cluster does not sleep
 * while others pull it by this share of its own. */
#define WAKING_CHANGE 0.03f
#define RESTLESS_PULL 0.25f

MagnetSet *magnet_set_create(Arena *arena, bool portable) {
    MagnetSet *set = ARENA_NEW(arena, MagnetSet);
    set->dipoles.avx2 = !portable && cpu_has_avx2();
    set->dipoles.closest = INFINITY;
    set->refinement = 1;
    return set;
}

/* How fast `ball` rocks, or closes, on the pole of `source`, from the curvature of their energy:
 *
 *     w² = 1.5 m B / I            for like magnets that rock together, from U = -m·B
 *     w² = 21 alpha B² / (M r²)   for steel of mass M, from U = -alpha B² / 2, with B as 1 / r³ */
static float pair_rate(const Magnet *ball, const Magnet *source) {
    if (ball->mass == 0.0f) {
        return 0.0f;
    }
    const float apart = ball->radius + source->radius;
    const float field = magnet_field(V3(0.0f, source->moment, 0.0f), V3(0.0f, apart, 0.0f)).y;
    const float rocking = 1.5f * ball->moment * field / ball->inertia;
    const float closing = 21.0f * ball->polarisability * field * field / (apart * apart);
    return sqrtf((rocking + closing / ball->mass) * (source->coil ? COIL_SHARE : 1.0f));
}

static bool alike(const Magnet *a, const Magnet *b) {
    return a->radius == b->radius && a->mass == b->mass && a->moment == b->moment &&
           a->polarisability == b->polarisability;
}

int magnet_set_add(MagnetSet *set, const World *world, const MagnetDef *def) {
    if (set->dipoles.count == MAX_DIPOLES) {
        return -1;
    }
    const BodyInfo *info = world_info(world, def->body);
    const int index = set->dipoles.count++;
    Magnet *added = &set->magnets[index];
    *added = (Magnet){
        .body = def->body,
        .radius = info->radius,
        .mass = info->mass,
        .inertia = info->mass > 0.0f ? world_inertia_times(world, def->body, VEC3_UP).y : 0.0f,
        .moment = magnet_moment(info->radius, def->remanence),
        .power = def->coil ? 0.0f : 1.0f,
        .polarisability = def->permeability > 0.0f
                              ? magnet_polarisability(info->radius, def->permeability)
                              : 0.0f,
        .coil = def->coil,
    };
    const bool new_kind = index < 2 || !alike(added, added - 1) || !alike(added, added - 2);
    for (const Magnet *other = set->magnets; new_kind && other < added; other++) {
        set->rate = fmaxf(set->rate, fmaxf(pair_rate(added, other), pair_rate(other, added)));
    }
    set->dipoles.closest = fminf(set->dipoles.closest, DEEPEST_OVERLAP * 2.0f * info->radius);
    set->free_count += info->mass > 0.0f;
    set->changed = true;
    return index;
}

void magnet_set_power(MagnetSet *set, int index, float power) {
    assert(index >= 0 && index < set->dipoles.count && set->magnets[index].coil);
    set->changed = set->changed || set->magnets[index].power != power;
    set->magnets[index].power = power;
}

void magnet_set_refine(MagnetSet *set, int factor) {
    set->refinement = factor;
}

void magnet_set_move(MagnetSet *set, World *world, int index, vec3s position) {
    const BodyId body = set->magnets[index].body;
    world_place(world, body, (Pose){position, world_pose(world, body).orientation});
    set->changed = true;
}

/* ---- Before the step ---- */

/* The count depends on what the balls are, not on where: contacts are as stiff as their substep is
 * short, so a count that changed would make a resting chain twitch. */
static void choose_substeps(MagnetSet *set, float phase) {
    const int stable = (int)ceilf(phase / STABLE_PHASE);
    const int exact = (int)ceilf(phase / EXACT_PHASE);
    const int affordable = AFFORDABLE_WORK / int_max(set->free_count, 1);
    set->substeps = int_max(int_max(stable, FEWEST_SUBSTEPS), int_min(exact, affordable));
    set->substeps *= set->refinement;
    const int far_sums = int_max((int)ceilf(phase / FAR_PHASE), 1);
    set->substeps_per_far = (set->substeps + far_sums - 1) / far_sums;
}

/* One loose magnet has nothing to rock on. It needs few substeps, and must not have many: as it
 * creeps down a pipe, its way in each would be lost in the rounding of its height. */
static bool is_alone(const MagnetSet *set, const World *world) {
    int active = 0;
    for (int i = 0; i < set->dipoles.count && active < 2; i++) {
        active += (set->magnets[i].power != 0.0f) + world_is_held(world, set->magnets[i].body);
    }
    return active < 2;
}

static bool load_has_changed(const Magnet *magnet, float gravity) {
    const float enough = WAKING_CHANGE * magnet->mass * gravity;
    return glms_vec3_distance(magnet->load.force, magnet->resting.force) > enough ||
           glms_vec3_distance(magnet->load.torque, magnet->resting.torque) >
               enough * magnet->radius;
}

/* The world sleeps whatever is slow, but a slow drift toward another magnet ends in a crash. */
static void wake_pulled_clusters(const MagnetSet *set, World *world, float gravity) {
    for (int i = 0; i < set->dipoles.count; i++) {
        const Cluster *cluster = &set->clusters[set->firsts[i]];
        if (set->magnets[i].mass > 0.0f &&
            glms_vec3_norm(cluster->pull) >= RESTLESS_PULL * cluster->mass * gravity) {
            world_wake(world, set->magnets[i].body);
        }
    }
}

void magnet_set_before_step(MagnetSet *set, World *world, float seconds) {
    const float gravity = glms_vec3_norm(world_gravity(world));
    wake_pulled_clusters(set, world, gravity);
    bool moving = set->changed;
    for (int i = 0; i < set->dipoles.count; i++) {
        Magnet *magnet = &set->magnets[i];
        if (magnet->mass == 0.0f) {
            moving = moving || (magnet->coil && magnet->power != 0.0f);
        } else if (!world_is_asleep(world, magnet->body)) {
            magnet->resting = magnet->load;
            moving = true;
        } else if (load_has_changed(magnet, gravity)) {
            world_wake(world, magnet->body);
            moving = true;
        }
    }
    set->idle = !moving;
    set->changed = false;
    choose_substeps(set, is_alone(set, world) ? 0.0f : set->rate * seconds);
    world_set_substeps(world, set->substeps);
}

/* ---- In the step ---- */

/* The second column of the rotation's matrix. */
static vec3s own_y_axis(versors q) {
    return V3(2.0f * (q.x * q.y - q.w * q.z), 1.0f - 2.0f * (q.x * q.x + q.z * q.z),
              2.0f * (q.y * q.z + q.w * q.x));
}

static vec3s moment_of(const MagnetSet *set, int index, versors orientation) {
    const Magnet *magnet = &set->magnets[index];
    return magnet->polarisability > 0.0f
               ? set->induced[index]
               : glms_vec3_scale(own_y_axis(orientation), magnet->moment * magnet->power);
}

/* A force that is held lags by half the time that it is held for, and a lagging spring gains
 * energy. So the far field is taken where the balls will be halfway through. */
static void sum_far_field(MagnetSet *set, const Substep *substep) {
    const int held_for = int_min(set->substeps_per_far, substep->count - substep->index);
    const float interval = substep->seconds * (float)held_for;
    const float halfway = 0.5f * (interval - substep->seconds);
    /* The rocking rate of a pair falls as distance to the power of 3/2. */
    const float ratio = set->rate * substep->seconds * (float)set->substeps_per_far / NEAR_PHASE;
    const float radii = fmaxf(cbrtf(ratio * ratio), 1.5f);
    for (int i = 0; i < set->dipoles.count; i++) {
        const int slot = body_slot(set->magnets[i].body);
        const Motion *motion = &substep->motions[slot];
        const Pose *pose = &substep->poses[slot];
        const vec3s moment = moment_of(set, i, pose->orientation);
        const vec3s turned = vec3_along(moment, glms_vec3_cross(motion->spin, moment), halfway);
        block_set(set->dipoles.positions, i, vec3_along(pose->position, motion->velocity, halfway));
        block_set(set->dipoles.moments, i, vec3_limit(turned, glms_vec3_norm(moment)));
        set->reaches[i] =
            set->magnets[i].radius * radii + glms_vec3_norm(motion->velocity) * halfway;
    }
    dipoles_split(&set->dipoles, set->reaches, &set->split);
    dipoles_sum(&set->dipoles, &set->split, TILES_FAR, NULL, &set->far);
}

/* m = alpha B, up to saturation, with the polarisability alpha of magnet.c. */
static void induce(MagnetSet *set, int index, vec3s field) {
    const Magnet *steel = &set->magnets[index];
    const vec3s goal = vec3_limit(glms_vec3_scale(field, steel->polarisability),
                                  magnet_moment(steel->radius, SATURATION));
    set->induced[index] = glms_vec3_lerp(set->induced[index], goal, INDUCTION_SHARE);
}

void magnet_set_hook(void *user, const Substep *substep) {
    MagnetSet *set = user;
    const int count = set->dipoles.count;
    if (!set->idle) {
        if (substep->index % set->substeps_per_far == 0) {
            sum_far_field(set, substep);
        }
        for (int i = 0; i < count; i++) {
            const Pose *pose = &substep->poses[body_slot(set->magnets[i].body)];
            block_set(set->dipoles.positions, i, pose->position);
            block_set(set->dipoles.moments, i, moment_of(set, i, pose->orientation));
        }
        dipoles_sum(&set->dipoles, &set->split, TILES_NEAR, &set->far, &set->total);
        for (int i = 0; i < count; i++) {
            Magnet *magnet = &set->magnets[i];
            const vec3s field = block_get(set->total.fields, i);
            magnet->load.force = block_get(set->total.forces, i);
            /* torque = m x B (Jackson, section 5.7), which is zero for steel: its moment lies along
             * the field. Ours lags a little, but is not fixed in the ball, so turning would not
             * lessen a torque from that lag, and it would do work without end. */
            if (magnet->polarisability > 0.0f) {
                induce(set, i, field);
            } else {
                magnet->load.torque = glms_vec3_cross(block_get(set->dipoles.moments, i), field);
            }
        }
    }
    /* Even when idle: a cluster that something else wakes in this step must not fall apart. */
    for (int i = 0; i < count; i++) {
        const Magnet *magnet = &set->magnets[i];
        Load *load = &substep->loads[body_slot(magnet->body)];
        load->force = glms_vec3_add(load->force, magnet->load.force);
        load->torque = glms_vec3_add(load->torque, magnet->load.torque);
    }
}

/* ---- After the step ---- */

void magnet_set_after_step(MagnetSet *set, const World *world) {
    const int count = set->dipoles.count;
    for (int i = 0; i < count; i++) {
        const Magnet *magnet = &set->magnets[i];
        const Pose pose = world_pose(world, magnet->body);
        block_set(set->dipoles.positions, i, pose.position);
        block_set(set->dipoles.moments, i, moment_of(set, i, pose.orientation));
        set->reaches[i] = magnet->radius * TOUCHING;
        set->clusters[i] = (Cluster){.first = i};
    }
    dipoles_split(&set->dipoles, set->reaches, &set->split);
    dipoles_group(&set->dipoles, &set->split, set->firsts);
    for (int i = 0; i < count; i++) {
        const Magnet *magnet = &set->magnets[i];
        Cluster *cluster = &set->clusters[set->firsts[i]];
        cluster->count++;
        cluster->magnets += magnet->moment > 0.0f && !magnet->coil;
        cluster->mass += magnet->mass;
        cluster->centre = glms_vec3_lerp(cluster->centre, block_get(set->dipoles.positions, i),
                                         1.0f / (float)cluster->count);
        cluster->pull = glms_vec3_add(cluster->pull, magnet->load.force);
    }
}

const Cluster *magnet_set_cluster(const MagnetSet *set, int index) {
    return &set->clusters[set->firsts[index]];
}

int magnet_set_largest_cluster(const MagnetSet *set) {
    int largest = 0;
    for (int i = 0; i < set->dipoles.count; i++) {
        largest = int_max(largest, set->clusters[i].magnets);
    }
    return largest;
}

/* U = -sum(m·B) / 2 + sum over steel(m² / alpha) / 2 (Jackson, sections 5.7 and 5.16). Each pair
 * shows in the fields of both its members, and steel adds the work of magnetising it. */
float magnet_set_energy(const MagnetSet *set) {
    DipoleSums sums;
    dipoles_sum(&set->dipoles, NULL, TILES_ALL, NULL, &sums);
    double energy = 0.0;
    for (int i = 0; i < set->dipoles.count; i++) {
        const vec3s moment = block_get(set->dipoles.moments, i);
        energy -= 0.5 * (double)glms_vec3_dot(moment, block_get(sums.fields, i));
        if (set->magnets[i].polarisability > 0.0f) {
            energy += 0.5 * (double)(glms_vec3_norm2(moment) / set->magnets[i].polarisability);
        }
    }
    return (float)energy;
}

void magnet_set_digest(const MagnetSet *set, Digest *digest) {
    digest_int(digest, set->refinement);
    for (int i = 0; i < set->dipoles.count; i++) {
        const Magnet *magnet = &set->magnets[i];
        digest_float(digest, magnet->power);
        digest_floats(digest, set->induced[i].raw, 3);
        digest_floats(digest, magnet->load.force.raw, 3);
        digest_floats(digest, magnet->load.torque.raw, 3);
        digest_floats(digest, magnet->resting.force.raw, 3);
        digest_floats(digest, magnet->resting.torque.raw, 3);
    }
}
