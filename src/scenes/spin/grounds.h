/* The sports ground round every sport, late in the afternoon: lawn, trees, hills, the pavilion,
 * the flag, and the light. What lies beyond the fence is only scenery. */
#pragma once

#include "scenes/spin/garden.h"

/* flag.c: a flag that shows the wind. Its shape is a function of that and the time, so it has no
 * state. */
typedef struct Flag {
    vec3s top;  /* where its upper corner is tied to the pole */
    vec2s size; /* along the wind, and down the pole */
    vec3s color;
    bool emblem; /* a large flag, with a ball and its curved path; otherwise plain */
} Flag;

void flag_draw(const Flag *flag, vec3s wind, double clock, DrawList *list);

enum { GROUNDS_TREES = 150, MAX_FLAGS = 7 };

/* Each sport lays the ground out about the origin in its own way. Pairs are (x, z). */
typedef struct GroundsPlan {
    vec2s low, high; /* the mown lawn; the fence and the trees go round it */
    vec2s stripe;    /* how wide the mower left its stripes */
    vec2s pavilion, flag;
    vec2s shade; /* the middle of the part that has shadows */
    float shade_radius;
    float friction; /* of the ground; zero for the usual */
    /* Distance boards: `count` of them, every `spacing` metres down the range from `tee_z`, and
     * `aside` to the right of it. On a long range they take the two sides in turn. */
    struct {
        float aside, tee_z, spacing;
        int count;
    } markers;
} GroundsPlan;

typedef struct Grounds {
    GroundsPlan plan;
    const Stage *stage;
    BodyId trees[GROUNDS_TREES];
    Flag flags[MAX_FLAGS];
    int flag_count;
} Grounds;

/* Adds its props, sets the environment, and attaches the hooks for its flags and its sounds. */
void grounds_build(Grounds *grounds, const GroundsPlan *plan, Stage *stage);
/* Adds a small flag, whose pole the pen draws. */
void grounds_add_flag(Grounds *grounds, MeshPen *pen, Flag flag, float pole_radius);
