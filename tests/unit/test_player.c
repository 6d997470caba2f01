/* Moving about, the mouse's hand, the keys and the sign. */
#include <string.h>

#include "player/words.h"
#include "support/booth.h"
#include "support/check.h"

static void push_stick(Booth *booth, vec2s stick, int frames) {
    booth->controls.controllers[HAND_RIGHT].stick = stick;
    booth_run(booth, frames);
}

static vec3s head_of(const Booth *booth) {
    return booth->input.head.position;
}

TEST(letting_go_of_the_stick_teleports_the_head_in_the_dark) {
    Booth *booth = booth_create(DEVICE_CONTROLLERS, NULL);
    booth->controls.head.position = V3(0.5f, 1.2f, 0.3f);
    booth_run(booth, 1);
    const int strokes = booth_draw(booth)->stroke_count;
    push_stick(booth, V2(0, 1), 30);
    push_stick(booth, V2(0.9f, 0.3f), 5); /* a thumb that rolls off does not turn */
    assert_true(booth_draw(booth)->stroke_count > strokes + 10);
    assert_vec3_near(head_of(booth), V3(0.5f, 1.2f, 0.3f), 1e-6);

    int frames = 0;
    for (; head_of(booth).z > 0 && frames < 100; frames++) {
        push_stick(booth, V2(0, 0), 1);
    }
    assert_in_range(frames, 2, 15);
    assert_near(booth_draw(booth)->fade, 1, 0);
    /* A stone thrown level at 8.5 m/s from 1.3 m up flies 4.376 m. */
    assert_vec3_near(head_of(booth), V3(0.2f, 1.2f, -4.676f), 2e-3);
    assert_vec3_near(pose_ahead(booth->input.head), VEC3_AHEAD, 1e-6);
    assert_vec3_near(booth->input.hands[HAND_RIGHT].velocity, VEC3_ZERO, 1e-6);
    booth_run(booth, 30);
    assert_near(booth_draw(booth)->fade, 0, 0);
    booth_destroy(booth);
}

TEST(a_teleport_stays_in_the_roam_box_and_can_be_called_off) {
    Booth *booth = booth_create(DEVICE_CONTROLLERS, NULL);
    booth_aim(booth, V3(0.2f, 9, -0.4f));
    push_stick(booth, V2(0, 1), 2);
    push_stick(booth, V2(0, 0), 40);
    assert_vec3_near(head_of(booth), V3(0, EYE_HEIGHT, 0), 0);

    booth_aim(booth, V3(3, 3, -0.3f));
    push_stick(booth, V2(0, 1), 2);
    booth->controls.controllers[HAND_RIGHT].hand.present = false;
    push_stick(booth, V2(0, 0), 40);
    assert_vec3_near(head_of(booth), V3(0, EYE_HEIGHT, 0), 0);

    booth->controls.controllers[HAND_RIGHT].hand.present = true;
    push_stick(booth, V2(0, 1), 2);
    push_stick(booth, V2(0, 0), 40);
    assert_vec3_near(head_of(booth), V3(4, EYE_HEIGHT, -0.3f), 1e-4);
    booth_destroy(booth);
}

TEST(a_flick_turns_once_about_the_head) {
    Booth *booth = booth_create(DEVICE_CONTROLLERS, NULL);
    booth->controls.head.position = V3(1, 1.7f, -1);
    booth->common_values[COMFORT_TURN] = 45;
    for (int i = 0; i < 2; i++) {
        push_stick(booth, V2(1, 0), 60);
        push_stick(booth, V2(0, 0), 1);
    }
    assert_vec3_near(pose_ahead(booth->input.head), VEC3_RIGHT, 1e-5);
    assert_vec3_near(head_of(booth), V3(1, 1.7f, -1), 1e-5);

    booth->controls.controllers[HAND_RIGHT].hand.velocity = V3(0, 0, -3);
    booth_run(booth, 1);
    assert_vec3_near(booth->input.hands[HAND_RIGHT].velocity, V3(3, 0, 0), 1e-5);

    player_enter(booth->player, &booth->player->meshes, &booth->status.layout, false);
    booth_run(booth, 1);
    assert_vec3_near(pose_ahead(booth->input.head), VEC3_RIGHT, 1e-5);
    player_enter(booth->player, &booth->player->meshes, &booth->status.layout, true);
    booth_run(booth, 1);
    assert_vec3_near(pose_ahead(booth->input.head), VEC3_AHEAD, 1e-5);
    booth_destroy(booth);
}

