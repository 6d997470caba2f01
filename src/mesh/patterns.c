#include "mesh/patterns.h"

#include <string.h>

#include "core/arena.h"
#include "math/noise.h"

enum { SIZE = PATTERN_SIZE, AREA = SIZE * SIZE, BROAD_FIELDS = 4 };

/* Noise that the patterns are mixed from, each mostly between -0.5 and 0.5. */
typedef struct Fields {
    float broad[BROAD_FIELDS][AREA];
    float fine[AREA], grit[AREA], streaks[AREA], swell[AREA];
} Fields;

/* One row of an octave's lattice, eased from knot to knot across the whole width. */
static void lattice_line(float *line, uint32_t seed, int row, int columns, float strength) {
    const int cell_width = SIZE / columns;
    const float per_texel = 1.0f / (float)cell_width;
    float right = noise_hash(seed, row * SIZE);
    for (int i = 0; i < columns; i++) {
        const float left = right;
        right = noise_hash(seed, row * SIZE + (i + 1) % columns);
        for (int x = 0; x < cell_width; x++) {
            const float value = glm_lerp(left, right, glm_smooth((float)x * per_texel));
            line[i * cell_width + x] = strength * (value - 0.5f);
        }
    }
}

/* Adds one octave of value noise. Start-up waits for this, so each line of texels is a blend of
 * two lines, which the compiler makes into vector code. */
static void add_octave(float *field, uint32_t seed, int columns, int rows, float strength) {
    const int cell_height = SIZE / rows;
    float above[SIZE], below[SIZE];
    lattice_line(below, seed, 0, columns, strength);
    for (int y = 0; y < SIZE; y++) {
        if (y % cell_height == 0) {
            memcpy(above, below, sizeof above);
            lattice_line(below, seed, (y / cell_height + 1) % rows, columns, strength);
        }
        const float down = glm_smooth((float)(y % cell_height) / (float)cell_height);
        for (int x = 0; x < SIZE; x++) {
            field[y * SIZE + x] += glm_lerp(above[x], below[x], down);
        }
    }
}

static void add_fractal(float *field, uint32_t seed, int columns, int rows, int octaves) {
    for (int i = 0; i < octaves; i++) {
        add_octave(field, seed * 16U + (uint32_t)i, columns << i, rows << i, powf(0.55f, (float)i));
    }
}

typedef struct Texel {
    float color, roughness; /* factors */
    float height;           /* in texels */
} Texel;

static Texel wood(const Fields *fields, int x, int y) {
    enum { PLANK = SIZE / 8 };
    const float plank = noise_hash(7, y / PLANK);
    const int shifted = y * SIZE + (x + (int)(plank * SIZE)) % SIZE;
    const float rings = 0.11f * (float)y + 2.2f * fields->swell[shifted];
    const float ring = fabsf(2.0f * (rings - floorf(rings)) - 1.0f);
    const float streak = fields->streaks[shifted];
    const float joint = y % PLANK == 0 ? 0.3f : 0.0f;
    return (Texel){0.9f + 0.26f * plank + 0.3f * streak - 0.16f * ring * ring - joint,
                   1.0f - 0.3f * streak + joint, 0.02f * streak - 0.2f * joint};
}

static Texel panels(const Fields *fields, int x, int y) {
    enum { TALL = SIZE / 4, WIDE = SIZE / 2, RIVET = 9 };
    const int staggered = (x + y / TALL % 2 * TALL) % SIZE;
    const int in_x = int_min(staggered % WIDE, WIDE - 1 - staggered % WIDE);
    const int in_y = int_min(y % TALL, TALL - 1 - y % TALL);
    const float plate = noise_hash(9, y / TALL * 4 + staggered / WIDE) - 0.5f;
    const float seam = int_min(in_x, in_y) < 1 ? 1.0f : 0.0f;
    const vec2s from_rivet = {{(float)(in_x - RIVET), (float)(in_y - RIVET)}};
    const float rivet = glm_clamp_zo(3.0f - glms_vec2_norm(from_rivet));
    const float grime = fields->broad[1][y * SIZE + x];
    return (Texel){1.0f + 0.22f * plate + 0.2f * grime - 0.65f * seam - 0.2f * rivet,
                   1.0f + 0.3f * plate - 0.3f * grime, 0.6f * rivet - 0.6f * seam};
}

