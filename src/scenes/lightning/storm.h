/* The state of the lightning scene, shared by its files. */
#pragma once

#include "scenes/lightning/flash.h"
#include "scenes/lightning/scenery.h"
#include "scenes/shared/bodies.h"
#include "scenes/shared/sparks.h"

enum { SPIRE_MAST, SPIRE_STEEPLE, SPIRE_ROD, SPIRE_COUNT };

enum { KEPT_FLASHES = 4, MAX_STONES = 24 };

typedef struct Storm {
    SceneContext context;
    Random random;
    StormScenery scenery;
    int64_t steps;

    Bodies bodies;
    BodyId rod;
    BodyId stones[MAX_STONES]; /* thrown up by strikes; zero where there is none */
    int next_stone;
    Sparks sparks;

    Spire spires[SPIRE_COUNT];
    Leader leader;
    Flash flashes[KEPT_FLASHES]; /* a ring */
    int started, landed;         /* counts of flashes */
    int strikes[SPIRE_COUNT];
    int rest_steps; /* before another flash may start */
    float calm;     /* the share of lightning.interval left before it strikes by itself */
    bool called;    /* a flash waits its turn */
    vec3s called_aim;
} Storm;

/* The flash that was the `count`th to start; NULL for none. */
static inline const Flash *storm_flash(const Storm *storm, int count) {
    return count > 0 ? &storm->flashes[(count - 1) % KEPT_FLASHES] : NULL;
}

/* props.c: the rod, and what a strike throws up. */
void storm_props_create(Storm *storm, Arena *arena);
void storm_props_step(Storm *storm, const Input *input, Cues *cues);
void storm_props_strike(Storm *storm, const Flash *flash);
void storm_props_draw(const Storm *storm, const Moment *moment, DrawList *list);

/* picture.c and overlay.c */
void storm_draw(const void *state, const Moment *moment, DrawList *list);
void storm_draw_maths(const void *state, const Moment *moment, DrawList *list);
