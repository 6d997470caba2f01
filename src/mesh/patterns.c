#include "mesh/patterns.h"

#include "core/arena.h"
#include "math/noise.h"

enum { SIZE = PATTERN_SIZE, AREA = SIZE * SIZE, BROAD_FIELDS = 4 };

/* Noise that the patterns are mixed from, each mostly between -0.5 and 0.5. */
typedef struct Fields {
    float broad[BROAD_FIELDS][AREA];
    float fine[AREA], grit[AREA], streaks[AREA], swell[AREA];
} Fields;

/* Adds one octave of value noise. It is worked a row at a time, which is ten times as fast as
 * calling noise2 for each texel, and keeps start-up short. */
static void add_octave(float *field, uint32_t seed, int columns, int rows, float strength) {
    const int cell_width = SIZE / columns;
    const int cell_height = SIZE / rows;
    float ease[SIZE];
    for (int i = 0; i < cell_width; i++) {
        ease[i] = glm_smooth((float)i / (float)cell_width);
    }
    for (int y = 0; y < SIZE; y++) {
        const int row = y / cell_height;
        const float down = glm_smooth((float)(y % cell_height) / (float)cell_height);
        float knots[SIZE + 1];
        for (int i = 0; i <= columns; i++) {
            const float above = noise_hash(seed, row * SIZE + i % columns);
            const float below = noise_hash(seed, (row + 1) % rows * SIZE + i % columns);
            knots[i] = strength * (glm_lerp(above, below, down) - 0.5f);
        }
        for (int i = 0; i < columns; i++) {
            for (int x = 0; x < cell_width; x++) {
                field[y * SIZE + i * cell_width + x] += glm_lerp(knots[i], knots[i + 1], ease[x]);
            }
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
    const float rivet = glm_clamp_zo(3.0f - hypotf((float)(in_x - RIVET), (float)(in_y - RIVET)));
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
    return (uint8_t)glm_clamp(value * 127.5f + 0.5f, 0.0f, 255.0f);
}

static void paint_layer(uint8_t *texels, const Fields *fields, Pattern pattern, float *heights) {
    for (int at = 0; at < AREA; at++) {
        const Texel texel = paint(fields, pattern, at % SIZE, at / SIZE);
        texels[4 * at] = to_byte(texel.color);
        texels[4 * at + 1] = to_byte(texel.roughness);
        heights[at] = texel.height;
    }
    for (int at = 0; at < AREA; at++) {
        const int right = at - at % SIZE + (at + 1) % SIZE;
        texels[4 * at + 2] = to_byte(1.004f + heights[right] - heights[at]);
        texels[4 * at + 3] = to_byte(1.004f + heights[(at + SIZE) % AREA] - heights[at]);
    }
}

void patterns_paint(uint8_t *texels) {
    Arena scratch = {0};
    Fields *fields = ARENA_NEW(&scratch, Fields);
    float *heights = ARENA_ARRAY(&scratch, float, AREA);
    for (int i = 0; i < BROAD_FIELDS; i++) {
        add_fractal(fields->broad[i], (uint32_t)i, 4, 4, 7);
    }
    add_fractal(fields->fine, 4, 32, 32, 3);
    add_fractal(fields->grit, 5, 256, 256, 2);
    add_fractal(fields->streaks, 6, 4, 128, 3);
    add_fractal(fields->swell, 7, 2, 8, 3);

    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        paint_layer(texels + 4 * AREA * pattern, fields, (Pattern)pattern, heights);
    }
    uint8_t *noise = texels + 4 * AREA * PATTERN_NOISE_LAYER;
    for (int i = 0; i < BROAD_FIELDS * AREA; i++) {
        noise[i] = to_byte(1.0f + fields->broad[i % BROAD_FIELDS][i / BROAD_FIELDS]);
    }
    arena_free(&scratch);
}
