#include "discharge/rods.h"

#define LEAST_TIP_GAP 0.002f
#define MOST_BEND 0.3f

enum { GAP_SAMPLES = 32 };

/* The usual fit for a uniform field, in kilovolts for a gap in centimetres. */
float breakdown_voltage(float gap) {
    const float centimetres = 100.0f * gap;
    return 1000.0f * (24.22f * centimetres + 6.08f * sqrtf(centimetres));
}

vec3s rods_axis(const Rods *rods, int rod, float share) {
    const float side = rod_side(rod);
    const float lean = 0.5f * rods->spread;
    /* Limited here, as the gap and the spread may have shrunk since the rod was bent. */
    const float bend = fmaxf(side * rods->bends[rod].x, 0.5f * (LEAST_TIP_GAP - rods->gap) - lean);
    /* The curve of a cantilever under a load at its end. */
    const float give = share * share * (3.0f - share) / 2.0f;
    const float out = 0.5f * rods->gap + ROD_RADIUS + lean * share + bend * give;
    return glms_vec3_add(rods->throat,
                         V3(side * out, ROD_HEIGHT * share, rods->bends[rod].z * give));
}

vec3s rods_face(const Rods *rods, int rod, float share) {
    const vec3s axis = rods_axis(rods, rod, share);
    const vec3s across = glms_vec3_sub(rods_axis(rods, ROD_RIGHT - rod, share), axis);
    return vec3_along(axis, glms_vec3_normalize(across), ROD_RADIUS);
}

Gap rods_narrowest(const Rods *rods) {
    Gap narrowest = {0.0f, INFINITY};
    for (int i = 0; i <= GAP_SAMPLES; i++) {
        const float share = (float)i / GAP_SAMPLES;
        const float width = glms_vec3_distance(rods_axis(rods, ROD_LEFT, share),
                                               rods_axis(rods, ROD_RIGHT, share)) -
                            2.0f * ROD_RADIUS;
        if (width < narrowest.width) {
            narrowest = (Gap){share, width};
        }
    }
    return narrowest;
}

void rods_bend(Rods *rods, int rod, vec3s goal) {
    rods->bends[rod] = VEC3_ZERO;
    const vec3s pull = glms_vec3_sub(goal, rods_axis(rods, rod, 1.0f));
    rods->bends[rod] = vec3_limit(vec3_level(pull), MOST_BEND);
}
