/* Moving about, the mouse's hand, the keys and the sign. */
#include <string.h>

#include "support/check.h"
#include "support/geometry.h"
#include "support/player_fixture.h"
#include "ui/words.h"

static void push_stick(PlayerFixture *fixture, vec2s stick, int frames) {
    fixture->controls.controllers[HAND_RIGHT].stick = stick;
    player_fixture_run(fixture, frames);
}

static vec3s head_of(const PlayerFixture *fixture) {
    return fixture->input.head.position;
}

TEST(letting_go_of_the_stick_teleports_the_head_in_the_dark) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_CONTROLLERS, NULL);
    fixture->controls.head.position = V3(0.5f, 1.2f, 0.3f);
    player_fixture_run(fixture, 1);
    const int strokes = player_fixture_draw(fixture)->stroke_count;
    push_stick(fixture, V2(0, 1), 30);
    push_stick(fixture, V2(0.9f, 0.3f), 5); /* a thumb that rolls off does not turn */
    assert_true(player_fixture_draw(fixture)->stroke_count > strokes + 10);
    assert_vec3_near(head_of(fixture), V3(0.5f, 1.2f, 0.3f), 1e-6);

    int frames = 0;
    for (; head_of(fixture).z > 0 && frames < 100; frames++) {
        push_stick(fixture, V2(0, 0), 1);
    }
    assert_in_range(frames, 2, 15);
    assert_near(player_fixture_draw(fixture)->fade, 1, 0);
    /* A stone thrown level at 8.5 m/s from 1.3 m up flies 4.376 m. */
    assert_vec3_near(head_of(fixture), V3(0.2f, 1.2f, -4.676f), 2e-3);
    assert_vec3_near(pose_ahead(fixture->input.head), VEC3_AHEAD, 1e-6);
    assert_vec3_near(fixture->input.hands[HAND_RIGHT].velocity, VEC3_ZERO, 1e-6);
    player_fixture_run(fixture, 30);
    assert_near(player_fixture_draw(fixture)->fade, 0, 0);
    player_fixture_destroy(fixture);
}

TEST(a_teleport_stays_in_the_roam_box_and_can_be_called_off) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_CONTROLLERS, NULL);
    player_fixture_aim(fixture, V3(0.2f, 9, -0.4f));
    push_stick(fixture, V2(0, 1), 2);
    push_stick(fixture, V2(0, 0), 40);
    assert_vec3_near(head_of(fixture), V3(0, EYE_HEIGHT, 0), 0);

    player_fixture_aim(fixture, V3(3, 3, -0.3f));
    push_stick(fixture, V2(0, 1), 2);
    fixture->controls.controllers[HAND_RIGHT].hand.present = false;
    push_stick(fixture, V2(0, 0), 40);
    assert_vec3_near(head_of(fixture), V3(0, EYE_HEIGHT, 0), 0);

    fixture->controls.controllers[HAND_RIGHT].hand.present = true;
    push_stick(fixture, V2(0, 1), 2);
    push_stick(fixture, V2(0, 0), 40);
    assert_vec3_near(head_of(fixture), V3(4, EYE_HEIGHT, -0.3f), 1e-4);
    player_fixture_destroy(fixture);
}

TEST(a_hand_that_the_tracker_finds_elsewhere_keeps_its_hold_and_flings_nothing) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_CONTROLLERS, NULL);
    Controller *right = &fixture->controls.controllers[HAND_RIGHT];
    player_fixture_aim(fixture, fixture->thing.position);
    right->hand.grip = true;
    player_fixture_run(fixture, 3);
    right->hand.pose.position.x = right->hand.aim.position.x += 0.3f;
    right->jumped = true;
    player_fixture_run(fixture, 1);
    assert_true(fixture->input.teleported);
    assert_int_equal(fixture->input.grabs[HAND_RIGHT].held, PLAYER_FIXTURE_THING);
    right->jumped = right->hand.grip = false;
    player_fixture_run(fixture, 1);
    assert_int_equal(fixture->input.grabs[HAND_RIGHT].released, PLAYER_FIXTURE_THING);
    assert_vec3_near(fixture->input.grabs[HAND_RIGHT].velocity, VEC3_ZERO, 1e-4);
    player_fixture_destroy(fixture);
}

