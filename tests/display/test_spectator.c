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

TEST(it_gives_way_when_its_own_picture_does_not_fit_in_the_rest_of_the_frame) {
    SpareTime spare = {0};
    run(&spare, 0.7f, 250);
    for (int shot = 1; shot <= REMEMBERED_SHOTS; shot++) {
        spare_time_note_shot(&spare, 0.4f);
        run(&spare, 0.7f, 1);
        assert_int_equal(spare.late, shot == REMEMBERED_SHOTS);
    }
    run(&spare, 0.7f, 1000);
    assert_false(spare.enough);
    run(&spare, 0.5f, 250);
    assert_true(spare.enough && !spare.late);
    spare_time_forget_shots(&spare);
    run(&spare, 0.7f, 1);
    assert_false(spare.late);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_late_frame_is_skipped_and_a_run_of_them_gives_way_to_the_eye_for_seconds),
        cmocka_unit_test(it_gives_way_when_its_own_picture_does_not_fit_in_the_rest_of_the_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
