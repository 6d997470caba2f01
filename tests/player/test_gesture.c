/* Bare hands, with a model hand whose fingers bend by equal angles at each joint. */
#include "support/check.h"
#include "support/player_fixture.h"

#define OPEN_GAP 0.08f
#define TOUCHING_GAP 0.016f
#define FULL_BEND 1.35f /* radians at each joint, in a fist */

typedef struct HandShape {
    float index, others; /* 0 is straight and 1 a fist */
    float gap;           /* between the tips of the thumb and index */
} HandShape;

static const HandShape open_hand = {0, 0, OPEN_GAP};
static const HandShape pinch = {0.45f, 0.1f, TOUCHING_GAP};
static const HandShape fist = {1, 1, 0.01f};
static const Pose held_out = {{{0.2f, 1.3f, -0.45f}}, {{0, 0, 0, 1}}};

static void shape_hand(PlayerFixture *fixture, Pose palm, HandShape shape) {
    static const float bones[] = {0.065f, 0.04f, 0.024f, 0.022f};
    Controller *controller = &fixture->controls.controllers[HAND_RIGHT];
    Pose *joints = controller->joints;
    controller->has_joints = true;
    const vec3s shoulder = V3(0.16f, 1.4f, 0);
    controller->hand.aim = (Pose){palm.position, pose_looking(shoulder, palm.position).orientation};
    for (int j = 0; j < JOINT_COUNT; j++) {
        joints[j] = palm;
    }
    for (int finger = 0; finger < 4; finger++) {
        const float bend = FULL_BEND * (finger == 0 ? shape.index : shape.others);
        vec3s at = V3(-0.03f + 0.02f * (float)finger, 0, 0.03f);
        Pose *chain = &joints[JOINT_INDEX_BASE + finger * FINGER_JOINTS];
        chain[0].position = pose_point(palm, at);
        for (int i = 0; i < COUNT(bones); i++) {
            const float angle = bend * (float)i;
            at = vec3_along(at, V3(0, -sinf(angle), -cosf(angle)), bones[i]);
            chain[i + 1].position = pose_point(palm, at);
        }
    }
    joints[JOINT_THUMB_TIP].position =
        vec3_along(joints[JOINT_INDEX_TIP].position, VEC3_RIGHT, -shape.gap);
}

/* Returns the shots fired in a quarter of a second. */
static int hold(PlayerFixture *fixture, Pose palm, HandShape shape) {
    shape_hand(fixture, palm, shape);
    player_fixture_run(fixture, 30);
    return fixture->shots;
}

TEST(a_pinch_fires_at_once_and_noise_does_not_repeat_it) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_BARE_HANDS, NULL);
    assert_int_equal(hold(fixture, held_out, open_hand), 0);
    shape_hand(fixture, held_out, pinch);
    player_fixture_run(fixture, 1);
    assert_int_equal(fixture->shots, 1);
    assert_int_equal(hold(fixture, held_out, (HandShape){0.45f, 0.1f, 0.03f}), 0);
    assert_int_equal(hold(fixture, held_out, pinch), 0);
    assert_false(fixture->input.hands[HAND_RIGHT].grip);
    hold(fixture, held_out, open_hand);
    assert_false(fixture->input.hands[HAND_RIGHT].fire);
    player_fixture_destroy(fixture);
}

TEST(a_pinch_with_the_other_fingers_tucked_in_fires_too) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_BARE_HANDS, NULL);
    assert_int_equal(hold(fixture, held_out, (HandShape){0.45f, 1, TOUCHING_GAP}), 1);
    assert_false(fixture->input.hands[HAND_RIGHT].grip);
    player_fixture_destroy(fixture);
}

