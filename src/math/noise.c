#include "math/noise.h"

enum { CELL_MASK = (1 << 30) - 1 };

static uint32_t scramble(uint32_t seed, int32_t index) {
    uint32_t bits = seed * 0x9e3779b9U + (uint32_t)index * 0x85ebca6bU;
    bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
    return bits ^ (bits >> 16);
}

/* Perlin's quintic, whose first and second derivatives vanish at both ends. */
static float fade(float t) {
    return t * t * t * (t * (t * 6.0f - 15.0f) + 10.0f);
}

/* floorf, without the call that it is on plain x86-64. */
static int cell_of(float x) {
    const int whole = (int)x;
    return whole - (x < (float)whole);
}

static int wrap(int cell, int period) {
    return (cell % period + period) % period;
}

float noise_hash(uint32_t seed, int32_t index) {
    return (float)(scramble(seed, index) >> 8) * 0x1p-24f;
}

float noise1(uint32_t seed, float x) {
    const int cell = cell_of(x);
    const float t = fade(x - (float)cell);
    return 2.0f * glm_lerp(noise_hash(seed, cell), noise_hash(seed, cell + 1), t) - 1.0f;
}

/* Between the corners of one cell, given the numbers of its two columns and rows. */
static inline float blend_cell(uint32_t seed, const int columns[2], const int rows[2], float across,
                               float down) {
    float values[2];
    for (int i = 0; i < 2; i++) {
        const uint32_t line = scramble(seed, rows[i]);
        values[i] =
            glm_lerp(noise_hash(line, columns[0]), noise_hash(line, columns[1]), fade(across));
    }
    return 2.0f * glm_lerp(values[0], values[1], fade(down)) - 1.0f;
}

float noise2_tiled(uint32_t seed, float x, float y, int period_x, int period_y) {
    const int column = cell_of(x);
    const int row = cell_of(y);
    return blend_cell(seed, (const int[]){wrap(column, period_x), wrap(column + 1, period_x)},
                      (const int[]){wrap(row, period_y), wrap(row + 1, period_y)},
                      x - (float)column, y - (float)row);
}

float noise2(uint32_t seed, float x, float y) {
    const int column = cell_of(x);
    const int row = cell_of(y);
    return blend_cell(seed, (const int[]){column & CELL_MASK, (column + 1) & CELL_MASK},
                      (const int[]){row & CELL_MASK, (row + 1) & CELL_MASK}, x - (float)column,
                      y - (float)row);
}

float noise2_fractal(uint32_t seed, float x, float y, int octaves) {
    float sum = 0.0f;
    float total = 0.0f;
    for (int i = 0; i < octaves; i++) {
        const float fineness = (float)(1 << i);
        sum += noise2(seed + (uint32_t)i, x * fineness, y * fineness) / fineness;
        total += 1.0f / fineness;
    }
    return total > 0.0f ? sum / total : 0.0f;
}

/* Three values from -1 to 1 out of one hash, ten bits each. */
static inline vec3s hash_vector(uint32_t seed, int column, int row) {
    const uint32_t bits = scramble(seed + 0x632be5abU * (uint32_t)row, column);
    const vec3s parts = V3((float)(bits & 1023U), (float)(bits >> 10 & 1023U), (float)(bits >> 22));
    return glms_vec3_subs(glms_vec3_scale(parts, 2.0f / 1023.0f), 1.0f);
}

vec3s noise_hash_vector(uint32_t seed, int32_t index) {
    return hash_vector(seed, index, 0);
}

vec3s noise1_vector(uint32_t seed, int32_t index, float x) {
    /* Each index has its own phase, or all would come to rest at the same moments. */
    const float own = x + (float)((uint32_t)index * 0x9e3779b9U >> 24) * 0x1p-8f;
    const int cell = cell_of(own);
    return glms_vec3_lerp(hash_vector(seed, index, cell), hash_vector(seed, index, cell + 1),
                          fade(own - (float)cell));
}

vec3s noise2_vector(uint32_t seed, float x, float y) {
    const int column = cell_of(x);
    return glms_vec3_lerp(noise1_vector(seed, column, y), noise1_vector(seed, column + 1, y),
                          fade(x - (float)column));
}

void noise2_vector_add(vec3s *points, int count, uint32_t seed, float stride, float y,
                       const float *sizes) {
    vec3s before = VEC3_ZERO, after = noise1_vector(seed, 0, y);
    for (int i = 0, column = -1; i < count; i++) {
        const float x = stride * (float)i;
        while (column < (int)x) {
            column++;
            before = after;
            after = noise1_vector(seed, column + 1, y);
        }
        points[i] =
            vec3_along(points[i], glms_vec3_lerp(before, after, fade(x - (float)column)), sizes[i]);
    }
}