static Texel paint(const Fields *fields, Pattern pattern, int x, int y) {
    const int at = y * SIZE + x;
    const float broad = fields->broad[0][at];
    const float other = fields->broad[1][at];
    const float fine = fields->fine[at];
    const float grit = fields->grit[at];
    switch (pattern) {
    case PATTERN_CONCRETE: {
        const float pore = glm_smoothstep(0.62f, 0.8f, grit + 0.3f * fine);
        return (Texel){1.0f + 0.3f * broad + 0.13f * fine + 0.1f * grit - 0.3f * pore,
                       1.0f + 0.45f * other + 0.15f * fine + pore, 0.05f * fine - 0.05f * pore};
    }
    case PATTERN_WOOD:
        return wood(fields, x, y);
    case PATTERN_GRASS:
        return (Texel){1.0f + 0.16f * broad + 0.35f * fine + 0.75f * grit, 1.0f, 0.3f * grit};
    case PATTERN_FELT:
        return (Texel){1.0f + 0.05f * broad + 0.1f * fine + 0.2f * grit, 1.0f, 0.12f * grit};
    case PATTERN_WORN: {
        const float scuff = glm_smoothstep(0.25f, 0.6f, other + 0.5f * fine);
        return (Texel){1.0f + 0.14f * broad - 0.14f * scuff,
                       0.95f + 0.25f * broad + 0.35f * scuff + 0.15f * fields->streaks[at],
                       0.02f * fine};
    }
    case PATTERN_PANELS:
        return panels(fields, x, y);
    case PATTERN_LAND:
        return (Texel){1.0f + 0.55f * broad + 0.45f * fine + 0.25f * grit, 1.0f, 1.2f * fine};
    case PATTERN_WATER:
        return (Texel){1.0f, 1.0f + 0.5f * other, 0.3f * fine};
    default:
        return (Texel){1.0f, 1.0f, 0.0f};
    }
}

static uint8_t to_byte(float value) {
    return (uint8_t)int_clamp((int)(value * 127.5f + 0.5f), 0, UINT8_MAX);
}

/* A line of texels, and the height of the first again after the last. */
typedef struct TexelLine {
    float color[SIZE], roughness[SIZE], height[SIZE + 1];
} TexelLine;

static void paint_line(TexelLine *line, const Fields *fields, Pattern pattern, int y) {
    for (int x = 0; x < SIZE; x++) {
        const Texel texel = paint(fields, pattern, x, y);
        line->color[x] = texel.color;
        line->roughness[x] = texel.roughness;
        line->height[x] = texel.height;
    }
    line->height[SIZE] = line->height[0];
}

static void paint_layer(uint8_t *restrict texels, const Fields *fields, Pattern pattern) {
    TexelLine line, next;
    paint_line(&next, fields, pattern, 0);
    for (int y = 0; y < SIZE; y++) {
        line = next;
        paint_line(&next, fields, pattern, (y + 1) % SIZE);
        uint8_t *bytes = texels + 4 * SIZE * y;
        for (int x = 0; x < SIZE; x++) {
            bytes[4 * x] = to_byte(line.color[x]);
            bytes[4 * x + 1] = to_byte(line.roughness[x]);
            bytes[4 * x + 2] = to_byte(1.004f + line.height[x + 1] - line.height[x]);
            bytes[4 * x + 3] = to_byte(1.004f + next.height[x] - line.height[x]);
        }
    }
}

void patterns_paint(uint8_t *texels) {
    Arena scratch = {0};
    Fields *fields = ARENA_NEW(&scratch, Fields);
    for (int i = 0; i < BROAD_FIELDS; i++) {
        add_fractal(fields->broad[i], (uint32_t)i, 4, 4, 7);
    }
    add_fractal(fields->fine, 4, 32, 32, 3);
    add_fractal(fields->grit, 5, 256, 256, 2);
    add_fractal(fields->streaks, 6, 4, 128, 3);
    add_fractal(fields->swell, 7, 2, 8, 3);

    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        paint_layer(texels + 4 * AREA * pattern, fields, (Pattern)pattern);
    }
    uint8_t *noise = texels + 4 * AREA * PATTERN_NOISE_LAYER;
    for (int at = 0; at < AREA; at++) {
        for (int i = 0; i < BROAD_FIELDS; i++) {
            noise[BROAD_FIELDS * at + i] = to_byte(1.0f + fields->broad[i][at]);
        }
    }
    arena_free(&scratch);
}
