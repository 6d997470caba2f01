/* The flash limiter's rays, against a plain sum over all of them. */
#include "frame/ray_sphere.h"
#include "math/random.h"
#include "support/check.h"

static RaySphere rays;
static RayField field, point;

TEST(a_splat_reaches_every_ray_under_it_in_any_direction) {
    static const vec3s awkward[] = {{{0, 1, 0}}, {{0, -1, 0}}, {{1, 0, 0}}, {{-1, 0, 0}}};
    ray_sphere_init(&rays);
    Random random = random_seeded(1);
    for (int trial = 0; trial < 40; trial++) {
        const vec3s centre = trial < COUNT(awkward) ? awkward[trial] : random_direction(&random);
        const float radius = random_range(&random, 0.03f, 0.6f);
        const Bearing bearing = bearing_of(centre);
        field = (RayField){0};
        ray_field_add(&field, &rays,
                      &(Splat){&bearing, .radius = radius, .length = radius, .level = 1.0f});
        point = (RayField){0};
        ray_field_add_point(&point, &rays, &bearing, 1.0f);
        assert_near(ray_field_peak(&point, &rays), 1.0, 0.0);
        float worst = 0.0f, most = 0.0f;
        for (int row = 0; row < RAY_ROWS; row++) {
            for (int ray = 4 * rays.row_starts[row]; ray < 4 * rays.row_starts[row + 1]; ray++) {
                const float off = glms_vec3_distance(ray_direction(&rays, row, ray), centre);
                const float value = field.fours[ray / 4].raw[ray % 4];
                worst = fmaxf(worst, fabsf(value - expf(-glm_pow2(off / radius))));
                most = fmaxf(most, value);
                assert_true(point.fours[ray / 4].raw[ray % 4] == 0.0f || off < 0.8f * RAY_SPACING);
            }
        }
        assert_near(worst, 0.0, 0.01);
        assert_near(ray_field_most(&field, &rays, &bearing, 0.8f * RAY_SPACING), most, 0.0);
        assert_near(ray_field_peak(&field, &rays), most, 0.0);
    }
}

TEST(the_most_within_an_angle_is_of_every_ray_there_and_of_none_far_beyond) {
    ray_sphere_init(&rays);
    Random random = random_seeded(2);
    for (int trial = 0; trial < 2000; trial++) {
        const int row = random_below(&random, RAY_ROWS), start = 4 * rays.row_starts[row];
        /* Often at the seam, where a row ends and begins. */
        const int length = 4 * rays.row_starts[row + 1] - start;
        const int ray = start + (trial % 2 == 0 ? random_below(&random, length)
                                                : (length - 1 + random_below(&random, 2)) % length);
        const vec3s lit = ray_direction(&rays, row, ray);
        const Bearing near = bearing_of(vec3_along(lit, random_direction(&random), 0.1f));
        const float angle = random_range(&random, 0.02f, 0.1f);
        field = (RayField){0};
        field.fours[ray / 4].raw[ray % 4] = 5.0f;
        const float most = ray_field_most(&field, &rays, &near, angle);
        const float off = vec3_angle_between(lit, near.direction);
        assert_true(off > angle - 0.001f || most == 5.0f);
        assert_true(off < 2.0f * angle || fabsf(lit.y) > 0.9f || most == 0.0f);
    }
}

TEST(a_field_fades_from_its_ceiling_to_nothing) {
    ray_sphere_init(&rays);
    const Bearing bearing = bearing_of(V3(1, 2, 3));
    field = (RayField){0};
    ray_field_add(&field, &rays, &(Splat){&bearing, .radius = 0.2f, .length = 0.2f, .level = 9.0f});
    ray_field_fade(&field, &rays, 4.0f, 0.5f);
    assert_near(ray_field_peak(&field, &rays), 2.0, 0.0);
    ray_field_fade(&field, &rays, 4.0f, 1e-5f);
    assert_memory_equal(&field, &(RayField){0}, sizeof field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_splat_reaches_every_ray_under_it_in_any_direction),
        cmocka_unit_test(the_most_within_an_angle_is_of_every_ray_there_and_of_none_far_beyond),
        cmocka_unit_test(a_field_fades_from_its_ceiling_to_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
