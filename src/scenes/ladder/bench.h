/* Where everything is on the bench: what its props and its lettering agree on. */
#pragma once

#include "discharge/rods.h"
#include "scenes/shared/hall.h"

enum { METER_TICKS = 20, METER_NUMBER_EVERY = 10 };
enum { SCALE_LOW = 24, SCALE_HIGH = 44 }; /* in steps */

#define BENCH_TOP 0.86f
#define UNDERSHELF_TOP 0.2525f
#define BENCH_Z (-1.38f)
#define THROAT_HEIGHT (BENCH_TOP + 0.39f)
#define MOST_KILOVOLTS 100.0f
#define SCALE_STEP 0.05f
#define WHEEL_SWEEP 4.7f /* radians, from no voltage to the most */
#define WHEEL_RADIUS 0.062f
#define METER_SWEEP 1.9f
#define NEEDLE 0.062f

typedef struct Block {
    vec3s centre, size;
} Block;

static const Block tank = {{{0.0f, BENCH_TOP + 0.105f, BENCH_Z}}, {{0.42f, 0.19f, 0.25f}}};
static const Block variac = {{{0.5f, BENCH_TOP + 0.135f, BENCH_Z + 0.1f}}, {{0.25f, 0.25f, 0.2f}}};
static const Block screen = {{{0.0f, BENCH_TOP + 0.74f, BENCH_Z - 0.33f}}, {{0.92f, 1.48f, 0.02f}}};
extern const Material paper;

/* A point on a block's front, from the middle of that face. */
static inline vec3s on_front(const Block *block, float x, float y, float proud) {
    return glms_vec3_add(block->centre, V3(x, y, 0.5f * block->size.z + proud));
}

/* From `centre`, clockwise from straight up as seen from the front. */
static inline vec3s on_dial(vec3s centre, float angle, float radius) {
    return glms_vec3_add(centre, V3(radius * sinf(angle), radius * cosf(angle), 0.0f));
}

static inline vec3s terminal(int rod) {
    return V3(0.12f * rod_side(rod), THROAT_HEIGHT - 0.055f, BENCH_Z);
}

static inline vec3s needle_pivot(int meter, float proud) {
    return on_front(&tank, 0.115f * rod_side(meter), -0.022f, proud);
}

static inline vec3s wheel_hub(float proud) {
    return on_front(&variac, 0.0f, 0.005f, proud);
}

static inline float wheel_angle(float kilovolts) {
    return WHEEL_SWEEP * (kilovolts / MOST_KILOVOLTS - 0.5f);
}

/* A point on the screen's scale, at a height above the floor. */
static inline vec3s on_scale(float x, float height) {
    return on_front(&screen, x, height - screen.centre.y, 0.001f);
}

/* All that is fixed, with its lamp. */
BodyId bench_build(Stage *stage);
