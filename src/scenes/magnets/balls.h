/* The state of the dipole model: balls.c steps it, and balls_draw.c and field_draw.c show it. */
#pragma once

#include "scenes/magnets/arrangement.h"
#include "scenes/magnets/coil.h"
#include "scenes/magnets/model.h"

typedef struct Ball {
    BodyId body;
    BallKind kind;
} Ball;

typedef struct BallMeshes {
    MeshId kinds[BALL_KINDS];
    MeshId compass;
    CoilMeshes coil;
} BallMeshes;

typedef struct Balls {
    Stage *stage;
    MagnetSet *set;
    BallMeshes meshes;
    Ball balls[MAX_BALLS]; /* the first `magnetic_count` have the same index in the set */
    int count, magnetic_count;
    float radius;
    float contact_pull; /* of two touching magnets, N */
    Coil coils[HAND_COUNT];

    int carried[HAND_COUNT];  /* the magnets in the cluster that each hand has */
    int most_lifted;          /* the most that a hand has had clear of the table */
    vec3s probe, probe_field; /* where the meter reads, and what */
    float needle;
} Balls;

/* The index in the set of what a hand holds, or else of its coil if that is on; or -1. */
int balls_in_hand(const Balls *balls, int hand);
/* The magnetic force on a ball's whole cluster, which is that from all other clusters. */
vec3s balls_pull_on_cluster(const Balls *balls, int index);

BallMeshes balls_build_meshes(MeshSet *meshes, float radius);
/* Writes where to draw each ball. */
void balls_poses(const Balls *balls, const Moment *moment, Pose *poses);
void balls_draw(const void *state, const Moment *moment, DrawList *list);
void balls_draw_field(const void *state, const Moment *moment, DrawList *list);
/* Such as "12.3 mT". */
void format_tesla(char *text, size_t size, float tesla);
