/* Playing with a gamepad. */
#include "scenes/spin/pull.h"
#include "scenes/table.h"
#include "support/check.h"
#include "support/player_fixture.h"

static void hold(PlayerFixture *fixture, PadButton button, bool down, int frames) {
    fixture->controls.gamepad.down[button] = down;
    player_fixture_run(fixture, frames);
}

/* `last` is then the command that it gave. */
static void tap(PlayerFixture *fixture, PadButton button) {
    hold(fixture, button, true, 3);
    hold(fixture, button, false, 3);
}

TEST(it_turns_to_a_thing_takes_it_reels_it_and_throws_it) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_GAMEPAD, NULL);
    const Grab *grab = &fixture->input.grabs[HAND_RIGHT];
    fixture->controls.gamepad.look = V2(0.6f, 0.0f);
    for (int i = 0; i < STEPS_PER_SECOND && grab->hovered == 0; i++) {
        player_fixture_run(fixture, 1);
    }
    fixture->controls.gamepad.look = V2(0, 0);
    hold(fixture, PAD_GRAB, true, 30);
    assert_int_equal(grab->held, PLAYER_FIXTURE_THING);
    const float taken = -grab->offset.position.z;
    hold(fixture, PAD_NEARER, true, 60);
    hold(fixture, PAD_NEARER, false, 1);
    assert_true(-grab->offset.position.z < 0.7f * taken);
    player_fixture_draw(fixture);

    hold(fixture, PAD_PRESS, true, 2);
    assert_int_equal(grab->released, PLAYER_FIXTURE_THING);
    assert_true(glms_vec3_dot(grab->velocity, pose_ahead(fixture->input.head)) > 5.0f);
    player_fixture_run(fixture, 10);
    assert_int_equal(grab->held, 0);
    player_fixture_destroy(fixture);
}

static PullEnd stroke(PlayerFixture *fixture, Pull *pull, bool down, int frames) {
    PullEnd end = PULL_NOTHING;
    for (int i = 0; i < frames && end == PULL_NOTHING; i++) {
        hold(fixture, PAD_FIRE, down, 1);
        end = pull_step(pull, &fixture->input, HAND_RIGHT);
    }
    return end;
}

TEST(at_a_sport_a_tap_is_a_tap_and_holding_gives_power_and_then_the_stick_spin) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_GAMEPAD, NULL);
    fixture->stage->layout.strokes = true;
    Pull pull = {0};
    stroke(fixture, &pull, true, 20);
    assert_int_equal(stroke(fixture, &pull, false, 1), PULL_TAP);
    stroke(fixture, &pull, true, STEPS_PER_SECOND);
    assert_near(pull.power, 0.43, 0.03);
    stroke(fixture, &pull, true, 2 * STEPS_PER_SECOND);
    fixture->controls.gamepad.look = V2(-1, 0);
    stroke(fixture, &pull, true, 20);
    assert_int_equal(stroke(fixture, &pull, false, 1), PULL_STROKE);
    assert_near(pull.power, 1.0, 1e-3);
    assert_true(pull.strike.x < -0.5f);
    player_fixture_destroy(fixture);
}

TEST(it_works_the_menu_and_never_quits_or_fires_by_that) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_GAMEPAD, scene_table[0]);
    fixture->status.half_view = V2(1.0f, 0.58f);
    tap(fixture, PAD_MENU);
    const Rect rect = player_fixture_widget(fixture, scene_table[1]->title).rect;
    const Cursor *cursor = &fixture->player->menu.cursors[HAND_RIGHT];
    for (int i = 0; i < 4 * STEPS_PER_SECOND && !rect_holds(rect, cursor->point); i++) {
        fixture->controls.gamepad.move = glms_vec2_normalize(
            V2(rect.left + rect.width / 2 - cursor->point.x, cursor->point.y - rect.top - 0.05f));
        player_fixture_run(fixture, 1);
    }
    fixture->controls.gamepad.move = V2(0, 0);
    hold(fixture, PAD_FIRE, true, 10);
    assert_ptr_equal(fixture->last.scene, scene_table[1]);
    assert_int_equal(fixture->shots, 0);
    assert_near(fixture->input.head.position.z, 0.0, 1e-6);

    tap(fixture, PAD_HELP);
    assert_int_equal(fixture->player->menu.view.page, PAGE_HELP);
    player_fixture_draw(fixture);
    tap(fixture, PAD_BACK);
    tap(fixture, PAD_BACK);
    assert_false(fixture->player->menu.open);
    assert_int_equal(fixture->last.kind, COMMAND_SCENE);
    tap(fixture, PAD_LAST_SCENE);
    assert_ptr_equal(fixture->last.scene, scene_table[scene_count - 1]);
    tap(fixture, PAD_PAUSE);
    assert_true(fixture->status.paused);
    player_fixture_destroy(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_turns_to_a_thing_takes_it_reels_it_and_throws_it),
        cmocka_unit_test(at_a_sport_a_tap_is_a_tap_and_holding_gives_power_and_then_the_stick_spin),
        cmocka_unit_test(it_works_the_menu_and_never_quits_or_fires_by_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
