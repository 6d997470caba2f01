/* The light, air and sky of a scene. Colours are linear; a white surface that faces a key light of
 * colour 1 shows as 1, which the tone curve makes a bright near-white. */
#pragma once

#include "shader_types.h"

/* The one light that casts shadows. */
typedef struct KeyLight {
    vec3s direction; /* toward the light */
    vec3s color;     /* as it arrives at `focus`; zero turns it and its shadows off */
    vec3s focus;     /* shadows are cast within `radius` of here */
    float radius;
    float distance; /* zero for a sun; else a lamp this far from `focus`, whose cone has `radius` */
} KeyLight;

typedef enum SkyKind { SKY_NONE, SKY_CLOUDS, SKY_SPACE } SkyKind;

typedef struct Environment {
    KeyLight key;
    /* The light from above, around and below: it fills shadows, and is a clear sky. */
    vec3s zenith, horizon, ground;
    vec3s windows; /* indoors only: panes for polished things to reflect at low quality */
    vec3s fog_color;
    float fog_density; /* per metre */
    SkyKind sky;       /* with SKY_NONE, the background is `fog_color` */
    vec3s sun_disc;    /* the sun's own brightness in the sky, in the key light's direction */
    Clouds clouds;
    Space space;
} Environment;

/* The light from all round on a surface whose normal rises by `up`, from -1 to 1. */
static inline vec3s environment_light(const Environment *around, float up) {
    const vec3s poles = glms_vec3_lerp(around->ground, around->zenith, 0.5f + 0.5f * up);
    return glms_vec3_lerp(glms_vec3_lerp(poles, around->horizon, 0.4f), around->ground,
                          0.6f * fmaxf(-up, 0.0f));
}
