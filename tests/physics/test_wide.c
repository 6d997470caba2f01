/* The vector operations that are written out for each processor. */
#include "physics/gather.h"
#include "support/check.h"

/* The broad phase passes it differences of integers. */
TEST(the_bits_of_a_mask_are_its_signs_alone) {
    const WideMask negative = {-2, -3, -5, -9, -17, -33, -65, INT32_MIN};
    for (unsigned bits = 0; bits < 1U << LANES; bits++) {
        WideMask mask = {0};
        for (int lane = 0; lane < LANES; lane++) {
            mask[lane] = (bits >> lane & 1U) != 0 ? negative[lane] : INT32_MAX;
        }
        assert_int_equal(wide_bits(mask), bits);
    }
}

TEST(a_gather_puts_each_record_in_its_lane) {
    _Alignas(16) float values[LANES][4];
    Records records;
    for (int lane = 0; lane < LANES; lane++) {
        for (int k = 0; k < 4; k++) {
            values[lane][k] = 10 * lane + k;
        }
        records.at[lane] = values[lane];
    }
    const Wide4 got = wide_gather(records);
    const Wide members[] = {got.xyz.x, got.xyz.y, got.xyz.z, got.w};
    for (int lane = 0; lane < LANES; lane++) {
        for (int k = 0; k < 4; k++) {
            assert_near(members[k][lane], values[lane][k], 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bits_of_a_mask_are_its_signs_alone),
        cmocka_unit_test(a_gather_puts_each_record_in_its_lane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