TEST(a_flick_turns_once_about_the_head) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_CONTROLLERS, NULL);
    fixture->controls.head.position = V3(1, 1.7f, -1);
    fixture->common_values[COMFORT_TURN] = 45;
    for (int i = 0; i < 2; i++) {
        push_stick(fixture, V2(1, 0), 60);
        push_stick(fixture, V2(0, 0), 1);
    }
    assert_vec3_near(pose_ahead(fixture->input.head), VEC3_RIGHT, 1e-5);
    assert_vec3_near(head_of(fixture), V3(1, 1.7f, -1), 1e-5);

    fixture->controls.controllers[HAND_RIGHT].hand.velocity = V3(0, 0, -3);
    player_fixture_run(fixture, 3);
    assert_vec3_near(fixture->input.hands[HAND_RIGHT].velocity, V3(3, 0, 0), 1e-5);

    player_enter(fixture->player, &fixture->player->meshes, &fixture->stage->layout, false);
    player_fixture_run(fixture, 1);
    assert_vec3_near(pose_ahead(fixture->input.head), VEC3_RIGHT, 1e-5);
    player_enter(fixture->player, &fixture->player->meshes, &fixture->stage->layout, true);
    player_fixture_run(fixture, 1);
    assert_vec3_near(pose_ahead(fixture->input.head), VEC3_AHEAD, 1e-5);
    player_fixture_destroy(fixture);
}

TEST(a_worn_stick_that_never_comes_back_to_its_centre_turns_again) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_CONTROLLERS, NULL);
    for (int i = 0; i < 3; i++) {
        push_stick(fixture, V2(1, 0), 2);
        push_stick(fixture, V2(0.4f, 0.2f), 2);
    }
    assert_vec3_near(pose_ahead(fixture->input.head), VEC3_RIGHT, 1e-5);
    player_fixture_destroy(fixture);
}

TEST(an_arrival_or_a_recentring_puts_the_head_at_the_start_whatever_came_before) {
    for (int way = 0; way < 4; way++) {
        PlayerFixture *fixture = player_fixture_create(DEVICE_CONTROLLERS, NULL);
        const float pitch = way < 2 ? 0.3f : -GLM_PI_2f;
        push_stick(fixture, V2(1, 0), 2);
        push_stick(fixture, V2(0, 0), 2);
        push_stick(fixture, V2(0, 1), 2);
        push_stick(fixture, V2(0, 0), way < 2 ? 40 : 1); /* the teleport is over, or under way */
        fixture->controls.head = (Pose){V3(1.4f, 1.1f, -0.6f), quat_yaw_pitch(2.4f, pitch)};
        if (way % 2 == 0) {
            player_enter(fixture->player, &fixture->player->meshes, &fixture->stage->layout, true);
        }
        fixture->controls.recentred = way % 2 == 1;
        player_fixture_run(fixture, 1);
        fixture->controls.recentred = false;
        player_fixture_run(fixture, 40);
        assert_vec3_near(head_of(fixture), V3(0, 1.1f, 0), 1e-5);
        assert_near(fabsf(glms_quat_dot(fixture->input.head.orientation, quat_yaw_pitch(0, pitch))),
                    1, 1e-5);
        player_fixture_destroy(fixture);
    }
}

TEST(the_stick_reels_in_what_is_held_from_afar_and_the_grab_is_felt) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_CONTROLLERS, NULL);
    Hand *hand = &fixture->controls.controllers[HAND_RIGHT].hand;
    player_fixture_aim(fixture, fixture->thing.position);
    hand->grip = true;
    player_fixture_run(fixture, 2);
    assert_true(fixture->cues.haptics[HAND_RIGHT].strength > 0 && fixture->cues.sound_count == 1);
    push_stick(fixture, V2(0, 1), 30);
    push_stick(fixture, V2(0, 0), 40);
    assert_between(glms_vec3_distance(fixture->thing.position, hand->pose.position), 2.5, 3.2);
    assert_vec3_near(head_of(fixture), V3(0, EYE_HEIGHT, 0), 0);
    push_stick(fixture, V2(0, -1), 240);
    assert_vec3_near(fixture->thing.position, hand->pose.position, 0.21);
    player_fixture_destroy(fixture);
}

TEST(walking_goes_where_the_view_faces_and_stops_at_the_roam_box) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_MOUSE, NULL);
    fixture->controls.keyboard_mouse.look = V2(GLM_PI_2f, -0.5f);
    fixture->controls.keyboard_mouse.walk = V3(0, 0, -1);
    player_fixture_run(fixture, STEPS_PER_SECOND);
    assert_vec3_near(head_of(fixture), V3(-1.66f, EYE_HEIGHT, 0), 0.02);
    fixture->controls.keyboard_mouse.walk = V3(1, -1, -1);
    fixture->controls.keyboard_mouse.look = V2(0, -9);
    player_fixture_run(fixture, 10 * STEPS_PER_SECOND);
    assert_vec3_near(head_of(fixture), V3(-4, 0.25f, -6), 1e-5);
    assert_between(pose_ahead(fixture->input.head).x, -0.05, -0.001);
    player_fixture_destroy(fixture);
}

