/* Where the mirror looks from. */
#include "support/check.h"
#include "support/player_fixture.h"

static PlayerFixture *watched(MirrorView view) {
    PlayerFixture *fixture = player_fixture_create(DEVICE_CONTROLLERS, NULL);
    fixture->common_values[VIEW_MIRROR] = view;
    player_fixture_run(fixture, 2);
    return fixture;
}

static float tilt_of(Pose pose) {
    return glms_quat_rotatev(pose.orientation, VEC3_RIGHT).y;
}

TEST(the_steady_view_is_level_ignores_a_shake_and_follows_a_turn) {
    PlayerFixture *fixture = watched(MIRROR_STEADY);
    for (int i = 0; i < STEPS_PER_SECOND; i++) {
        const float shake = 0.1f * sinf(5.0f * TAU * (float)i * STEP_SECONDS);
        fixture->controls.head.orientation =
            glms_quat_mul(quat_yaw_pitch(shake, 0.0f), glms_quatv(0.4f, VEC3_AHEAD));
        player_fixture_run(fixture, 1);
        assert_near(vec3_yaw(pose_ahead(player_mirror_pose(fixture->player))), 0.0, 0.025);
        assert_near(tilt_of(player_mirror_pose(fixture->player)), 0.0, 1e-5);
    }
    fixture->controls.head.orientation = quat_yaw_pitch(3.0f, -0.5f);
    player_fixture_run(fixture, 2 * STEPS_PER_SECOND);
    assert_true(vec3_angle_between(pose_ahead(player_mirror_pose(fixture->player)),
                                   pose_ahead(fixture->controls.head)) < 0.01f);
    player_fixture_destroy(fixture);
}

TEST(the_camera_faces_the_wearer_is_fetched_unknown_to_the_scene_and_stays) {
    PlayerFixture *fixture = watched(MIRROR_CAMERA);
    const Pose first = player_mirror_pose(fixture->player);
    const vec3s to_head = glms_vec3_sub(fixture->controls.head.position, first.position);
    assert_true(vec3_angle_between(pose_ahead(first), to_head) < 0.3f);

    Hand *hand = &fixture->controls.controllers[HAND_RIGHT].hand;
    player_fixture_aim(fixture, first.position);
    hand->grip = true;
    player_fixture_run(fixture, STEPS_PER_SECOND / 2);
    assert_false(fixture->input.hands[HAND_RIGHT].grip);
    player_fixture_draw(fixture);
    hand->pose = hand->aim = (Pose){V3(-0.5f, 1.0f, 0.0f), glms_quatv(0.7f, VEC3_AHEAD)};
    player_fixture_run(fixture, STEPS_PER_SECOND / 2);
    hand->grip = false;
    player_fixture_run(fixture, 1);
    const Pose placed = player_mirror_pose(fixture->player);
    assert_true(glms_vec3_distance(placed.position, hand->pose.position) < 0.15f);
    assert_near(tilt_of(placed), 0.0, 1e-5);

    hand->pose.position.x = 0.3f;
    player_fixture_aim(fixture, fixture->thing.position);
    hand->grip = true;
    player_fixture_run(fixture, 3);
    assert_int_equal(fixture->input.grabs[HAND_RIGHT].held, PLAYER_FIXTURE_THING);
    assert_true(glms_vec3_eqv(player_mirror_pose(fixture->player).position, placed.position));
    player_fixture_destroy(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_steady_view_is_level_ignores_a_shake_and_follows_a_turn),
        cmocka_unit_test(the_camera_faces_the_wearer_is_fetched_unknown_to_the_scene_and_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
