#include "physics/magnets/eddy.h"

#include <string.h>

#include "physics/magnets/magnet.h"

/* In inner radii: the height of a slice, and how far along the pipe a magnet is felt. */
#define SLICE_HEIGHT 0.45f
#define REACH 6.0f
/* A moment across the pipe drives saddle-shaped currents, which meet more resistance than rings
 * do. In a thin wall they give this share of the drag (docs/physics.md). */
#define CROSSWISE_SHARE 0.69f
#define CREEP 2e-5f /* m/s */

/* The wall's two shells lie at Gauss's points, as shares of its thickness. */
static const float shell_depths[EDDY_SHELLS] = {0.2113249f, 0.7886751f};

/* The field of one ampere in a ring, on its axis at the height z above it, and its slope:
 *     b = mu0 a² / 2 (a² + z²)^1.5,    b' = -3 z b / (a² + z²).
 * By reciprocity, a moment m there sends the flux m·b through the ring. */
typedef struct RingCoupling {
    float field, slope;
} RingCoupling;

/* A magnet in the bore, and the slices that it reaches. */
typedef struct Sinker {
    int slot, first, end;
    float height, speed; /* upward, as gravity alone would leave it after this substep */
    vec3s moment;
    Load load;
} Sinker;

static int slice_count(const EddyPipe *pipe) {
    return int_min((int)ceilf(pipe->length / (SLICE_HEIGHT * pipe->inner)), MAX_EDDY_SLICES);
}

static float slice_height(const EddyPipe *pipe) {
    return pipe->length / (float)slice_count(pipe);
}

static int slice_at(const EddyPipe *pipe, float height) {
    return int_clamp((int)roundf(height / slice_height(pipe)), 0, slice_count(pipe));
}

static float shell_radius(const EddyPipe *pipe, int shell) {
    return glm_lerp(pipe->inner, pipe->outer, shell_depths[shell]);
}

static RingCoupling coupling(float radius, float z) {
    const float squared = radius * radius + z * z;
    const float field = TAU * MU0_OVER_4PI * radius * radius / (squared * sqrtf(squared));
    return (RingCoupling){field, -3.0f * z * field / squared};
}

static bool is_within(const EddyPipe *pipe, vec3s position, float radius) {
    const vec3s offset = glms_vec3_sub(position, pipe->foot);
    return glms_vec3_norm2(vec3_level(offset)) < radius * radius &&
           fabsf(offset.y - 0.5f * pipe->length) < 0.5f * pipe->length + REACH * pipe->inner;
}

void eddy_before_step(EddyPipe *pipe, const MagnetSet *set, World *world) {
    pipe->gravity = world_gravity(world).y;
    pipe->magnet_count = 0;
    for (int i = 0; i < set->dipoles.count && pipe->magnet_count < MAX_EDDY_MAGNETS; i++) {
        const Magnet *magnet = &set->magnets[i];
        if (is_within(pipe, block_get(set->dipoles.positions, i), pipe->outer) &&
            magnet->mass > 0.0f && !world_is_asleep(world, magnet->body)) {
            pipe->magnets[pipe->magnet_count++] = i;
            if (fabsf(world_velocity(world, magnet->body).y) > CREEP) {
                world_wake(world, magnet->body);
            }
        }
    }
}

/* I = -G d(m b)/dt = -G (m b' v + b w × m), with the conductance G = sigma area / (2 pi a). */
static void induce(EddyPipe *pipe, const Sinker *sinker, vec3s turning) {
    const float pitch = slice_height(pipe);
    const float area = pitch * (pipe->outer - pipe->inner) / EDDY_SHELLS;
    for (int shell = 0; shell < EDDY_SHELLS; shell++) {
        const float radius = shell_radius(pipe, shell);
        const vec3s conductance = glms_vec3_scale(V3(CROSSWISE_SHARE, 1.0f, CROSSWISE_SHARE),
                                                  pipe->conductivity * area / (TAU * radius));
        for (int slice = sinker->first; slice < sinker->end; slice++) {
            const RingCoupling ring =
                coupling(radius, sinker->height - ((float)slice + 0.5f) * pitch);
            const vec3s flux_rate = vec3_along(glms_vec3_scale(turning, ring.field), sinker->moment,
                                               ring.slope * sinker->speed);
            pipe->currents[slice][shell] =
                glms_vec3_sub(pipe->currents[slice][shell], glms_vec3_mul(conductance, flux_rate));
        }
    }
}

