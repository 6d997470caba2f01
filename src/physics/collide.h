/* The narrow phase: where two convex solids touch, or would first. */
#pragma once

#include "physics/shape.h"

/* A shape where it is. A capsule runs along its y axis, and a plane faces along it. */
typedef struct Solid {
    ShapeKind kind;
    float radius;
    vec3s half_size;
    vec3s centre;
    mat3s axes;
} Solid;

enum { PATCH_POINTS = 4 };

typedef struct PatchPoint {
    vec3s on_a, on_b;
    float gap; /* along the normal; below zero they overlap */
} PatchPoint;

typedef struct Patch {
    vec3s normal; /* from b toward a */
    float gap;    /* the least; never more than the true distance */
    int count;    /* at least 1 */
    PatchPoint points[PATCH_POINTS];
} Patch;

Solid solid_of(const Shape *shape, Pose body);
/* Half the width of a sphere, capsule or box, measured along a unit vector. */
float solid_extent(const Solid *solid, vec3s direction);
vec3s solid_local(const Solid *solid, vec3s point);

/* At any distance. The kind of `a` must not come after that of `b`, nor be a plane. */
Patch collide(const Solid *a, const Solid *b);

/* The patch to hold while `a` moves by `travel` past `b`, give or take `margin`. Its normal is that
 * at which they would meet; the present one would bounce a body off a corner that it clears, or off
 * the seam between two floors. Overlaps up to `slop` count as clearing. False if no patch is
 * needed. */
bool collide_moving(const Solid *a, const Solid *b, vec3s travel, float margin, float slop,
                    Patch *patch);

/* ---- For collide_box.c ---- */

/* An empty patch, and a point added to it. */
Patch patch_facing(vec3s normal);
void patch_add(Patch *patch, vec3s on_a, float gap);
/* The points nearest to each other on two segments, each given by its centre, its unit direction
 * and half its length: returns that on the first. */
vec3s segments_nearest(vec3s centre_a, vec3s along_a, float half_a, vec3s centre_b, vec3s along_b,
                       float half_b);
Patch collide_round_box(const Solid *round, const Solid *box);
Patch collide_boxes(const Solid *a, const Solid *b);
Patch collide_box_plane(const Solid *box, const Solid *plane);
