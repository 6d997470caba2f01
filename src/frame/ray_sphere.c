#include "frame/ray_sphere.h"

void ray_sphere_init(RaySphere *rays) {
    rays->row_starts[0] = 0;
    for (int row = 0; row < RAY_ROWS; row++) {
        const float polar = RAY_SPACING * ((float)row + 0.5f);
        const int fours = (int)(0.5f * RAY_ROWS * sinf(polar) + 0.5f);
        for (int i = 0; i < 4 * fours; i++) {
            const float azimuth = TAU * (float)i / (float)(4 * fours);
            rays->x[rays->row_starts[row] + i / 4].raw[i % 4] = sinf(polar) * cosf(azimuth);
            rays->z[rays->row_starts[row] + i / 4].raw[i % 4] = sinf(polar) * sinf(azimuth);
        }
        rays->row_y[row] = cosf(polar);
        rays->row_starts[row + 1] = rays->row_starts[row] + fours;
    }
}

/* Within 0.0001, for x from 0 to 1: Abramowitz and Stegun, 4.4.45. A frame needs thousands. */
static float quick_acos(float x) {
    return sqrtf(glm_max(1.0f - x, 0.0f)) *
           (1.5707288f + x * (-0.2121144f + x * (0.0742610f - 0.0187293f * x)));
}

Bearing bearing_of(vec3s unit_direction) {
    const float x = unit_direction.x, y = unit_direction.y, z = unit_direction.z;
    const float ring = sqrtf(x * x + z * z) + FLT_EPSILON;
    const float polar = GLM_PI_2f - copysignf(GLM_PI_2f - quick_acos(fabsf(y)), y);
    const float azimuth = GLM_PI_2f - copysignf(GLM_PI_2f - quick_acos(fabsf(x) / ring), x);
    return (Bearing){.direction = unit_direction,
                     .row = polar * (1.0f / RAY_SPACING),
                     .turn = 1.5f - copysignf(0.5f - azimuth * (1.0f / TAU), z),
                     .ring = ring};
}

static int fours_in(const RaySphere *rays, int row) {
    return rays->row_starts[row + 1] - rays->row_starts[row];
}

int ray_nearest(const RaySphere *rays, const Bearing *bearing) {
    const int row = int_min((int)bearing->row, RAY_ROWS - 1);
    const int count = 4 * fours_in(rays, row);
    return 4 * rays->row_starts[row] + (int)(bearing->turn * (float)count + 0.5f) % count;
}

vec3s ray_direction(const RaySphere *rays, int row, int ray) {
    return V3(rays->x[ray / 4].raw[ray % 4], rays->row_y[row], rays->z[ray / 4].raw[ray % 4]);
}

/* The rows, and the turns along them, that hold the rays within an angle of a direction. */
typedef struct RayWindow {
    int first_row, last_row;
    float from, to;
} RayWindow;

static inline RayWindow window_about(const Bearing *centre, float angle) {
    const float reach = glm_min(angle, GLM_PIf), rows = reach * (1.0f / RAY_SPACING);
    const float sine = reach / centre->ring;
    /* The cubic is the arc sine, or a little more. */
    const float half = sine < 1.0f ? sine * (1.0f + 0.571f * sine * sine) * (1.0f / TAU) : 0.5f;
    return (RayWindow){.first_row = int_max((int)(centre->row - rows + 0.5f), 0),
                       .last_row = int_min((int)(centre->row + rows - 0.5f), RAY_ROWS - 1),
                       .from = centre->turn - half,
                       .to = centre->turn + half};
}

/* `index` is less than three times `count`. */
static inline int wrapped(int index, int count) {
    const int once = index >= count ? index - count : index;
    return once >= count ? once - count : once;
}

/* exp(-x), as (1 - x/64)^64. It is zero from 32 on, for the tail would be slow, denormal numbers.
 */
static inline vec4s bell(vec4s x) {
    const vec4s base = glms_vec4_muladds(x, -1.0f / 64.0f, glms_vec4_one());
    vec4s y = glms_vec4_minv(base, glms_vec4_scale(glms_vec4_subs(base, 0.5f), 1e9f));
    y = glms_vec4_maxv(y, glms_vec4_zero());
    y = glms_vec4_mul(y, y);
    y = glms_vec4_mul(y, y);
    y = glms_vec4_mul(y, y);
    y = glms_vec4_mul(y, y);
    y = glms_vec4_mul(y, y);
    return glms_vec4_mul(y, y);
}

void ray_field_add(RayField *field, const RaySphere *rays, const Splat *splat) {
    if (!(splat->level > RAY_FAINTEST)) {
        return;
    }
    const float across = 1.0f / glm_pow2(splat->radius);
    const float along = 1.0f / glm_pow2(splat->length) - across;
    const vec3s centre = splat->centre.direction, axis = splat->along;
    const float opacity = splat->opacity;
    const vec4s level = glms_vec4_broadcast(splat->level);
    const RayWindow window = window_about(
        &splat->centre, sqrtf(logf(splat->level * (1.0f / RAY_FAINTEST))) * splat->length);
    for (int row = window.first_row; row <= window.last_row; row++) {
        const int fours = fours_in(rays, row);
        const int first = ((int)(window.from * (float)(4 * fours)) + 1) / 4;
        const int count = int_min((int)(window.to * (float)fours) - first + 1, fours);
        const float y = rays->row_y[row] - centre.y;
        for (int i = 0; i < count; i++) {
            const int four = rays->row_starts[row] + wrapped(first + i, fours);
            const vec4s x = glms_vec4_subs(rays->x[four], centre.x);
            const vec4s z = glms_vec4_subs(rays->z[four], centre.z);
            const vec4s off2 = glms_vec4_adds(glms_vec4_muladd(x, x, glms_vec4_mul(z, z)), y * y);
            const vec4s on = glms_vec4_adds(
                glms_vec4_muladds(x, axis.x, glms_vec4_scale(z, axis.z)), y * axis.y);
            const vec4s fall =
                glms_vec4_muladds(glms_vec4_mul(on, on), along, glms_vec4_scale(off2, across));
            vec4s *value = &field->fours[four];
            *value =
                glms_vec4_muladd(bell(fall), glms_vec4_muladds(*value, -opacity, level), *value);
        }
    }
}

float ray_field_most(const RayField *field, const RaySphere *rays, const Bearing *centre,
                     float angle) {
    const RayWindow window = window_about(centre, angle);
    float most = 0.0f;
    for (int row = window.first_row; row <= window.last_row; row++) {
        const int count = 4 * fours_in(rays, row);
        const int first = (int)(window.from * (float)count) + 1;
        const int last = int_min((int)(window.to * (float)count), first + count - 1);
        for (int i = first; i <= last; i++) {
            const unsigned ray = (unsigned)(4 * rays->row_starts[row] + wrapped(i, count));
            most = glm_max(most, field->fours[ray / 4].raw[ray % 4]);
        }
    }
    return most;
}
