/* A ball in air: drag, Magnus lift and the decay of its spin. Units are SI. */
#pragma once

#include "physics/rigid/world.h"

#define AIR_DENSITY 1.2f /* kg/m³, at sea level and 20 °C */

/* Each coefficient rises with the spin ratio S, the speed of the ball's
 * surface over that of its centre, and is halfway to its limit where S is at its knee. */
typedef struct BallSpec {
    float mass, radius;
    float gyration;                   /* the radius of gyration */
    float drag, drag_gain, drag_knee; /* Cd = drag + drag_gain·S/(drag_knee + S) */
    float lift, lift_knee;            /* Cl = lift·S/(lift_knee + S) */
    float spin_decay;                 /* dω/dt = -spin_decay·v·ω/R, in air of AIR_DENSITY */
    /* For a smooth ball, or zero. Spin raises Cd to `scale`·S^`exponent`, where that is more. */
    struct {
        float scale, exponent;
    } spin_drag;
    /* The drag crisis: below `speed`, give or take `width`, Cd is this `drag` at any spin. */
    struct {
        float drag, speed, width;
    } crisis;
} BallSpec;

typedef struct AeroLoad {
    vec3s drag;   /* against the velocity */
    vec3s lift;   /* along spin × velocity */
    vec3s torque; /* against the spin */
    float drag_coefficient, lift_coefficient;
} AeroLoad;

/* What a ball flies through. */
typedef struct Air {
    float density;
    vec3s wind, gravity;
} Air;

/* `velocity` is through the air. */
AeroLoad aero_load(const BallSpec *ball, float density, vec3s velocity, vec3s spin);
/* For a ForceHook: adds the air's load on one body to this substep. It is stable for any ball. */
void aero_apply(const BallSpec *ball, const Air *air, BodyId id, const Substep *substep);
/* The same for a ball that is in no world: its motion after one step under the air and gravity. */
Motion aero_advance(const BallSpec *ball, const Air *air, Motion motion, float seconds);

/* A ball of the same shape and skin. */
BallSpec aero_resized(const BallSpec *ball, float mass, float radius);

/* A ball that moves so, with its inverse mass and inertia. */
Motion aero_ball_motion(const BallSpec *ball, vec3s velocity, vec3s spin);
/* A body of that size, mass and inertia; the rest is left to the caller. */
BodyDef aero_ball_body(const BallSpec *ball);