TEST(a_fist_grips_and_fires_nothing_as_it_closes_and_opens) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_BARE_HANDS, NULL);
    for (int i = -36; i <= 36; i++) { /* 0.3 s each way */
        const float t = 1.0f - fabsf((float)i) / 36;
        shape_hand(fixture, held_out, (HandShape){t, t, fmaxf(OPEN_GAP * (1 - 1.4f * t), 0.01f)});
        player_fixture_run(fixture, i == 0 ? 60 : 1);
        assert_int_equal(fixture->shots, 0);
        assert_true(i != 0 || fixture->input.hands[HAND_RIGHT].grip);
    }
    assert_false(fixture->input.hands[HAND_RIGHT].grip);
    player_fixture_destroy(fixture);
}

TEST(what_a_fist_holds_turns_with_the_wrist) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_BARE_HANDS, NULL);
    fixture->thing.position = held_out.position;
    hold(fixture, held_out, open_hand);
    hold(fixture, held_out, fist);
    assert_int_equal(fixture->input.grabs[HAND_RIGHT].held, PLAYER_FIXTURE_THING);
    hold(fixture, (Pose){held_out.position, quat_yaw_pitch(0.8f, 0)}, fist);
    assert_vec3_near(quat_to_rotation(fixture->thing.orientation), V3(0, 0.8f, 0), 1e-3);
    assert_vec3_near(fixture->thing.position, held_out.position, 1e-4);
    player_fixture_destroy(fixture);
}

TEST(a_pinch_with_the_palm_to_the_face_opens_the_menu_and_another_presses) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_BARE_HANDS, NULL);
    const Pose raised = {V3(0.1f, 1.5f, -0.4f), glms_quat_mul(glms_quatv(GLM_PIf, VEC3_UP),
                                                              glms_quatv(GLM_PI_2f, VEC3_RIGHT))};
    hold(fixture, raised, open_hand);
    assert_false(fixture->player->menu.open);
    assert_true(player_fixture_draw(fixture)->instance_count > JOINT_COUNT);
    assert_int_equal(hold(fixture, raised, pinch), 0);
    assert_true(fixture->player->menu.open);

    /* Move the hand until the cursor is on the button, as a wearer does. */
    const Rect pause = player_fixture_widget(fixture, "Pause").rect;
    Pose palm = pose_at(V3(0.1f, 1.4f, -0.2f));
    for (int i = 0; i < 8; i++) {
        hold(fixture, palm, open_hand);
        const vec2s cursor = fixture->player->menu.cursors[HAND_RIGHT].point;
        palm.position.x += 0.25f * (pause.left + pause.width / 2 - cursor.x);
        palm.position.y -= 0.25f * (pause.top + pause.height / 2 - cursor.y);
    }
    assert_int_equal(hold(fixture, palm, pinch), 0);
    assert_true(fixture->status.paused);

    /* It is within reach, so a forefinger can press the same button. */
    const Menu *menu = &fixture->player->menu;
    const vec3s button =
        menu_point(menu, V2(pause.left + pause.width / 2, pause.top + pause.height / 2));
    assert_between(glms_vec3_distance(button, fixture->controls.head.position), 0.5, 0.6);
    hold(fixture, palm, open_hand);
    const vec3s finger = glms_vec3_sub(
        hands_fingertip(&fixture->controls.controllers[HAND_RIGHT], HAND_RIGHT), palm.position);
    for (int in = -1; in <= 1; in += 2) {
        palm.position =
            vec3_along(glms_vec3_sub(button, finger), pose_ahead(menu->pose), 0.02f * (float)in);
        assert_int_equal(hold(fixture, palm, open_hand), 0);
        assert_int_equal(fixture->status.paused, in < 0);
    }
    player_fixture_destroy(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pinch_fires_at_once_and_noise_does_not_repeat_it),
        cmocka_unit_test(a_pinch_with_the_other_fingers_tucked_in_fires_too),
        cmocka_unit_test(a_fist_grips_and_fires_nothing_as_it_closes_and_opens),
        cmocka_unit_test(what_a_fist_holds_turns_with_the_wrist),
        cmocka_unit_test(a_pinch_with_the_palm_to_the_face_opens_the_menu_and_another_presses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