TEST(the_user_takes_over_where_a_script_left_the_view) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_MOUSE, NULL);
    const Pose left = pose_looking(V3(1, 1, -2), V3(3, 0, -3));
    fixture->input.head = left;
    fixture->status.scripted = true;
    player_fixture_run(fixture, 1);
    fixture->status.scripted = false;
    player_fixture_run(fixture, 1);
    assert_vec3_near(head_of(fixture), left.position, 1e-6);
    assert_vec3_near(pose_ahead(fixture->input.head), pose_ahead(left), 1e-5);
    player_fixture_destroy(fixture);
}

static bool aims_at(const PlayerFixture *fixture, vec3s target) {
    return isfinite(ray_hit_sphere(ray_of(fixture->input.hands[HAND_RIGHT].aim), target, 0.01f));
}

TEST(space_aims_at_the_subject_until_the_cursor_moves) {
    for (Device device = DEVICE_MOUSE; device <= DEVICE_CONTROLLERS; device++) {
        PlayerFixture *fixture = player_fixture_create(device, NULL);
        fixture->controls.keyboard_mouse.fire = true;
        player_fixture_run(fixture, 5);
        assert_int_equal(fixture->shots, 1);
        assert_true(aims_at(fixture, fixture->status.subject));
        fixture->controls.keyboard_mouse.fire = false;
        player_fixture_aim(fixture, V3(2, 2, -3));
        player_fixture_run(fixture, 1);
        assert_true(aims_at(fixture, V3(2, 2, -3)));
        player_fixture_destroy(fixture);
    }
}

TEST(the_shortest_click_on_nothing_fires_even_straight_after_a_hover) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_MOUSE, NULL);
    player_fixture_aim(fixture, fixture->thing.position);
    player_fixture_run(fixture, 1);
    assert_int_equal(fixture->input.grabs[HAND_RIGHT].hovered, PLAYER_FIXTURE_THING);
    player_fixture_aim(fixture, V3(-1, 1, -3));
    fixture->controls.keyboard_mouse.click = true;
    player_fixture_run(fixture, 1);
    player_fixture_press(fixture, false);
    assert_int_equal(fixture->shots, 1);
    assert_false(fixture->input.hands[HAND_RIGHT].fire || fixture->input.hands[HAND_RIGHT].grip);
    player_fixture_destroy(fixture);
}

TEST(a_drag_carries_and_throws_and_the_wheel_reels) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_MOUSE, NULL);
    const float distance = glms_vec3_distance(fixture->thing.position, head_of(fixture));
    player_fixture_aim(fixture, fixture->thing.position);
    player_fixture_press(fixture, true);
    assert_int_equal(fixture->shots, 0);
    player_fixture_aim(fixture, V3(0, EYE_HEIGHT, -1));
    fixture->controls.keyboard_mouse.wheel = -3;
    player_fixture_run(fixture, 1);
    assert_vec3_near(fixture->thing.position, V3(0, EYE_HEIGHT, -distance * expf(-0.3f)), 1e-3);
    for (int i = 0; i < 12; i++) {
        fixture->controls.keyboard_mouse.cursor.y += 2 * STEP_SECONDS;
        fixture->controls.keyboard_mouse.click = i < 11;
        player_fixture_run(fixture, 1);
    }
    assert_int_equal(fixture->input.grabs[HAND_RIGHT].released, PLAYER_FIXTURE_THING);
    assert_between(fixture->input.grabs[HAND_RIGHT].velocity.y, 2, 3.5);
    player_fixture_destroy(fixture);
}

TEST(the_wheel_sends_an_empty_hand_out_along_the_cursor) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_MOUSE, NULL);
    player_fixture_aim(fixture, V3(0, EYE_HEIGHT, -1));
    fixture->controls.keyboard_mouse.wheel = 10;
    player_fixture_run(fixture, STEPS_PER_SECOND);
    assert_vec3_near(fixture->input.hands[HAND_RIGHT].pose.position, V3(0, EYE_HEIGHT, -1.7f), 0.1);
    player_fixture_destroy(fixture);
}

TEST(keys_give_commands) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_MOUSE, NULL);
    const Key keys[] = {KEY_FASTER, KEY_SLOWER, KEY_SLOWER, KEY_MATHS, KEY_PAUSE, KEY_RESET};
    for (int i = 0; i < COUNT(keys); i++) {
        fixture->controls.keyboard_mouse.keys = keys[i];
        player_fixture_run(fixture, 2);
        assert_int_equal(fixture->commands, 1);
    }
    assert_near(fixture->status.speed, 0.25, 0);
    assert_true(fixture->status.paused && fixture->common_values[VIEW_MATHS] == 1);
    assert_int_equal(fixture->last.kind, COMMAND_RESET);
    fixture->player->teaching = (Teaching){.dismissed = true, .faded = 1.0f};
    assert_true(player_fixture_draw(fixture)->quad_counts[LAYER_TOP] > 0); /* "Paused" */
    fixture->controls.keyboard_mouse.scene = 9;
    player_fixture_run(fixture, 1);
    assert_int_equal(fixture->commands, 0);
    player_fixture_destroy(fixture);
}

