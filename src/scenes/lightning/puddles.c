/* The rain where it lands on the hilltop: puddles with their rings, and splashes in the grass. */
#include "scenes/lightning/lightning.h"

enum { RINGS_PER_METRE = 9, RING_SIDES = 10, SPLASHES = 110, SHORE_POINTS = 48, SEED = 29 };

#define WATER_LIFT 0.006f /* m */
#define RING_SECONDS 0.55
#define SPLASH_SECONDS 0.2
#define SEEN_WITHIN 6.0f /* m; from farther off, a ring is less than a pixel deep */

typedef struct Puddle {
    vec3s centre;
    float radius;
} Puddle;

static const Puddle puddles[] = {
    {{{0.9f, 0.0f, -3.7f}}, 0.85f}, {{{-2.6f, 0.0f, -1.6f}}, 0.6f}, {{{2.7f, 0.0f, -3.3f}}, 0.4f},
    {{{-0.9f, 0.0f, -5.3f}}, 0.6f}, {{{1.5f, 0.0f, -0.6f}}, 0.55f}, {{{4.9f, 0.0f, -1.8f}}, 0.9f},
    {{{-3.8f, 0.0f, 1.2f}}, 1.0f},  {{{2.2f, 0.0f, 4.5f}}, 1.1f},   {{{-2.6f, 0.0f, 7.5f}}, 0.8f},
    {{{1.6f, 0.0f, 11.0f}}, 0.9f},
};

/* A ragged disc, whose edge is `margin` beyond the water's. */
static void add_patch(MeshPen *pen, const Puddle *puddle, float margin, float height) {
    vec3s corners[3] = {vec3_along(puddle->centre, VEC3_UP, height)};
    for (int i = 0; i <= SHORE_POINTS; i++) {
        const float angle = TAU * (float)(i % SHORE_POINTS) / SHORE_POINTS;
        const vec3s out = V3(sinf(angle), 0.0f, cosf(angle));
        const vec3s at = glms_vec3_add(puddle->centre, out);
        const float shore = puddle->radius * (0.9f + 0.6f * noise2_fractal(SEED, at.x, at.z, 3)) +
                            margin * (1.0f + noise2(SEED, 4.0f * at.x, 4.0f * at.z));
        corners[1] = corners[2];
        corners[2] = vec3_along(corners[0], out, shore);
        if (i > 0) {
            mesh_polygon(pen, corners, COUNT(corners));
        }
    }
}

void puddles_build(MeshPen pen) {
    pen.trim = true;
    for (int i = 0; i < COUNT(puddles); i++) {
        pen.material =
            (Material){V3(0.035f, 0.06f, 0.024f), WET_ROUGHNESS, .pattern = PATTERN_GRASS};
        add_patch(&pen, &puddles[i], 0.14f, WATER_LIFT / 3.0f);
        pen.material =
            (Material){V3(0.024f, 0.03f, 0.016f), WET_ROUGHNESS, .pattern = PATTERN_GRASS};
        add_patch(&pen, &puddles[i], 0.05f, WATER_LIFT / 1.5f);
        /* The ground is lit for eyes that are used to the dusk, so water mirrors more to match. */
        pen.material = (Material){V3(0.42f, 0.44f, 0.44f), 0.05f, .metal = 1.0f};
        add_patch(&pen, &puddles[i], 0.0f, WATER_LIFT);
    }
}

/* A place in the unit disc for one drop of a series, and its age as a share of `lifetime`. */
static vec3s drop_at(int series, double seconds, double lifetime, float *age) {
    const double turn = seconds / lifetime + (double)noise_hash(SEED, series);
    const int index = 2 * (int)fmod(turn, 1e6);
    const uint32_t seed = SEED + (uint32_t)series;
    const float angle = TAU * noise_hash(seed, index), out = sqrtf(noise_hash(seed, index + 1));
    *age = (float)(turn - floor(turn));
    return V3(out * cosf(angle), 0.0f, out * sinf(angle));
}

void puddles_draw(double seconds, vec3s color, DrawList *list) {
    const vec3s head = list->head.position;
    int series = 0;
    float age = 0.0f;
    for (const Puddle *puddle = puddles; puddle < puddles + COUNT(puddles); puddle++) {
        const float near = 1.0f - glm_smoothstep(0.6f * SEEN_WITHIN, SEEN_WITHIN,
                                                 glms_vec3_distance(puddle->centre, head));
        for (int i = 0; i < (int)(RINGS_PER_METRE * puddle->radius); i++) {
            vec3s at = vec3_along(puddle->centre, drop_at(series++, seconds, RING_SECONDS, &age),
                                  0.55f * puddle->radius);
            at.y = 2.0f * WATER_LIFT;
            if (near > 0.0f) {
                draw_ring(list, (Pose){at, quat_yaw_pitch(0.0f, GLM_PI_2f)}, 0.01f + 0.09f * age,
                          RING_SIDES,
                          (Ribbon){.color = glms_vec3_scale(color, 2.2f * near * (1.0f - age)),
                                   .radius = 0.003f});
            }
        }
    }
    for (int i = 0; i < SPLASHES; i++) {
        /* Each is too brief to be seen to follow the head. */
        const vec3s centre = V3(roundf(head.x), 0.0f, roundf(head.z));
        const vec3s at = vec3_along(centre, drop_at(series++, seconds, SPLASH_SECONDS, &age),
                                    0.7f * SEEN_WITHIN);
        const Ribbon look = {.color = glms_vec3_scale(color, 3.0f * (1.0f - age)),
                             .radius = 0.0015f};
        for (int k = 0; k < 3 && hypotf(at.x, at.z - HILLTOP_Z) < HILLTOP_RADIUS; k++) {
            const float angle = (float)i + TAU * (float)k / 3.0f;
            const vec3s fling = V3(0.05f * cosf(angle), 0.11f - 0.07f * age, 0.05f * sinf(angle));
            draw_line(list, &look, vec3_along(at, fling, 0.7f * age), vec3_along(at, fling, age));
        }
    }
}
