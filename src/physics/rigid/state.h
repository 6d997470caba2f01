/* The inside of a World, for the files of this folder alone.
 *
 * What every substep reads lies in arrays of 32-byte records by slot, which kernels gather eight at
 * a time. Those have a spare record at the end, for the unused lanes to point at, and then one
 * that never moves, for joints to the world itself.
 *
 * Start reading at step.c. A search for contacts goes from broad.c (near pairs) through contact.c
 * and collide.c (where they touch) to lanes.c or manifold.c, whose solvers are balls_wide.c and
 * manifold_wide.c. */
#pragma once

#include <assert.h>

#include "physics/rigid/collision/broad.h"
#include "physics/rigid/kernels.h"
#include "physics/rigid/solver/contact.h"
#include "physics/rigid/solver/joint.h"
#include "physics/rigid/top.h"

/* Collisions are sought this many substeps ahead. */
enum { SEARCH_SUBSTEPS = 4 };

enum { MAX_GENERATION = INT32_MAX >> BODY_SLOT_BITS };

typedef struct Body {
    BodyId id; /* zero while the slot is free */
    int generation;
    int next;       /* the next free slot; while asleep, the next of its island, in a ring */
    int first_part; /* the rest follow it */
    bool even;      /* its inertia is the same about every axis */
    bool slender;   /* its inertia is far less about one axis than about the others */
    bool weightless, never_sleeps;
    bool held;
    bool has_goal, had_goal; /* for this step, and for the last */
    float rest_seconds;
    float thickness; /* of its thickest part, from the middle */
    float damping, spin_damping, grip, grip_torque, grip_speed;
    Surface surface;
    BodyInfo info;
    vec3s moments;
    versors axes; /* the principal ones, in its frame */
} Body;

typedef struct BodyPart {
    int slot; /* of its body */
    bool used, is_static;
    bool fresh;      /* new, gone or changed: its pairs are void */
    bool is_ball;    /* the one sphere, about its centre, of a body of even inertia */
    bool collides;   /* false if it ignores every group, or is free */
    float bound;     /* the radius about its own centre that holds it */
    float thickness; /* and the radius that it holds */
    float margin;    /* m */
} BodyPart;

/* A hand's hold on a body, or the goal of a kinematic one. */
typedef struct Grip {
    Pose from, goal;      /* at the start of the step, and at its end */
    vec3s anchor;         /* in the body */
    vec3s velocity, spin; /* that it asks of that point and of the body in this substep */
    vec3s impulse, angular_impulse;
} Grip;

/* The velocity under which a body's contacts were sought, and how far it may change. */
typedef struct Forecast {
    _Alignas(16) vec3s velocity;
    float tolerance;
} Forecast;

/* Padded to whole vectors with the spare slot. */
typedef struct SlotList {
    uint32_t *slots;
    int count;
} SlotList;

/* The bodies that are awake, listed by what a step must do to them. */
enum {
    ROSTER_AWAKE,
    ROSTER_FALLING,
    ROSTER_DAMPED,
    ROSTER_EVEN,
    ROSTER_UNEVEN,
    ROSTER_HELD,
    ROSTER_KINEMATIC,
    ROSTERS
};

/* A contact that closes within this substep. */
typedef struct Arrival {
    int source; /* block * LANES + lane; or, below zero, -1 - the manifold's index */
    int pair;
    float time;
} Arrival;

/* A body that bounces is moved ahead to the moment of the bounce. */
typedef struct Lead {
    float seconds;  /* by which it is ahead of the others */
    float earliest; /* of its arrivals in this round */
} Lead;

typedef struct Impacts {
    Arrival *arrivals;
    int arrival_count;
    Lead *leads;
    int *leaders, leader_count;
    Impact events[MAX_IMPACTS];
    int event_count, slowest_event;
} Impacts;

struct World {
    WorldDef def;
    Kernels kernels;
    vec3s gravity;
    bool sleep_allowed;
    Surface pair_surfaces[MAX_SUBSTANCES][MAX_SUBSTANCES];
    bool pair_is_set[MAX_SUBSTANCES][MAX_SUBSTANCES];

    Body *bodies;
    int body_count, slot_count, free_slot; /* slots from slot_count on have never been used */
    bool *awake;
    Pose *poses, *previous;
    Motion *motions;
    Load *loads, *pushes;
    bool pushed;
    Forecast *forecasts;
    Grip *grips;
    Top *tops;
    int *islands;
    SlotList rosters[ROSTERS];
    bool rosters_stale;

