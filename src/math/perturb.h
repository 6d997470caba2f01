#pragma once

#include "math/random.h"

/* Tilts `v` by an angle between `min_angle` and `max_angle`, in a random direction.
 * Two rotations, so the length is kept; adding a sideways offset would stretch it. */
vec3s perturb(vec3s v, float min_angle, float max_angle, Random *random);
