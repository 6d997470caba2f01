/* What every shader knows about the frame, in the layout of shaders/frame.glsl. */
#pragma once

#include "render/culling.h"
#include "render/quality.h"

/* How one frame is seen. */
typedef struct Shot {
    const View *views;
    int view_count;
    const Sight *sight; /* of all the frame's views, even where they are drawn one at a time */
    const Tier *tier;
    vec2s pixels; /* drawn in each view */
    vec2s share;  /* of the scene's image that they fill */
} Shot;

typedef struct Uniforms {
    struct {
        mat4s view, view_projection;
        vec4s position, lens;
    } eyes[MAX_VIEWS];
    mat4s to_shadow;
    vec4s screen;
    vec4s key_direction, key_color, key_position;
    vec4s zenith, horizon, ground, windows, fog, sun_disc;
    vec4s cloud, cloud_lit, cloud_shaded, flash, flash_color;
    vec4s galaxy_pole, planet;
    float brightness;
    int32_t light_count;
    struct {
        vec4s from, span, color, facing;
    } lights[MAX_LIGHTS];
} Uniforms;

void uniforms_fill(Uniforms *uniforms, const DrawList *list, const Shot *shot);

bool key_light_is_on(const KeyLight *key);
/* The side of the part of the shadow map that this light uses; it shrinks with the resolution. */
int key_light_shadow_size(const KeyLight *key, const Shot *shot);
