/* When the mirror may draw a picture of its own. */
#include "display/xr/spectator.h"
#include "support/check.h"

static void run(SpareTime *spare, float busy, int frames) {
    for (int i = 0; i < frames; i++) {
        spare_time_note(spare, busy, 0.01);
    }
}

TEST(a_late_frame_is_skipped_and_a_run_of_them_gives_way_to_the_eye_for_seconds) {
    SpareTime spare = {0};
    run(&spare, 0.5f, 250);
    assert_true(spare.enough && !spare.late);
    run(&spare, 0.95f, 1);
    assert_true(spare.enough && spare.late);
    run(&spare, 0.95f, 60);
    assert_false(spare.enough);
    for (int i = 0; i < 5; i++) {
        run(&spare, 0.5f, 150);
        assert_false(spare.enough);
        run(&spare, 0.95f, 1);
    }
    run(&spare, NAN, 250); /* a GPU with no timestamps */
    assert_true(spare.enough);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_late_frame_is_skipped_and_a_run_of_them_gives_way_to_the_eye_for_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
