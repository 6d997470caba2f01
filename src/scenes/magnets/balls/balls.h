/* The state of the dipole model. */
#pragma once

#include "scenes/magnets/apparatus/apparatus.h"
#include "scenes/magnets/balls/coil.h"

/* arrangement.c: where the balls start: a chain, rings, a pendulum, towers and some strays, none
 * overlapping. */
typedef enum BallKind {
    BALL_MAGNET,
    BALL_ANCHOR, /* a magnet that is fixed: to the hook, or the gauge */
    BALL_STEEL,
    BALL_SHOT,   /* the cannon's hard steel */
    BALL_DRIVER, /* and its magnet */
    BALL_WOOD,
    BALL_KINDS
} BallKind;

enum { STEEL_BALLS = 5, WOOD_BALLS = 4, TABLE_RING = 12 };
enum { MAX_BALLS = MAX_MAGNETS + 1 + STEEL_BALLS + CANNON_BALLS + WOOD_BALLS };

typedef struct Placing {
    BallKind kind;
    Pose pose; /* north is its +y */
    vec3s velocity;
} Placing;

typedef struct Arrangement {
    Placing balls[MAX_BALLS]; /* wood comes last */
    int count;
    int targets[TARGET_COUNT]; /* indices, or -1 */
} Arrangement;

/* `count` is of BALL_MAGNET alone. */
void arrange_table(Arrangement *out, int count, float radius, Random *random);
/* Adds the cannon's balls to those of the table. */
void arrange_cannon(Arrangement *out, float radius);
/* Two that attract, from `left` rightward. */
void arrange_pair(Arrangement *out, BallKind kind, vec3s left, float distance);
void arrange_one(Arrangement *out, vec3s position);
/* Small balls are set out on a part of the table only: this takes a point of the whole surface,
 * in x and z from its middle, to its place in that part. */
vec3s arrangement_point(vec2s place, float radius);
float arrangement_scale(float radius);

enum { SUBSTANCE_MAGNET = SUBSTANCE_CUSTOM, SUBSTANCE_SHOT };
enum { LIFTED_CHAIN = 6 }; /* magnets: the first goal, which the tour meets */

/* A held ball that comes near this segment is drawn on to it, since neither a mouse nor an
 * outstretched hand can find a funnel's mouth unaided. */
typedef struct Dock {
    vec3s from, to;
    float reach;
} Dock;

enum { MAX_DOCKS = 4 };

typedef struct Balls {
    Stage *stage;
    MagnetSet *set;
    Arrangement arrangement;
    BodyId bodies[MAX_BALLS]; /* as arranged; the first `magnetic_count` are also so in the set */
    int count, magnetic_count;
    MeshId needle;
    CoilMeshes coil_meshes;
    float radius;
    float contact_pull; /* of two touching magnets, N */
    Coil coils[HAND_COUNT];
    Tow tows[HAND_COUNT];
    bool towing[HAND_COUNT]; /* a hand's ball follows its tow, rather than the hand itself */
    bool docked[HAND_COUNT];
    Dock docks[MAX_DOCKS];
    int dock_count;

    DropPipes pipes;
    PocketCompass compass;
    ForceGauge gauge;
    GaussCannon cannon;
    ShapeCards cards;
    float pair_force; /* as the pair was set up, N; or NAN */

    bool played;              /* a hand has taken something, or switched its coil on */
    int hidden_steps;         /* for which a cluster has been hidden from the compass */
    int carried[HAND_COUNT];  /* the magnets in the cluster that each hand has */
    int most_lifted;          /* the most that a hand has had clear of the table */
    vec3s probe, probe_field; /* where the meter reads, and what */
    Meter meter;
} Balls;

/* The index in the set of what a hand holds, or else of its coil if that is on; or -1. */
int balls_in_hand(const Balls *balls, int hand);
void balls_add_dock(Balls *balls, Dock dock);
/* Before the world's step: moves the coils, and eases the goals of held balls. */
void balls_use_hands(Balls *balls, const Input *input, Cues *cues);
/* After it: the haptics, and the count of what is lifted. */
void balls_feel(Balls *balls, int hand, const Grab *grab, Cues *cues);

/* Keeps off the sign the goals that a layout has no apparatus for. */
void balls_offer_goals(Stage *stage, int layout);
/* Last in a step: meets the goals that are due. */
void balls_judge(Balls *balls, bool gong_struck);

/* Places the balls of the arrangement. */
void balls_furnish(Balls *balls);
void balls_add_lab(const Balls *balls);
/* Writes where to draw each ball. */
void balls_poses(const Balls *balls, const Moment *moment, Pose *poses);
void balls_draw(const void *state, const Moment *moment, DrawList *list);
void balls_overlay(const void *state, const Moment *moment, DrawList *list);