/* F = m·sum(I b'), along the pipe;  torque = m × sum(I b). */
static Load load_on(const EddyPipe *pipe, const Sinker *sinker) {
    const float pitch = slice_height(pipe);
    vec3s field = VEC3_ZERO, slope = VEC3_ZERO;
    for (int shell = 0; shell < EDDY_SHELLS; shell++) {
        const float radius = shell_radius(pipe, shell);
        for (int slice = sinker->first; slice < sinker->end; slice++) {
            const RingCoupling ring =
                coupling(radius, sinker->height - ((float)slice + 0.5f) * pitch);
            field = vec3_along(field, pipe->currents[slice][shell], ring.field);
            slope = vec3_along(slope, pipe->currents[slice][shell], ring.slope);
        }
    }
    return (Load){.force = V3(0.0f, glms_vec3_dot(sinker->moment, slope), 0.0f),
                  .torque = glms_vec3_cross(sinker->moment, field)};
}

void eddy_add_loads(EddyPipe *pipe, const MagnetSet *set, const Substep *substep) {
    if (pipe->magnet_count == 0) {
        return;
    }
    memset(pipe->currents, 0, sizeof pipe->currents[0] * (size_t)slice_count(pipe));
    Sinker sinkers[MAX_EDDY_MAGNETS];
    for (int i = 0; i < pipe->magnet_count; i++) {
        const Magnet *magnet = &set->magnets[pipe->magnets[i]];
        const int slot = body_slot(magnet->body);
        const float height = substep->poses[slot].position.y - pipe->foot.y;
        sinkers[i] =
            (Sinker){.slot = slot,
                     .first = slice_at(pipe, height - REACH * pipe->inner),
                     .end = slice_at(pipe, height + REACH * pipe->inner),
                     .height = height,
                     .speed = substep->motions[slot].velocity.y + pipe->gravity * substep->seconds,
                     .moment = block_get(set->dipoles.moments, pipe->magnets[i])};
        /* The moment of steel does not turn with it. */
        const vec3s spin = magnet->moment > 0.0f ? substep->motions[slot].spin : VEC3_ZERO;
        induce(pipe, &sinkers[i], glms_vec3_cross(spin, sinkers[i].moment));
    }
    /* The drag can stop a magnet in less than a substep, so it is taken by backward Euler. That
     * leaves the share P / (P + h Q) of these loads, where P is the heat that they make and
     * Q = sum(F² / M + torque² / I). The terminal speed is then exact for any substep h. */
    float heat = 0.0f, response = 0.0f;
    for (int i = 0; i < pipe->magnet_count; i++) {
        const Motion *motion = &substep->motions[sinkers[i].slot];
        Load *load = &sinkers[i].load;
        *load = load_on(pipe, &sinkers[i]);
        load->torque = set->magnets[pipe->magnets[i]].moment > 0.0f ? load->torque : VEC3_ZERO;
        heat -= load->force.y * sinkers[i].speed + glms_vec3_dot(load->torque, motion->spin);
        response += glms_vec3_norm2(load->force) * motion->inverse_mass +
                    glms_vec3_norm2(load->torque) * motion->inverse_inertia;
    }
    pipe->share = heat > 0.0f ? heat / (heat + substep->seconds * response) : 0.0f;
    for (const Sinker *sinker = sinkers; sinker < sinkers + pipe->magnet_count; sinker++) {
        Load *load = &substep->loads[sinker->slot];
        load->force = vec3_along(load->force, sinker->load.force, pipe->share);
        load->torque = vec3_along(load->torque, sinker->load.torque, pipe->share);
    }
}

float eddy_current_between(const EddyPipe *pipe, float low, float high) {
    const int end = pipe->magnet_count > 0 ? slice_at(pipe, high - pipe->foot.y) : 0;
    float current = 0.0f;
    for (int slice = slice_at(pipe, low - pipe->foot.y); slice < end; slice++) {
        for (int shell = 0; shell < EDDY_SHELLS; shell++) {
            current += pipe->currents[slice][shell].y;
        }
    }
    return pipe->share * current;
}