    BodyPart *parts;
    Shape *shapes;                /* of the parts */
    int parts_in_use, part_count; /* parts from part_count on have never been used */
    int free_part;                /* none before this is free */

    Broad broad;
    Pairs pairs;
    Lanes lanes;
    Manifolds manifolds;
    Joints joints;
    Impacts impacts;
    int dropped;

    float substep_seconds;
    int substeps_left; /* in this step, counting the present one */
    int search_due;    /* substeps until collisions are sought again */
};

/* The slot of a handle, which must not be stale. */
int body_checked_slot(const World *world, BodyId id);
/* Wakes a body and what it touches or is jointed to, and makes its pairs anew. */
void body_disturb(World *world, int slot);
/* In world axes; zero unless the body is dynamic. */
mat3s body_inverse_inertia(const World *world, int slot);
vec3s body_inertia_times(const World *world, int slot, vec3s spin);
/* An impulse through its centre, and an angular one. */
void body_apply(World *world, int slot, vec3s impulse, vec3s angular_impulse);

static inline int ground_slot(const World *world) {
    return world->def.max_bodies + 1;
}

static inline Solid part_solid(const World *world, uint32_t part) {
    return solid_of(&world->shapes[part], world->poses[world->parts[part].slot]);
}

/* Its index in BodyDef.parts. */
static inline int part_number(const World *world, uint32_t part) {
    return (int)part - world->bodies[world->parts[part].slot].first_part;
}

static inline float pair_thickness(const World *world, int index) {
    return glm_min(world->parts[world->pairs.part_a[index]].thickness,
                   world->parts[world->pairs.part_b[index]].thickness);
}

/* The least speed of closing at which a manifold bounces. */
static inline float manifold_bounce_speed(const World *world, const Manifold *manifold) {
    const Pair *pair = &world->pairs.items[manifold->pair];
    float normal_impulse = 0.0f;
    for (int i = 0; i < manifold->count; i++) {
        normal_impulse += manifold->rows[i * POINT_ROWS].impulse;
    }
    return BOUNCE_SPEED +
           BOUNCE_LOAD_FACTOR * normal_impulse *
               (world->motions[pair->a].inverse_mass + world->motions[pair->b].inverse_mass);
}

/* False if one of its parts has gone or changed since collisions were last sought. */
static inline bool pair_is_current(const World *world, int index) {
    return !world->parts[world->pairs.part_a[index]].fresh &&
           !world->parts[world->pairs.part_b[index]].fresh;
}

/* Whether a body's velocity has changed so much that its contacts must be sought again. */
static inline bool body_has_strayed(const World *world, int slot) {
    const Forecast *forecast = &world->forecasts[slot];
    return glms_vec3_distance2(world->motions[slot].velocity, forecast->velocity) >
           forecast->tolerance * forecast->tolerance;
}

/* ---- mass.c ---- */

typedef struct Mass {
    float mass;
    vec3s moments; /* the principal moments of inertia about the origin, kg m² */
    versors axes;  /* turns the principal axes to where they lie in the body */
} Mass;

/* Of parts at even density, counting twice where they overlap. A `mass` of zero means water's. */
Mass mass_of_parts(const Shape *parts, int count, float mass);

/* ---- sleep.c ---- */

void sleep_wake(World *world, int slot);
void sleep_wake_all(World *world);
/* Wakes what is in contact with a body, or jointed to it. */
void sleep_wake_neighbours(World *world, int slot);
/* Puts to sleep each island whose bodies have all been still for long enough. */
void sleep_update(World *world, float seconds);
/* Brings world->rosters up to date. */
void roster_update(World *world);

/* ---- grip.c ---- */

/* Gives kinematic bodies the velocities that reach their goals, and settles them there. */
void grips_begin_step(World *world, float seconds);
void grips_end_step(World *world);
/* Sets what each hand asks for in this substep, and applies the last one's impulses again. */
void grips_warm_start(World *world);
void grips_solve(World *world);

/* ---- impact.c ---- */

/* Measures all contacts, and bounces those that close fast within this substep. */
void impacts_resolve(World *world);
/* After the bodies have moved: takes back the time by which some were ahead. */
void impacts_end_substep(World *world);
