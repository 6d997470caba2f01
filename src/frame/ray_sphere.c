#include "frame/ray_sphere.h"

#include <string.h>

#define FORGOTTEN 1e-4f /* a faded value below this is zero */

_Static_assert(RAY_ROWS / 2 <= 64, "the longest row's marks fit a uint64_t");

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

void bearings_complete(Bearing *bearings, int count) {
    for (Bearing *bearing = bearings; bearing < bearings + count; bearing++) {
        const vec3s unit = vec3_direction(bearing->direction, VEC3_UP);
        const float x = unit.x, y = unit.y, z = unit.z;
        const float per_ring = 1.0f / (sqrtf(x * x + z * z) + FLT_EPSILON);
        const float polar = GLM_PI_2f - copysignf(GLM_PI_2f - quick_acos(fabsf(y)), y);
        const float azimuth = GLM_PI_2f - copysignf(GLM_PI_2f - quick_acos(fabsf(x) * per_ring), x);
        bearing->direction = unit;
        bearing->row = polar * (1.0f / RAY_SPACING);
        bearing->turn = 1.5f - copysignf(0.5f - azimuth * (1.0f / TAU), z);
        bearing->per_ring = per_ring;
    }
}

Bearing bearing_of(vec3s direction) {
    Bearing bearing = {.direction = direction};
    bearings_complete(&bearing, 1);
    return bearing;
}

static int fours_in(const RaySphere *rays, int row) {
    return rays->row_starts[row + 1] - rays->row_starts[row];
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
    const float sine = reach * centre->per_ring;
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

void ray_field_add_point(RayField *field, const RaySphere *rays, const Bearing *at, float level) {
    const int row = int_min((int)at->row, RAY_ROWS - 1);
    const int count = 4 * fours_in(rays, row);
    const unsigned ray = (unsigned)wrapped((int)(at->turn * (float)count + 0.5f), count);
    field->fours[(unsigned)rays->row_starts[row] + ray / 4].raw[ray % 4] += level;
    field->marks[row] |= UINT64_C(1) << (ray / 4);
}

void ray_field_add(RayField *field, const RaySphere *rays, const Splat *splat) {
    if (!(splat->level > RAY_FAINTEST)) {
        return;
    }
    const float across = 1.0f / glm_pow2(splat->radius);
    const float along = 1.0f / glm_pow2(splat->length) - across;
    const vec3s centre = splat->centre->direction, axis = splat->along;
    const float opacity = splat->opacity;
    const vec4s level = glms_vec4_broadcast(splat->level);
    const float reach2 = logf(splat->level * (1.0f / RAY_FAINTEST)); /* in radii */
    const RayWindow window = window_about(splat->centre, sqrtf(reach2) * splat->length);
    for (int row = window.first_row; row <= window.last_row; row++) {
        const float y = rays->row_y[row] - centre.y;
        const int fours = fours_in(rays, row);
        const int first = ((int)(window.from * (float)(4 * fours)) + 1) / 4;
        const int count = int_min((int)(window.to * (float)fours) - first + 1, fours);
        const int start = rays->row_starts[row];
        uint64_t marks = 0;
        for (int i = 0; i < count; i++) {
            const int place = wrapped(first + i, fours), four = start + place;
            marks |= UINT64_C(1) << place;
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
        field->marks[row] |= marks;
    }
}

void ray_field_fade(RayField *field, const RaySphere *rays, float ceiling, float share) {
    for (int row = 0; row < RAY_ROWS; row++) {
        for (uint64_t marks = field->marks[row]; marks != 0;) {
            const int four = ray_next_four(rays, row, &marks);
            vec4s *value = &field->fours[four];
            *value = glms_vec4_scale(glms_vec4_clamp(*value, FLT_EPSILON, ceiling), share);
            if (glms_vec4_max(*value) < FORGOTTEN) {
                *value = glms_vec4_zero();
                field->marks[row] ^= UINT64_C(1) << (four - rays->row_starts[row]);
            }
        }
    }
}

float ray_field_peak(const RayField *field, const RaySphere *rays) {
    vec4s most = glms_vec4_zero();
    for (int row = 0; row < RAY_ROWS; row++) {
        for (uint64_t marks = field->marks[row]; marks != 0;) {
            most = glms_vec4_maxv(most, field->fours[ray_next_four(rays, row, &marks)]);
        }
    }
    return glms_vec4_max(most);
}

/* `most`, raised by `count` rays in a row, from ray number `first`. No value is below zero. */
static inline vec4s most_of_run(const RayField *field, int first, int count, vec4s most) {
    for (int i = 0; i < count; i += 4) {
        vec4s values;
        memcpy(&values, (const char *)field->fours + (size_t)(first + i) * sizeof(float),
               sizeof values);
        const vec4s left = glms_vec4_sub(glms_vec4_broadcast((float)(count - i)), V4(0, 1, 2, 3));
        most = glms_vec4_maxv(most, glms_vec4_minv(values, glms_vec4_scale(left, 1e9f)));
    }
    return most;
}

float ray_field_most(const RayField *field, const RaySphere *rays, const Bearing *centre,
                     float angle) {
    const RayWindow window = window_about(centre, angle);
    vec4s most = glms_vec4_zero();
    for (int row = window.first_row; row <= window.last_row; row++) {
        const int start = 4 * rays->row_starts[row], length = 4 * fours_in(rays, row);
        const int before = (int)(window.from * (float)length);
        const int count = int_min((int)(window.to * (float)length) - before, length);
        const int first = wrapped(before + 1, length);
        most = most_of_run(field, start + first, int_min(count, length - first), most);
        most = most_of_run(field, start, first + count - length, most);
    }
    return glms_vec4_max(most);
}
