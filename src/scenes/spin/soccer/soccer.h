/* The free kick's measurements, its keeper, and the ways to kick. */
#pragma once

#include "scenes/spin/spin.h"

/* The goal and the lines have the sizes in the Laws of the Game. */
#define TEE_X 0.1f
#define TEE_Z (-3.2f)
#define GOAL_LINE (TEE_Z - 19.0f)
#define GOAL_WIDTH 7.32f
#define GOAL_HEIGHT 2.44f
#define GOAL_DEPTH 1.9f
#define GOAL_LEFT (TEE_X + 1.7f)
#define GOAL_RIGHT (GOAL_LEFT + GOAL_WIDTH)
#define GOAL_MIDDLE (GOAL_LEFT + GOAL_WIDTH / 2)
#define NET_Z (GOAL_LINE - GOAL_DEPTH)

/* keeper.c: a dummy that reads a kick as if it had no spin, and dives once. */
typedef struct Keeper {
    BodyId body;
    int shots_seen;
    int diving_steps; /* since it left its feet; zero while it stands */
    vec2s reach;      /* where it means to get to: to the right of its place, and up */
} Keeper;

void keeper_build(Keeper *keeper, Stage *stage);
void keeper_prepare(Keeper *keeper, const Spin *spin);

/* drills.c */
void drills_build(Stage *stage);

/* kick.c. An empty fist sweeps out the start of the ball's path, and kicks as it opens. */
enum { SWEEP_POINTS = 96 };

typedef struct KickSweep {
    vec3s points[SWEEP_POINTS];
    int count, still_steps;
    float fastest;
} KickSweep;

void kick_follow(KickSweep *sweep, Spin *spin, int side, Cues *cues);
void kick_draw(const KickSweep *sweep, DrawList *list);
/* Sport.pulled. */
Motion kick_pulled(const Spin *spin, const Pull *pull, vec3s ahead);
