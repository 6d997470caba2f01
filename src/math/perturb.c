#include "math/perturb.h"

vec3s perturb(vec3s v, float min_angle, float max_angle, Random *random) {
    const float tilt = random_range(random, min_angle, max_angle);
    const float spin = random_range(random, 0.0f, TAU);
    const vec3s tilted = glms_vec3_rotate(v, tilt, vec3_perpendicular(v));
    return glms_vec3_rotate(tilted, spin, vec3_direction(v, VEC3_UP));
}
