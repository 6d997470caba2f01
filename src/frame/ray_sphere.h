/* Rays in all directions, and fields that have a value for each. The flash limiter's retina.
 *
 * The rays lie on circles of latitude, evenly over the sphere: 45 to a square of 10 degrees. They
 * are kept in fours, which are worked on together. Angles are in radians. */
#pragma once

#include "math/vec.h"

enum { RAY_ROWS = 120, RAY_FOURS = RAY_ROWS * RAY_ROWS / 3 }; /* with some to spare */
#define RAY_SPACING (GLM_PIf / RAY_ROWS)
#define RAY_FAINTEST 0.002f /* a bell curve is followed down to about this */

typedef struct RaySphere {
    int row_starts[RAY_ROWS + 1]; /* in fours */
    float row_y[RAY_ROWS];
    vec4s x[RAY_FOURS], z[RAY_FOURS];
} RaySphere;

/* Most of a field is usually zero, so each row has a bit for each of its fours that may not be. */
typedef struct RayField {
    vec4s fours[RAY_FOURS];
    uint64_t marks[RAY_ROWS];
} RayField;

/* A direction, with its place among the rays. */
typedef struct Bearing {
    vec3s direction;
    float row;      /* its angle from straight up, in rows */
    float turn;     /* its azimuth, from 1 to 2 */
    float per_ring; /* 1 over the radius of its circle of latitude */
} Bearing;

/* A bell curve on the sphere, which may be longer than it is wide. */
typedef struct Splat {
    const Bearing *centre;
    vec3s along;          /* a unit vector, or zero for a round one */
    float radius, length; /* where it has fallen to 1/e, across and along */
    float level, opacity; /* at its centre */
} Splat;

void ray_sphere_init(RaySphere *rays);
/* `direction` may have any length. */
Bearing bearing_of(vec3s direction);
/* The same, and far quicker, for many that have only their directions so far. */
void bearings_complete(Bearing *bearings, int count);
/* A ray's number is four times its four's, plus its lane. */
vec3s ray_direction(const RaySphere *rays, int row, int ray);

/* Takes the lowest bit out of a row's marks, and returns the number of its four. */
static inline int ray_next_four(const RaySphere *rays, int row, uint64_t *marks) {
    const int four = rays->row_starts[row] + __builtin_ctzll(*marks);
    *marks &= *marks - 1;
    return four;
}

/* Adds to the one ray that is nearest. */
void ray_field_add_point(RayField *field, const RaySphere *rays, const Bearing *at, float level);
void ray_field_add(RayField *field, const RaySphere *rays, const Splat *splat);
/* Cuts its values down to `ceiling`, and then scales them. */
void ray_field_fade(RayField *field, const RaySphere *rays, float ceiling, float share);
float ray_field_peak(const RayField *field, const RaySphere *rays);
/* The most that a field has within an angle of a direction, or a little beyond. */
float ray_field_most(const RayField *field, const RaySphere *rays, const Bearing *centre,
                     float angle);