TEST(the_stick_reels_in_what_is_held_from_afar_and_the_grab_is_felt) {
    Booth *booth = booth_create(DEVICE_CONTROLLERS, NULL);
    Hand *hand = &booth->controls.controllers[HAND_RIGHT].hand;
    booth_aim(booth, booth->thing.pose.position);
    hand->grip = true;
    booth_run(booth, 2);
    assert_true(booth->cues.haptics[HAND_RIGHT].strength > 0 && booth->cues.sound_count == 1);
    push_stick(booth, V2(0, 1), 30);
    push_stick(booth, V2(0, 0), 40);
    assert_between(glms_vec3_distance(booth->thing.pose.position, hand->pose.position), 2.5, 3.2);
    assert_vec3_near(head_of(booth), V3(0, EYE_HEIGHT, 0), 0);
    push_stick(booth, V2(0, -1), 240);
    assert_vec3_near(booth->thing.pose.position, hand->pose.position, 0.21);
    booth_destroy(booth);
}

TEST(walking_goes_where_the_view_faces_and_stops_at_the_roam_box) {
    Booth *booth = booth_create(DEVICE_MOUSE, NULL);
    booth->controls.desk.look = V2(GLM_PI_2f, -0.5f);
    booth->controls.desk.walk = V3(0, 0, -1);
    booth_run(booth, STEPS_PER_SECOND);
    assert_vec3_near(head_of(booth), V3(-1.66f, EYE_HEIGHT, 0), 0.02);
    booth->controls.desk.walk = V3(1, -1, -1);
    booth->controls.desk.look = V2(0, -9);
    booth_run(booth, 10 * STEPS_PER_SECOND);
    assert_vec3_near(head_of(booth), V3(-4, 0.25f, -6), 1e-5);
    assert_between(pose_ahead(booth->input.head).x, -0.05, -0.001);
    booth_destroy(booth);
}

TEST(the_user_takes_over_where_a_script_left_the_view) {
    Booth *booth = booth_create(DEVICE_MOUSE, NULL);
    const Pose left = pose_looking(V3(1, 1, -2), V3(3, 0, -3));
    booth->input.head = left;
    booth->status.scripted = true;
    booth_run(booth, 1);
    booth->status.scripted = false;
    booth_run(booth, 1);
    assert_vec3_near(head_of(booth), left.position, 1e-6);
    assert_vec3_near(pose_ahead(booth->input.head), pose_ahead(left), 1e-5);
    booth_destroy(booth);
}

static bool aims_at(const Booth *booth, vec3s target) {
    return isfinite(ray_hit_sphere(ray_of(booth->input.hands[HAND_RIGHT].aim), target, 0.01f));
}

TEST(space_aims_at_the_subject_until_the_cursor_moves) {
    for (Device device = DEVICE_MOUSE; device <= DEVICE_CONTROLLERS; device++) {
        Booth *booth = booth_create(device, NULL);
        booth->controls.desk.fire = true;
        booth_run(booth, 5);
        assert_int_equal(booth->shots, 1);
        assert_true(aims_at(booth, booth->status.subject));
        booth->controls.desk.fire = false;
        booth_aim(booth, V3(2, 2, -3));
        booth_run(booth, 1);
        assert_true(aims_at(booth, V3(2, 2, -3)));
        booth_destroy(booth);
    }
}

TEST(the_shortest_click_on_nothing_fires_even_straight_after_a_hover) {
    Booth *booth = booth_create(DEVICE_MOUSE, NULL);
    booth_aim(booth, booth->thing.pose.position);
    booth_run(booth, 1);
    assert_int_equal(booth->input.grabs[HAND_RIGHT].hovered, BOOTH_THING);
    booth_aim(booth, V3(-1, 1, -3));
    booth->controls.desk.click = true;
    booth_run(booth, 1);
    booth_press(booth, false);
    assert_int_equal(booth->shots, 1);
    assert_false(booth->input.hands[HAND_RIGHT].fire || booth->input.hands[HAND_RIGHT].grip);
    booth_destroy(booth);
}

