/* Smooth noise: pure functions of their arguments, so drawing may use them too.
 * Values lie in [-1, 1] and features are about one unit wide. */
#pragma once

#include "math/vec.h"

/* Unrelated for each pair of arguments, and uniform in [0, 1). */
float noise_hash(uint32_t seed, int32_t index);
float noise1(uint32_t seed, float x);
float noise2(uint32_t seed, float x, float y);
/* Like noise2, but repeats every `period_x` and `period_y` units. */
float noise2_tiled(uint32_t seed, float x, float y, int period_x, int period_y);
/* A sum of `octaves` layers of noise2, each twice as fine and half as strong as the last. */
float noise2_fractal(uint32_t seed, float x, float y, int octaves);

/* These give three unrelated values from -1 to 1. */
vec3s noise_hash_vector(uint32_t seed, int32_t index);
/* Smooth in `x`, and unrelated for each index. */
vec3s noise1_vector(uint32_t seed, int32_t index, float x);
vec3s noise2_vector(uint32_t seed, float x, float y);
/* Moves each point i by `sizes[i] * noise2_vector(seed, i * stride, y)`, several times faster. */
void noise2_vector_add(vec3s *points, int count, uint32_t seed, float stride, float y,
                       const float *sizes);
