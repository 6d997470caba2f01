/* What a frame's views can see. Each test errs toward "seen", so culling never changes a picture.
 */
#pragma once

#include "frame/draw.h"
#include "frame/view.h"

/* The four planes round one view, facing in, with one plane in each lane. */
typedef struct Frustum {
    vec4s x, y, z; /* of the normals */
    vec3s apex;
} Frustum;

/* Each eye has its own frustum: on canted displays they differ. */
typedef struct Sight {
    Frustum frusta[MAX_VIEWS];
    int count;
    float focal_length; /* the pixels that something 1 m wide covers at 1 m */
} Sight;

/* `pixels` is the size at which each view is drawn. */
Sight sight_of(const View *views, int count, vec2s pixels);

bool sight_has_sphere(const Sight *sight, vec3s centre, float radius);
/* Whether a sphere, or anything in its shadow from a sun, may be seen. */
bool sight_has_shadow(const Sight *sight, vec3s centre, float radius, vec3s toward_sun);
bool sight_has_stroke(const Sight *sight, const Stroke *stroke);
/* Copies, in order, the strokes that may be seen, and returns how many. */
int sight_copy_strokes(const Sight *sight, const Stroke *strokes, int count, Stroke *out);