TEST(a_drag_carries_and_throws_and_the_wheel_reels) {
    Booth *booth = booth_create(DEVICE_MOUSE, NULL);
    const float distance = glms_vec3_distance(booth->thing.pose.position, head_of(booth));
    booth_aim(booth, booth->thing.pose.position);
    booth_press(booth, true);
    assert_int_equal(booth->shots, 0);
    booth_aim(booth, V3(0, EYE_HEIGHT, -1));
    booth->controls.desk.wheel = -3;
    booth_run(booth, 1);
    assert_vec3_near(booth->thing.pose.position, V3(0, EYE_HEIGHT, -distance * expf(-0.3f)), 1e-3);
    for (int i = 0; i < 12; i++) {
        booth->controls.desk.cursor.y += 2 * STEP_SECONDS;
        booth->controls.desk.click = i < 11;
        booth_run(booth, 1);
    }
    assert_int_equal(booth->input.grabs[HAND_RIGHT].released, BOOTH_THING);
    assert_between(booth->input.grabs[HAND_RIGHT].velocity.y, 2, 3.5);
    booth_destroy(booth);
}

TEST(the_wheel_sends_an_empty_hand_out_along_the_cursor) {
    Booth *booth = booth_create(DEVICE_MOUSE, NULL);
    booth_aim(booth, V3(0, EYE_HEIGHT, -1));
    booth->controls.desk.wheel = 10;
    booth_run(booth, STEPS_PER_SECOND);
    assert_vec3_near(booth->input.hands[HAND_RIGHT].pose.position, V3(0, EYE_HEIGHT, -1.7f), 0.1);
    booth_destroy(booth);
}

TEST(keys_give_commands) {
    Booth *booth = booth_create(DEVICE_MOUSE, NULL);
    const Key keys[] = {KEY_FASTER, KEY_SLOWER, KEY_SLOWER, KEY_MATHS, KEY_PAUSE, KEY_RESET};
    for (int i = 0; i < COUNT(keys); i++) {
        booth->controls.desk.keys = keys[i];
        booth_run(booth, 2);
        assert_int_equal(booth->commands, 1);
    }
    assert_near(booth->status.speed, 0.25, 0);
    assert_true(booth->status.paused && booth->common_values[VIEW_MATHS] == 1);
    assert_int_equal(booth->last.kind, COMMAND_RESET);
    assert_true(booth_draw(booth)->quad_counts[LAYER_TOP] > 0); /* "Paused" */
    booth->controls.desk.scene = 9;
    booth_run(booth, 1);
    assert_int_equal(booth->commands, 0);
    booth_destroy(booth);
}

TEST(a_hint_is_in_the_words_of_the_device_and_never_overruns) {
    char out[HINT_BYTES];
    words_hint("{fire} now. {grab} {it}", DEVICE_MOUSE, out);
    assert_string_equal(out, "Press Space now. Drag {it}");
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
        cmocka_unit_test(a_flick_turns_once_about_the_head),
        cmocka_unit_test(the_stick_reels_in_what_is_held_from_afar_and_the_grab_is_felt),
        cmocka_unit_test(walking_goes_where_the_view_faces_and_stops_at_the_roam_box),
        cmocka_unit_test(the_user_takes_over_where_a_script_left_the_view),
        cmocka_unit_test(space_aims_at_the_subject_until_the_cursor_moves),
        cmocka_unit_test(the_shortest_click_on_nothing_fires_even_straight_after_a_hover),
        cmocka_unit_test(a_drag_carries_and_throws_and_the_wheel_reels),
        cmocka_unit_test(the_wheel_sends_an_empty_hand_out_along_the_cursor),
        cmocka_unit_test(keys_give_commands),
        cmocka_unit_test(a_hint_is_in_the_words_of_the_device_and_never_overruns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
