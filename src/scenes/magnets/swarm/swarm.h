/* The state of the polarity model. */
#pragma once

#include "physics/magnets/magnet_polarity.h"
#include "scenes/magnets/magnets.h"

#define CUBE_MASS 0.01f
#define CUBE_HALF 0.0105f
#define SWARM_CEILING 0.62f /* above the table */
#define CYLINDER_RADIUS 0.032f
#define CYLINDER_HALF 0.055f /* its height */
#define ZAP_SECONDS 0.35f

enum {
    SUBSTANCE_CUBE = SUBSTANCE_CUSTOM,
    CYLINDERS = 2,
    MAX_MEMBERS = CYLINDERS + MAX_MAGNETS,
    POLARITIES = 3, /* indexed by polarity + 1 */
    TRAIL_POINTS = 14,
    TRAIL_STRIDE = 6, /* steps between them */
};

typedef struct Member {
    BodyId body;
    float charge;
    float pace;                /* its share of magnets.cruise */
    float flash;               /* seconds left of its glow from being fired at */
    vec3s trail[TRAIL_POINTS]; /* a ring, written at every TRAIL_STRIDE steps */
} Member;

typedef struct Swarm {
    Stage *stage;
    Prop *cubes[POLARITIES], *cylinders[POLARITIES];
    Member members[MAX_MEMBERS]; /* the cylinders first */
    Charged charged[MAX_MEMBERS];
    vec3s forces[MAX_MEMBERS];
    int count, cylinder_count;
    bool pair;

    int aimed[HAND_COUNT]; /* the member that each hand points at, or -1 */
    int zapped[HAND_COUNT];
    int shown; /* the member whose charge the meter reads */
    int charge_changes;
    Meter meter;
} Swarm;

/* Places the members, and all around them. */
void swarm_furnish(Swarm *swarm);
/* The cubes that a cylinder draws toward itself. */
int swarm_count_drawn(const Swarm *swarm, int cylinder);
/* The colour of a polarity as a light. */
vec3s swarm_shine(int polarity);
void swarm_draw(const void *state, const Moment *moment, DrawList *list);
void swarm_overlay(const void *state, const Moment *moment, DrawList *list);
