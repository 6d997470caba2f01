/* Where the balls start: the full rack, one ball, and the set shots. */
#include "scenes/spin/pool/pool.h"

#define SINGLE_SPOT (HEAD_SPOT - 0.35f)
#define RACK_GAP 0.0002f /* between two racked balls on average, m */
#define WALL_PITCH 0.062f

/* In the first two the 1 is straight into a pocket, so a ball with no spin stops where it was. */
static const SetShot set_shots[] = {
    [RACK_DRAW] = {"DRAW", "Pot the 1, and bring the white back into the ring. Strike it low.",
                   .white = {{-0.0047f, TABLE_Z + 0.4906f}}, .ball = {{0.2f, TABLE_Z + 0.2897f}},
                   .ring = {{-0.17f, TABLE_Z + 0.655f}}, .radius = 0.17f},
    [RACK_FOLLOW] = {"FOLLOW", "Pot the 1, and send the white on into the ring. Strike it high.",
                     .white = {{0.2347f, TABLE_Z + 0.43f}}, .ball = {{0.1347f, TABLE_Z + 0.23f}},
                     .ring = {{-0.18f, TABLE_Z - 0.4f}}, .radius = 0.22f},
    [RACK_SIDE] = {"SIDE",
                   "Go through the gap, and hit the 8 off the far cushion. Strike it right.",
                   .white = {{0.0f, HEAD_SPOT}}, .ball = {{0.33f, TABLE_Z - 0.3f}}},
};

Rack pool_rack_kind(const Spin *spin) {
    return (Rack)setting_int(&spin->stage->settings, SPIN_RACK);
}

const SetShot *pool_set_shot(const Spin *spin) {
    return pool_rack_kind(spin) >= RACK_DRAW ? &set_shots[pool_rack_kind(spin)] : NULL;
}

vec3s pool_rack_white(const Spin *spin) {
    const SetShot *shot = pool_set_shot(spin);
    return shot != NULL ? V3(shot->white.x, TABLE_Y, shot->white.y) : V3(0, TABLE_Y, HEAD_SPOT);
}

/* Solids and stripes alternate, with the eight in the middle. No real rack is perfect. */
static void fill_triangle(vec3s spots[OBJECT_BALLS], float radius, Random *random) {
    static const int order[OBJECT_BALLS] = {1, 9, 2, 10, 8, 3, 11, 7, 14, 4, 5, 13, 15, 6, 12};
    const float pitch = 2.0f * radius + RACK_GAP;
    for (int i = 0, row = 0; i < OBJECT_BALLS; i++) {
        row += i == (row + 1) * (row + 2) / 2;
        const int place = i - row * (row + 1) / 2;
        const vec3s slack = random_in_box(random, V3(-1, 0, -1), V3(1, 0, 1));
        const vec3s ideal = V3(pitch * ((float)place - 0.5f * (float)row), TABLE_Y,
                               FOOT_SPOT - 0.8660254f * pitch * (float)row);
        spots[order[i] - 1] = vec3_along(ideal, slack, 0.35f * RACK_GAP);
    }
}

unsigned pool_rack_spots(const Spin *spin, Random *random, vec3s spots[OBJECT_BALLS]) {
    const Rack kind = pool_rack_kind(spin);
    const SetShot *shot = pool_set_shot(spin);
    if (kind == RACK_FULL) {
        fill_triangle(spots, spin->spec.radius, random);
        return ALL_BALLS;
    }
    const vec3s ball =
        shot != NULL ? V3(shot->ball.x, TABLE_Y, shot->ball.y) : V3(0, TABLE_Y, SINGLE_SPOT);
    if (kind != RACK_SIDE) {
        spots[0] = ball;
        return 1U << 1;
    }
    /* The rest make a wall across the table, with a gap where the eight would be. */
    for (int i = 0; i < OBJECT_BALLS; i++) {
        const float x = WALL_PITCH * (float)(i + 1 - EIGHT);
        spots[i] = i + 1 == EIGHT ? ball : V3(x + copysignf(0.028f, x), TABLE_Y, TABLE_Z + 0.12f);
    }
    return ALL_BALLS;
}

bool pool_set_shot_is_made(const SetShot *shot, const PoolStroke *stroke, vec3s white) {
    if (shot->radius == 0.0f) {
        return stroke->first_hit == EIGHT && !stroke->scratch;
    }
    return stroke->potted != 0 && !stroke->scratch &&
           glms_vec2_distance(V2(white.x, white.z), shot->ring) < shot->radius;
}

/* Its index in ObjectBalls.ids, or -1. */
static int index_of(const Pool *pool, BodyId id) {
    const int index = world_info(pool->spin->stage->world, id)->tag - 1;
    return index >= 0 && index < OBJECT_BALLS && pool->balls.ids[index] == id ? index : -1;
}

void pool_placed(void *state, BodyId id) {
    const float in_rack = 0.001f; /* m */
    Pool *pool = state;
    const int index = index_of(pool, id);
    pool->balls.tight &=
        index < 0 ||
        glms_vec3_distance(world_position(pool->spin->stage->world, id),
                           balls_resting_on(pool->spin, pool->before.spots[index])) < in_rack;
}

bool pool_lose(void *state, BodyId id) {
    Pool *pool = state;
    const int index = index_of(pool, id);
    if (index >= 0) {
        body_discard(pool->spin->stage->world, &pool->balls.ids[index]);
        pool->balls.tight = false;
    }
    return index >= 0;
}
