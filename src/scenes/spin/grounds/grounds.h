/* The sports ground round every sport, late in the afternoon: lawn, trees, hills, the pavilion,
 * the flag, and the light. What lies beyond the fence is only scenery. */
#pragma once

#include "scenes/spin/grounds/garden.h"

/* flag.c: a flag on an arm that swings with the wind, so that it is spread even in a calm. Its
 * shape is a function of the wind and the time, so it has no state. */
typedef struct Flag {
    vec3s top;  /* where its upper corner is tied to the pole */
    vec2s size; /* along the wind, and down the pole */
    vec3s color;
    bool emblem; /* a large flag, with a ball and its curved path; otherwise plain */
    MeshId arm;  /* as Grounds.rod */
} Flag;

void flag_draw(const Flag *flag, vec3s wind, double clock, DrawList *list);

enum { GROUNDS_TREES = 150, MAX_FLAGS = 7, MAX_LONG_SHADOWS = 8 };

/* Each sport lays the ground out about the origin in its own way. Pairs are (x, z). */
typedef struct GroundsPlan {
    vec2s low, high; /* the mown lawn; the fence and the trees go round it */
    vec2s stripe;    /* how wide the mower left its stripes */
    vec2s pavilion, flag, marquee, bandstand;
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

/* Of something beyond the reach of the shadow map. */
typedef struct LongShadow {
    vec3s foot;
    float height, half_width;
} LongShadow;

typedef struct Grounds {
    GroundsPlan plan;
    const Stage *stage;
    BodyId trees[GROUNDS_TREES];
    Flag flags[MAX_FLAGS];
    int flag_count;
    MeshId rod; /* white, of radius 1, from z = 0 to -1; and not solid */
    LongShadow shadows[MAX_LONG_SHADOWS];
    int shadow_count;
} Grounds;

/* Adds its props, sets the environment, and attaches the hooks for its flags and its sounds. */
void grounds_build(Grounds *grounds, const GroundsPlan *plan, Stage *stage);
/* Adds a small flag, whose pole the pen draws. */
void grounds_add_flag(Grounds *grounds, MeshPen *pen, Flag flag, float pole_radius);
/* Gives a thing at (x, z) a soft shadow that stretches from its foot. */
void grounds_add_shadow(Grounds *grounds, vec2s place, float height, float half_width);

/* fete.c: the marquee with its tables, and the bandstand. */
void fete_build(Grounds *grounds, Stage *stage);
