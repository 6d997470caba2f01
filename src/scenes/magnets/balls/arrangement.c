#include <string.h>

#include "scenes/magnets/balls/balls.h"

#define FULL_SIZE 0.02f     /* balls of this radius or more use the whole table */
#define SMALL_CENTRE 0.2f   /* and smaller ones gather about a point this far toward the player */
#define CHAIN_BEND 0.17f    /* radians from link to link, at most */
#define PENDULUM_DROP 0.36f /* m, at most */
#define PENDULUM_SWING 0.3f /* radians */
#define STRAY_RADII 8.5f
#define STRAY_SPEED 0.7f /* m/s */

enum { CHAIN = 10, PENDULUM = 7, SMALL_RING = 6, TOWER_RING = 10, TOWER_COURSE = 5 };

static const vec2s strays[] = {{{-0.3f, 0.35f}},  {{0.64f, -0.06f}},  {{0.12f, -0.09f}},
                               {{-0.70f, 0.37f}}, {{-0.33f, -0.06f}}, {{0.71f, 0.37f}}};
static const vec2s steel[STEEL_BALLS] = {
    {{0.10f, 0.36f}}, {{0.19f, 0.385f}}, {{0.15f, 0.3f}}, {{-0.71f, -0.04f}}, {{0.73f, 0.1f}}};
static const vec2s wood[WOOD_BALLS] = {
    {{-0.48f, 0.15f}}, {{-0.09f, 0.33f}}, {{0.6f, 0.39f}}, {{0.34f, -0.09f}}};
static const vec2s towers[] = {
    {{-0.52f, -0.24f}}, {{0.27f, -0.28f}}, {{-0.25f, -0.28f}}, {{0.01f, -0.28f}}};

typedef struct Setter {
    Arrangement *out;
    float radius;
    int left; /* magnets still to place */
} Setter;

float arrangement_scale(float radius) {
    return fminf(radius / FULL_SIZE, 1.0f);
}

vec3s arrangement_point(vec2s place, float radius) {
    const float scale = arrangement_scale(radius);
    return ON_TABLE(place.x * scale, radius, glm_lerp(SMALL_CENTRE, place.y, scale));
}

static void begin(Arrangement *out) {
    out->count = 0;
    for (int i = 0; i < TARGET_COUNT; i++) {
        out->targets[i] = -1;
    }
}

static Placing *put(Arrangement *out, BallKind kind, vec3s position, vec3s north) {
    Placing *ball = &out->balls[out->count++];
    *ball = (Placing){.kind = kind, .pose = {position, quat_between(VEC3_UP, north)}};
    return ball;
}

/* Takes as many as `wanted` of the magnets that are left. */
static int take(Setter *setter, int wanted) {
    const int taken = int_min(wanted, setter->left);
    setter->left -= taken;
    return taken;
}

/* Makes the last ball a target. */
static void mark(Arrangement *out, MagnetsTarget target) {
    out->targets[target] = out->count - 1;
}

static vec3s level_direction(float angle) {
    return V3(cosf(angle), 0.0f, sinf(angle));
}

static void put_chain(Setter *setter) {
    const int count = take(setter, CHAIN);
    const float diameter = 2.0f * setter->radius;
    vec3s position = arrangement_point(V2(0.02f, 0.14f), setter->radius);
    position.x -= 0.45f * diameter * (float)count;
    for (int i = 0; i < count; i++) {
        const float heading = CHAIN_BEND * (0.5f * (float)(count - 1) - (float)i) * 0.5f;
        put(setter->out, BALL_MAGNET, position, level_direction(heading));
        position = vec3_along(position, level_direction(heading - 0.25f * CHAIN_BEND), diameter);
        if (i == 0) {
            mark(setter->out, TARGET_MAGNET);
        }
        if (i == (count - 1) / 2) {
            mark(setter->out, TARGET_CHAIN_MIDDLE);
        }
    }
    mark(setter->out, TARGET_CHAIN_END);
}

/* Places what it can of a ring of `size`. A `course` above the first nests in the one below. */
static void put_ring(Setter *setter, vec2s place, int size, int course) {
    const float step = TAU / (float)size;
    const float radius = setter->radius / sinf(0.5f * step);
    const float stagger = 2.0f * radius * sinf(0.25f * step);
    const float rise = sqrtf(4.0f * setter->radius * setter->radius - stagger * stagger);
    const vec3s centre =
        vec3_along(arrangement_point(place, setter->radius), VEC3_UP, rise * (float)course);
    const int count = take(setter, size);
    for (int i = 0; i < count; i++) {
        /* The last ball of the first course is the nearest to the player. */
        const float angle = GLM_PI_2f + step * ((float)(i + 1) + 0.5f * (float)course);
        put(setter->out, BALL_MAGNET, vec3_along(centre, level_direction(angle), radius),
            level_direction(angle + GLM_PI_2f));
    }
}

