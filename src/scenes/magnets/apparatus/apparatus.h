/* The apparatus that the balls of the dipole model are played with. Each piece is built only in the
 * layouts that have it, and its other functions do nothing until it is. */
#pragma once

#include "physics/magnets/eddy.h"
#include "scenes/magnets/magnets.h"

struct Balls;

/* ---- pipes.c: a copper pipe and a plastic one, on a stand ---- */

enum { PIPE_COPPER, PIPE_PLASTIC, PIPE_COUNT };

/* The latest ball to go down a pipe. */
typedef struct PipeDrop {
    BodyId ball;    /* zero once it is out */
    BodyId through; /* in the step in which it comes out at the foot; else zero */
    float seconds;  /* that it has been inside */
    float speed;    /* half way down; NAN until one has been there */
} PipeDrop;

typedef struct DropPipes {
    bool built;
    Pose stand; /* on the table, between the pipes; the windows face its +z */
    float spacing;
    EddyPipe copper;
    PipeDrop drops[PIPE_COUNT];
} DropPipes;

/* Where the pipes go, for balls of this radius. `alone` is for the layout that has nothing else. */
void pipes_plan(DropPipes *pipes, float radius, bool alone);
/* The middle of a pipe's upper end. */
vec3s pipes_top(const DropPipes *pipes, int pipe);
void pipes_build(struct Balls *balls);
void pipes_step(struct Balls *balls);
void pipes_draw(const DropPipes *pipes, DrawList *list);
void pipes_overlay(const struct Balls *balls, const Moment *moment, DrawList *list);

/* ---- compass.c ---- */

/* The level part of 50 µT that dips at 60°, T. North is straight ahead. */
#define EARTH_LEVEL_FIELD 25e-6f

typedef struct PocketCompass {
    BodyId body; /* or zero */
    MeshId needle_mesh;
    vec3s needle, was; /* its north end's direction in the world, now and a step ago */
    float swing;       /* rad/s, about the case's up */
    vec3s field;       /* of the magnets alone, at the needle */
} PocketCompass;

void compass_build(PocketCompass *compass, Stage *stage);
void compass_step(PocketCompass *compass, const World *world, const Dipoles *dipoles);
void compass_draw(const PocketCompass *compass, const Stage *stage, const Moment *moment,
                  DrawList *list);

/* ---- gauge.c: two magnets held apart, one on a load cell and one on a carriage ---- */

typedef struct ForceGauge {
    BodyId carriage; /* or zero */
    MeshId carriage_mesh;
} ForceGauge;

/* The centre of the magnet on the load cell. The other is `distance` to its right. */
vec3s gauge_origin(float distance);
void gauge_build(struct Balls *balls);
void gauge_prepare(struct Balls *balls);
void gauge_draw(const struct Balls *balls, const Moment *moment, DrawList *list);
/* Between the first two balls as they stand, m and N. */
float gauge_distance(const struct Balls *balls);
float gauge_force(const struct Balls *balls);

/* ---- gauss.c: a Gauss cannon, on a bench of its own ---- */

enum {
    CANNON_ROW = 3,
    CANNON_BALLS = CANNON_ROW + 2
}; /* the row, the magnet, and the first ball */

#define CANNON_REMANENCE 1.45f /* T: N52 neodymium, whatever the table's magnets are */
#define CANNON_DENSITY 7500.0f
#define CANNON_GROUP 4U /* of its magnet, which alone meets the collar */

typedef struct GaussCannon {
    BodyId gong;               /* or zero */
    int first;                 /* the index of the first ball; the magnet and the row follow */
    bool armed;                /* a ball is on its way in, and none has yet left */
    BodyId shot;               /* the one that left, until it is back or a hand takes it */
    float speed_in, speed_out; /* of the latest shot, at the gates; NAN before the first */
} GaussCannon;

/* The centre of its magnet. The shot goes straight ahead. */
vec3s gauss_origin(float radius);
void gauss_build(struct Balls *balls);
/* Returns whether a shot that left faster than its ball came has just struck the gong. */
bool gauss_step(struct Balls *balls, Cues *cues);
void gauss_draw(const GaussCannon *cannon, float radius, DrawList *list);

/* ---- cards.c: shapes to build ---- */

enum { CARD_DUMBBELL, CARD_SQUARE, CARD_CHAIN, CARD_RING, CARD_FLOWER, CARD_COUNT };
enum { MOST_BONDS = 7 };

/* How many magnets, and how many steel balls, touch each number of others. */
typedef struct BondCounts {
    int magnets[MOST_BONDS + 1], steel[MOST_BONDS + 1];
} BondCounts;

typedef struct ShapeCards {
    bool standing;
    BondCounts wanted[CARD_COUNT];
    bool seen[CARD_COUNT];        /* at the last look */
    int64_t built_at[CARD_COUNT]; /* the step; zero if it is not built */
    vec3s places[CARD_COUNT];     /* where it was */
    bool ring_opened;             /* the ring that the table starts with counts only after that */
    MeshId seal;
} ShapeCards;

void cards_build(ShapeCards *cards, Stage *stage);
void cards_step(struct Balls *balls, Cues *cues);
int cards_count_built(const ShapeCards *cards);
void cards_draw(const ShapeCards *cards, double clock, DrawList *list);
