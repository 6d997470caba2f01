/* The sports ground round every station, late in the afternoon: lawn, trees, hills, the pavilion,
 * the flag, and the light. Nothing here can be struck. */
#pragma once

#include "scenes/spin/props.h"

enum { GROUNDS_TREES = 150 };

/* Each station lays the ground out about the origin in its own way. Pairs are (x, z). */
typedef struct GroundsPlan {
    vec2s low, high; /* the mown lawn; the fence and the trees go round it */
    vec2s stripe;    /* how wide the mower left its stripes */
    vec2s pavilion, flag;
    vec2s shade; /* the middle of the part that has shadows */
    float shade_radius;
    /* Distance boards: `count` of them, every `spacing` metres down the range from `tee_z`, and
     * `aside` to the right of it. On a long range they take the two sides in turn. */
    struct {
        float aside, tee_z, spacing;
        int count;
    } markers;
} GroundsPlan;

typedef struct Grounds {
    GroundsPlan plan;
    MeshId land, pavilion, furniture;
    Instance trees[GROUNDS_TREES];
} Grounds;

void grounds_build(Grounds *grounds, const GroundsPlan *plan, MeshSet *meshes);
/* Also sets the environment. */
void grounds_draw(const Grounds *grounds, double seconds, DrawList *list);
/* The time for flag_draw. */
float grounds_flag_time(double seconds);
