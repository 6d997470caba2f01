/* cglm's struct API, and the few things that it lacks.
 * Units are SI, right-handed, +y up, -z ahead; angles are in radians. */
#pragma once

#include <cglm/struct.h>

#include "core/base.h"

#define TAU 6.28318530717958647692f

/* m/s², as textbooks round it. */
#define STANDARD_GRAVITY 9.81f

/* In a static initialiser, where these are not allowed, write {{x, y, z}}. */
#define V2(x, y) ((vec2s){{x, y}})
#define V3(x, y, z) ((vec3s){{x, y, z}})
#define V4(x, y, z, w) ((vec4s){{x, y, z, w}})
#define VEC3_ZERO V3(0.0f, 0.0f, 0.0f)
#define VEC3_RIGHT V3(1.0f, 0.0f, 0.0f)
#define VEC3_UP V3(0.0f, 1.0f, 0.0f)
#define VEC3_AHEAD V3(0.0f, 0.0f, -1.0f)

/* `from + direction * distance`. */
static inline vec3s vec3_along(vec3s from, vec3s direction, float distance) {
    return glms_vec3_muladds(direction, distance, from);
}

/* `v` at unit length, or `fallback` where it is too short to have a direction. */
static inline vec3s vec3_direction(vec3s v, vec3s fallback) {
    const float length = glms_vec3_norm(v);
    return length > 1e-18f ? glms_vec3_divs(v, length) : fallback;
}

/* `v`, shortened if need be to `length`. */
static inline vec3s vec3_limit(vec3s v, float length) {
    const float now = glms_vec3_norm(v);
    return now > length ? glms_vec3_scale(v, length / now) : v;
}

/* `v` without its height. */
static inline vec3s vec3_level(vec3s v) {
    return V3(v.x, 0.0f, v.z);
}

/* How far left of straight ahead `v` points. */
static inline float vec3_yaw(vec3s v) {
    return atan2f(-v.x, -v.z);
}

/* A unit vector at right angles to `v`, whichever way `v` points. */
static inline vec3s vec3_perpendicular(vec3s v) {
    const vec3s other = fabsf(v.y) > fabsf(v.x) ? VEC3_RIGHT : VEC3_UP;
    return vec3_direction(glms_vec3_cross(v, other), VEC3_RIGHT);
}

/* The angle between two vectors. Unlike an arc cosine, it stays exact near 0 and 180 degrees. */
static inline float vec3_angle_between(vec3s a, vec3s b) {
    return atan2f(glms_vec3_norm(glms_vec3_cross(a, b)), glms_vec3_dot(a, b));
}

/* `value` after `seconds` of exponential approach to `goal`, with time constant `lag`. */
static inline float approach(float value, float goal, float lag, float seconds) {
    return goal + (value - goal) * expf(-seconds / lag);
}
