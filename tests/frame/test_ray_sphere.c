/* The flash limiter's rays, against a plain sum over all of them. */
#include "frame/ray_sphere.h"
#include "math/random.h"
#include "support/check.h"

static RaySphere rays;
static RayField field;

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
                      &(Splat){bearing, .radius = radius, .length = radius, .level = 1.0f});
        const int nearest = ray_nearest(&rays, &bearing);
        float worst = 0.0f, most = 0.0f;
        for (int row = 0; row < RAY_ROWS; row++) {
            for (int ray = 4 * rays.row_starts[row]; ray < 4 * rays.row_starts[row + 1]; ray++) {
                const float off = glms_vec3_distance(ray_direction(&rays, row, ray), centre);
                const float value = field.fours[ray / 4].raw[ray % 4];
                worst = fmaxf(worst, fabsf(value - expf(-glm_pow2(off / radius))));
                most = fmaxf(most, value);
                assert_true(ray != nearest || off < 0.8f * RAY_SPACING);
            }
        }
        assert_near(worst, 0.0, 0.01);
        assert_near(ray_field_most(&field, &rays, &bearing, 0.8f * RAY_SPACING), most, 0.0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_splat_reaches_every_ray_under_it_in_any_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
