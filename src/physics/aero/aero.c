#include "physics/aero/aero.h"

#include <float.h>

#define STILL 1e-4f /* m/s: slower than this, a ball has no direction */
#define JOIN                                                                                       \
    16.0f /* the p of a p-norm, which is the larger of two values with its corner rounded */

/* A load that was worked out just before a bounce acts just after it, and so does work. Where lift
 * is more than BEST_GLIDE times the drag, the rest may turn the path by only this many radians in a
 * step, or a balloon with no drag would gain at every bounce. Real balls are far from both. */
#define MOST_TURN 0.05f
#define BEST_GLIDE 4.0f

static float saturate(float spin_ratio, float knee) {
    return spin_ratio > 0.0f ? spin_ratio / (knee + spin_ratio) : 0.0f;
}

static float moment_of_inertia(const BallSpec *ball) {
    return ball->mass * ball->gyration * ball->gyration;
}

static float drag_coefficient(const BallSpec *ball, float speed, float spin_ratio) {
    float cd = ball->drag + ball->drag_gain * saturate(spin_ratio, ball->drag_knee);
    if (ball->spin_drag.scale > 0.0f) {
        const float spun =
            ball->spin_drag.scale * powf(fminf(spin_ratio, 1.0f), ball->spin_drag.exponent);
        cd *= powf(1.0f + powf(spun / cd, JOIN), 1.0f / JOIN);
    }
    if (ball->crisis.width > 0.0f) {
        const float past = fminf((speed - ball->crisis.speed) / ball->crisis.width, 50.0f);
        cd += (ball->crisis.drag - cd) / (1.0f + expf(past));
    }
    return cd;
}

AeroLoad aero_load(const BallSpec *ball, float density, vec3s velocity, vec3s spin) {
    const float speed = glms_vec3_norm(velocity);
    if (speed < STILL) {
        return (AeroLoad){.drag_coefficient = ball->drag};
    }
    /* Spin × velocity, in that order: the other way round, backspin would dive. Spin about the
     * line of flight drops out of the product, and so neither lifts nor drags. */
    const vec3s magnus = glms_vec3_cross(spin, velocity);
    const float spin_ratio = ball->radius * glms_vec3_norm(magnus) / (speed * speed);
    const float cd = drag_coefficient(ball, speed, spin_ratio);
    const float cl = ball->lift * saturate(spin_ratio, ball->lift_knee);
    const float area = GLM_PIf * ball->radius * ball->radius;
    const float force = 0.5f * density * area * speed * speed; /* for a coefficient of 1 */
    const float decay = ball->spin_decay * (density / AIR_DENSITY) * speed / ball->radius;
    return (AeroLoad){
        .drag = glms_vec3_scale(velocity, -cd * force / speed),
        .lift = glms_vec3_scale(vec3_direction(magnus, VEC3_ZERO), cl * force),
        .torque = glms_vec3_scale(spin, -decay * moment_of_inertia(ball)),

        .drag_coefficient = cd,
        .lift_coefficient = cl,
    };
}

/* The mean loads over a step. Plain Euler would throw a light ball backward, so drag acts on the
 * velocity u through the air at the step's end, and lift on that at its middle, which does no work:
 *
 *     (1 + k·dt)·a - (dt/2)·W × a = g + F/m,   where drag is -m·k·u, and lift is m·W × u.
 *
 * A terminal speed is then exact at any dt. */
static Load mean_load(const BallSpec *ball, const Air *air, const Motion *motion, float seconds) {
    const vec3s through = glms_vec3_sub(motion->velocity, air->wind);
    const float speed = glms_vec3_norm(through);
    if (speed < STILL) {
        return (Load){0};
    }
    AeroLoad now = aero_load(ball, air->density, through, motion->spin);
    const float per_newton = seconds / (ball->mass * speed);
    now.lift = vec3_limit(now.lift, MOST_TURN / per_newton + BEST_GLIDE * glms_vec3_norm(now.drag));
    const float c = 1.0f + glms_vec3_norm(now.drag) * per_newton;
    const vec3s w = glms_vec3_scale(glms_vec3_cross(through, now.lift), 0.5f * per_newton / speed);
    const vec3s b = vec3_along(air->gravity, glms_vec3_add(now.drag, now.lift), 1.0f / ball->mass);
    const vec3s sum =
        vec3_along(vec3_along(glms_vec3_cross(w, b), b, c), w, glms_vec3_dot(w, b) / c);
    const vec3s a = glms_vec3_divs(sum, c * c + glms_vec3_norm2(w));
    const float slowing = glms_vec3_norm(now.torque) * seconds /
                          fmaxf(moment_of_inertia(ball) * glms_vec3_norm(motion->spin), FLT_MIN);
    return (Load){.force = glms_vec3_scale(glms_vec3_sub(a, air->gravity), ball->mass),
                  .torque = glms_vec3_divs(now.torque, 1.0f + slowing)};
}

void aero_apply(const BallSpec *ball, const Air *air, BodyId id, const Substep *substep) {
    const Load mean = mean_load(ball, air, &substep->motions[body_slot(id)], substep->seconds);
    Load *load = &substep->loads[body_slot(id)];
    load->force = glms_vec3_add(load->force, mean.force);
    load->torque = glms_vec3_add(load->torque, mean.torque);
}

Motion aero_advance(const BallSpec *ball, const Air *air, Motion motion, float seconds) {
    const Load mean = mean_load(ball, air, &motion, seconds);
    motion.velocity = vec3_along(motion.velocity,
                                 vec3_along(air->gravity, mean.force, 1.0f / ball->mass), seconds);
    motion.spin = vec3_along(motion.spin, mean.torque, seconds / moment_of_inertia(ball));
    return motion;
}

BallSpec aero_resized(const BallSpec *ball, float mass, float radius) {
    const float scale = radius / ball->radius;
    BallSpec resized = *ball;
    resized.mass = mass;
    resized.radius = radius;
    resized.gyration *= scale;
    /* The air's torque does not know the mass, and the crisis comes at one Reynolds number. */
    resized.spin_decay *= scale * scale * scale * ball->mass / mass;
    resized.crisis.speed /= scale;
    resized.crisis.width /= scale;
    return resized;
}

Motion aero_ball_motion(const BallSpec *ball, vec3s velocity, vec3s spin) {
    return (Motion){.velocity = velocity,
                    .inverse_mass = 1.0f / ball->mass,
                    .spin = spin,
                    .inverse_inertia = 1.0f / moment_of_inertia(ball)};
}

BodyDef aero_ball_body(const BallSpec *ball) {
    return (BodyDef){.shape = shape_sphere(ball->radius),
                     .mass = ball->mass,
                     .inertia = glms_vec3_fill(moment_of_inertia(ball))};
}