TEST(escape_closes_the_menu_before_it_quits_and_only_asks_to_end_a_wearers_game) {
    for (Device device = DEVICE_MOUSE; device <= DEVICE_CONTROLLERS; device++) {
        PlayerFixture *fixture = player_fixture_create(device, NULL);
        const Key keys[] = {KEY_MENU, KEY_ESCAPE, KEY_HELP, KEY_ESCAPE, KEY_ESCAPE};
        for (int i = 0; i < COUNT(keys); i++) {
            fixture->controls.keyboard_mouse.keys = keys[i];
            player_fixture_run(fixture, 1);
            assert_int_equal(fixture->player->menu.open, keys[i] != KEY_ESCAPE);
            assert_int_equal(fixture->commands, i == COUNT(keys) - 1);
        }
        assert_int_equal(fixture->last.kind,
                         device == DEVICE_MOUSE ? COMMAND_QUIT : COMMAND_ASK_TO_QUIT);
        player_fixture_destroy(fixture);
    }
}

TEST(the_menu_and_a_notice_fit_a_narrow_view) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_MOUSE, NULL);
    fixture->status.half_view = V2(0.2f, 0.577f);
    fixture->status.notice = "A line that is too long for so narrow a window";
    player_fixture_toggle_menu(fixture);
    const DrawList *list = player_fixture_draw(fixture);
    float widest = 0.0f;
    for (int i = 0; i < list->quad_counts[LAYER_FRONT]; i++) {
        const Quad *quad = &list->quads[LAYER_FRONT][i];
        const vec3s seen = pose_local_point(list->head, quad->centre);
        widest = fmaxf(widest, (fabsf(seen.x) + quad->half_width) / -seen.z);
    }
    assert_between(widest, 0.18, 0.2);
    player_fixture_choose(fixture, "Reset");
    assert_int_equal(fixture->last.kind, COMMAND_RESET);
    player_fixture_destroy(fixture);
}

TEST(a_hint_is_in_the_words_of_the_device_and_never_overruns) {
    char out[HINT_BYTES];
    words_hint("{fire} now. {grab} {it}", DEVICE_MOUSE, out);
    assert_string_equal(out, "Press Space now. Drag {it}");
    words_hint("Swing|Click", DEVICE_MOUSE, out);
    assert_string_equal(out, "Click");
    words_hint("Swing|Click", DEVICE_CONTROLLERS, out);
    assert_string_equal(out, "Swing");
    words_hint("{fire}", DEVICE_BARE_HANDS, out);
    assert_string_equal(out, "Pinch");
    char hint[601] = "";
    for (int i = 0; i < 100; i++) {
        memcpy(hint + 6 * i, "{fire}", 7);
    }
    words_hint(hint, DEVICE_CONTROLLERS, out);
    assert_in_range(strlen(out), HINT_BYTES - 17, HINT_BYTES - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letting_go_of_the_stick_teleports_the_head_in_the_dark),
        cmocka_unit_test(a_teleport_stays_in_the_roam_box_and_can_be_called_off),
        cmocka_unit_test(a_hand_that_the_tracker_finds_elsewhere_keeps_its_hold_and_flings_nothing),
        cmocka_unit_test(a_flick_turns_once_about_the_head),
        cmocka_unit_test(a_worn_stick_that_never_comes_back_to_its_centre_turns_again),
        cmocka_unit_test(
            an_arrival_or_a_recentring_puts_the_head_at_the_start_whatever_came_before),
        cmocka_unit_test(the_stick_reels_in_what_is_held_from_afar_and_the_grab_is_felt),
        cmocka_unit_test(walking_goes_where_the_view_faces_and_stops_at_the_roam_box),
        cmocka_unit_test(the_user_takes_over_where_a_script_left_the_view),
        cmocka_unit_test(space_aims_at_the_subject_until_the_cursor_moves),
        cmocka_unit_test(the_shortest_click_on_nothing_fires_even_straight_after_a_hover),
        cmocka_unit_test(a_drag_carries_and_throws_and_the_wheel_reels),
        cmocka_unit_test(the_wheel_sends_an_empty_hand_out_along_the_cursor),
        cmocka_unit_test(keys_give_commands),
        cmocka_unit_test(
            escape_closes_the_menu_before_it_quits_and_only_asks_to_end_a_wearers_game),
        cmocka_unit_test(the_menu_and_a_notice_fit_a_narrow_view),
        cmocka_unit_test(a_hint_is_in_the_words_of_the_device_and_never_overruns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