/* It starts at the end of its swing. */
static void put_pendulum(Setter *setter) {
    const float diameter = 2.0f * setter->radius;
    const int count = take(setter, int_min(PENDULUM, (int)(PENDULUM_DROP / diameter)));
    vec3s position = vec3_along(TABLE_HOOK, VEC3_UP, -setter->radius);
    for (int i = 0; i <= count && count > 0; i++) {
        const float angle = PENDULUM_SWING * fminf((float)i / 3.0f, 1.0f);
        const vec3s down = V3(sinf(angle), -cosf(angle), 0.0f);
        position = vec3_along(position, down, i == 0 ? 0.0f : diameter);
        put(setter->out, i == 0 ? BALL_ANCHOR : BALL_MAGNET, position, down);
        mark(setter->out, TARGET_PENDULUM);
    }
}

/* The first slides in along the chain's axis, so that something snaps in the first second. */
static void put_strays(Setter *setter, Random *random) {
    Arrangement *out = setter->out;
    if (take(setter, 1) == 1) {
        const Pose end = out->balls[out->targets[TARGET_CHAIN_END]].pose;
        const vec3s north = glms_quat_rotatev(end.orientation, VEC3_UP);
        Placing *ball = put(out, BALL_MAGNET,
                            vec3_along(end.position, north, STRAY_RADII * setter->radius), north);
        ball->velocity =
            glms_vec3_scale(north, -STRAY_SPEED * sqrtf(arrangement_scale(setter->radius)));
    }
    const int count = take(setter, COUNT(strays));
    for (int i = 0; i < count; i++) {
        put(out, BALL_MAGNET, arrangement_point(strays[i], setter->radius),
            random_direction(random));
        if (i == 0) {
            mark(out, TARGET_OTHER_MAGNET);
        }
    }
}

/* Each tower gets TOWER_COURSE rings before the next is begun; then all grow together. */
static void put_towers(Setter *setter) {
    const int rings = (setter->left + TOWER_RING - 1) / TOWER_RING;
    const int height = int_max(TOWER_COURSE, (rings + COUNT(towers) - 1) / COUNT(towers));
    for (int ring = 0; ring < rings; ring++) {
        put_ring(setter, towers[ring / height], TOWER_RING, ring % height);
        if (ring < height) {
            mark(setter->out, TARGET_TOWER);
        }
    }
}

void arrange_table(Arrangement *out, int count, float radius, Random *random) {
    Setter setter = {.out = out, .radius = radius, .left = count};
    begin(out);
    put_chain(&setter);
    if (setter.left > 0) {
        put_ring(&setter, V2(-0.48f, 0.15f), TABLE_RING, 0);
        mark(out, TARGET_RING);
    }
    put_pendulum(&setter);
    put_strays(&setter, random);
    put_ring(&setter, V2(0.47f, 0.27f), SMALL_RING, 0);
    put_towers(&setter);
    for (int i = 0; i < STEEL_BALLS; i++) {
        put(out, BALL_STEEL, arrangement_point(steel[i], radius), VEC3_UP);
    }
    out->targets[TARGET_STEEL] = out->count - STEEL_BALLS;
    for (int i = 0; i < WOOD_BALLS; i++) {
        put(out, BALL_WOOD, arrangement_point(wood[i], radius), random_direction(random));
    }
    mark(out, TARGET_WOOD);
}

void arrange_cannon(Arrangement *out, float radius) {
    out->count -= WOOD_BALLS;
    memmove(&out->balls[out->count + CANNON_BALLS], &out->balls[out->count],
            WOOD_BALLS * sizeof(Placing));
    out->targets[TARGET_SHOT] = out->count;
    for (int i = 0; i < CANNON_BALLS; i++) {
        put(out, i == 1 ? BALL_DRIVER : BALL_SHOT,
            vec3_along(gauss_origin(radius), VEC3_AHEAD, 2.0f * radius * (float)(i - 1)),
            VEC3_AHEAD);
    }
    out->count += WOOD_BALLS;
    mark(out, TARGET_WOOD);
}

void arrange_pair(Arrangement *out, BallKind kind, vec3s left, float distance) {
    begin(out);
    put(out, kind, left, VEC3_RIGHT);
    mark(out, TARGET_MAGNET);
    put(out, kind, vec3_along(left, VEC3_RIGHT, distance), VEC3_RIGHT);
    mark(out, TARGET_OTHER_MAGNET);
}

void arrange_one(Arrangement *out, vec3s position) {
    begin(out);
    put(out, BALL_MAGNET, position, VEC3_UP);
    mark(out, TARGET_MAGNET);
}
