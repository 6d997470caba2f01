/* What held things do in the world: fetching, two hands, throws, teleports and pauses. */
#include "math/random.h"
#include "stage/carry.h"
#include "support/check.h"
#include "support/workbench.h"

static vec3s where(const SceneFixture *bench, BodyId id) {
    return world_position(bench->stage->world, id);
}

static BodyId hovered_from(SceneFixture *bench, vec3s from, vec3s at) {
    scene_fixture_point(bench, HAND_RIGHT, from, at);
    scene_fixture_step(bench);
    return bench->stage->input.grabs[HAND_RIGHT].hovered;
}

TEST(a_solid_stops_the_ray_and_the_palm) {
    SceneFixture *bench = workbench_create("");
    const vec3s centre = V3(0, TABLE_TOP + 0.02f, -1);
    const BodyId ball = workbench_ball(bench, centre, 0.02f, 0.05f);
    assert_int_equal(hovered_from(bench, V3(0, 1.5f, 0), centre), ball);
    assert_int_equal(hovered_from(bench, V3(0, 0.5f, -1), centre), 0);
    assert_int_equal(hovered_from(bench, V3(0, 0.84f, -1), V3(0, 0.84f, -5)), 0);
    assert_int_equal(hovered_from(bench, V3(3, 1.2f, -2), centre), 0);
    scene_fixture_destroy(bench);
}

TEST(a_far_grab_brings_the_thing_to_the_palm_or_with_pull_off_leaves_it_on_the_ray) {
    for (int pull = 0; pull < 2; pull++) {
        SceneFixture *bench = workbench_create(pull ? "" : "hands.pull=off");
        const vec3s centre = V3(0, TABLE_TOP + 0.05f, -1), palm = V3(0, 1.2f, 2);
        const BodyId ball = workbench_ball(bench, centre, 0.05f, 0.3f);
        hovered_from(bench, palm, centre);
        workbench_grip(bench, HAND_RIGHT, true);
        scene_fixture_run(bench, 0.6f);
        assert_vec3_near(where(bench, ball), pull ? palm : centre, pull ? 0.05 : 0.001);
        assert_between(glms_vec3_norm(world_velocity(bench->stage->world, ball)), 0, 0.01);
        scene_fixture_destroy(bench);
    }
}

TEST(a_long_thing_comes_by_its_handle_and_is_otherwise_held_where_the_hand_is) {
    for (int far = 0; far < 2; far++) {
        SceneFixture *bench = workbench_create("world.gravity=0");
        Prop *bat = prop_begin(bench->stage, &(BodyDef){.mass = 0.8f, .grabbable = true});
        mesh_capsule(&bat->pen, V3(-0.5f, 0, 0), V3(0.5f, 0, 0), 0.02f);
        bat->handle = (Handle){.from = V3(-0.48f, 0, 0), .to = V3(-0.32f, 0, 0)};
        const BodyId id = prop_place(bat, pose_at(V3(-2, 1.5f, 0)));
        const vec3s palm = V3(-1.7f, 1.5f, far ? 2 : 0);
        hovered_from(bench, palm, V3(-1.7f, 1.5f, -1));
        workbench_grip(bench, HAND_RIGHT, true);
        scene_fixture_run(bench, 1);
        const Pose pose = world_pose(bench->stage->world, id);
        assert_vec3_near(pose_local_point(pose, palm), V3(far ? -0.4f : 0.3f, 0, 0), 0.002);
        assert_vec3_near(glms_quat_rotatev(pose.orientation, VEC3_RIGHT),
                         far ? FIST_AXIS : VEC3_RIGHT, 0.01);
        scene_fixture_destroy(bench);
    }
}

TEST(two_hands_steer_one_thing_and_it_stays_while_either_is_closed) {
    for (int last = 0; last < HAND_COUNT; last++) {
        SceneFixture *bench = workbench_create("");
        const BodyId rod = workbench_add(
            bench, (BodyDef){.shape = shape_capsule(V3(-0.4f, 0, 0), V3(0.4f, 0, 0), 0.02f),
                             .position = V3(0, TABLE_TOP + 0.02f, -1)});
        for (int side = 0; side < HAND_COUNT; side++) {
            workbench_put(bench, side, V3(side == HAND_LEFT ? -0.3f : 0.3f, TABLE_TOP + 0.02f, -1));
            workbench_grip(bench, side, true);
        }
        workbench_move(bench, HAND_RIGHT, V3(0.18f, TABLE_TOP + 0.38f, -1), 0.5f, false);
        workbench_move(bench, HAND_LEFT, V3(-0.42f, TABLE_TOP + 0.38f, -1), 0.5f, false);
        workbench_move(bench, HAND_RIGHT, V3(0.06f, TABLE_TOP + 0.74f, -1), 0.5f, false);
        const vec3s middle = V3(-0.18f, TABLE_TOP + 0.56f, -1);
        workbench_grip(bench, 1 - last, false);
        assert_int_equal(bench->stage->input.grabs[1 - last].released, 0);
        scene_fixture_run(bench, 1);
        const Pose pose = world_pose(bench->stage->world, rod);
        assert_vec3_near(pose.position, middle, 0.003);
        assert_vec3_near(glms_quat_rotatev(pose.orientation, VEC3_RIGHT), V3(0.8f, 0.6f, 0), 0.01);
        workbench_grip(bench, last, false);
        assert_int_equal(bench->stage->input.grabs[last].released, rod);
        assert_false(world_is_held(bench->stage->world, rod));
        scene_fixture_destroy(bench);
    }
}

TEST(a_throw_on_any_curve_goes_where_the_hand_sent_it) {
    Random random = random_seeded(1);
    for (int trial = 0; trial < 30; trial++) {
        SceneFixture *bench = workbench_create("world.gravity=0");
        const float radius = random_range(&random, 0.2f, 0.8f);
        const float rate = random_range(&random, 1, 12) / radius;
        const Pose circle = {
            V3(-3, 2, 0), quat_from_rotation(random_in_box(&random, V3(-3, -3, -3), V3(3, 3, 3)))};
        const BodyId ball =
            workbench_ball(bench, pose_point(circle, V3(radius, 0, 0)), 0.04f, 0.15f);
        workbench_put(bench, HAND_RIGHT, where(bench, ball));
        workbench_grip(bench, HAND_RIGHT, true);
        float angle = 0;
        for (int step = 1; step <= 40; step++) {
            angle += rate * STEP_SECONDS * fminf((float)step / 30, 1);
            bench->person.hands[HAND_RIGHT].grip = step < 40;
            workbench_move(bench, HAND_RIGHT,
                           pose_point(circle, V3(radius * cosf(angle), radius * sinf(angle), 0)),
                           STEP_SECONDS, true);
        }
        const vec3s hand = bench->stage->input.hands[HAND_RIGHT].velocity;
        scene_fixture_run(bench, 0.1f);
        const vec3s thrown = world_velocity(bench->stage->world, ball);
        assert_between(glm_deg(vec3_angle_between(thrown, hand)), 0, 1);
        assert_percent(glms_vec3_norm(thrown), rate * radius, 3);
        scene_fixture_destroy(bench);
    }
}

TEST(a_held_body_is_drawn_at_the_hand_unless_it_is_blocked) {
    SceneFixture *bench = workbench_create("");
    const BodyId ball = workbench_ball(bench, V3(0, 1.2f, -1), 0.05f, 0.5f);
    scene_fixture_point(bench, HAND_LEFT, V3(0, 1.2f, -1), V3(0, 1.2f, -2));
    workbench_grip(bench, HAND_LEFT, true);
    scene_fixture_run(bench, 0.25f);
    Person newer = bench->person;
    newer.hands[HAND_LEFT].aim.position.x = 0.02f;
    Input shown = grab_predict(&bench->stage->input, &newer);
    const Moment moment = {.blend = 0.5f, .input = &shown};
    assert_vec3_near(stage_pose(bench->stage, ball, &moment).position, V3(0.02f, 1.2f, -1), 1e-6);

    workbench_move(bench, HAND_LEFT, V3(0, 0.7f, -1), 0.25f, true);
    shown = bench->stage->input;
    assert_vec3_near(stage_pose(bench->stage, ball, &moment).position, V3(0, 0.95f, -1), 1e-3);
    assert_near(workbench_glove(bench, HAND_LEFT).position.y, 0.95, 0.02);
    assert_between(bench->cues.haptics[HAND_LEFT].strength, 0.5, 1);
    assert_near(bench->cues.haptics[HAND_RIGHT].strength, 0, 0);

    const float held = stage_highlight(ball, &moment);
    shown.grabs[HAND_LEFT] = (Grab){.hovered = ball};
    assert_between(held, 0.01, stage_highlight(ball, &moment) / 2);
    world_remove(bench->stage->world, ball);
    scene_fixture_step(bench);
    assert_int_equal(bench->stage->held[HAND_LEFT], 0);
    scene_fixture_destroy(bench);
}

static void teleport(SceneFixture *bench, vec3s shift) {
    Hand *hand = &bench->person.hands[HAND_RIGHT];
    bench->person.head.position = glms_vec3_add(bench->person.head.position, shift);
    hand->pose.position = hand->aim.position = glms_vec3_add(hand->pose.position, shift);
    bench->person.teleported = true;
    scene_fixture_step(bench);
    bench->person.teleported = false;
}

TEST(a_teleport_brings_what_is_held_and_what_rests_on_it_but_not_into_a_wall) {
    SceneFixture *bench = workbench_create("");
    const BodyId tray = workbench_add(bench, (BodyDef){.shape = shape_box(V3(0.15f, 0.01f, 0.15f)),
                                                       .position = V3(0.5f, 1.2f, 0)});
    const BodyId load = workbench_add(bench, (BodyDef){.shape = shape_box(V3(0.03f, 0.03f, 0.03f)),
                                                       .position = V3(0.5f, 1.24f, 0)});
    scene_fixture_point(bench, HAND_RIGHT, V3(0.5f, 1.2f, 0), V3(0.5f, 1.2f, -1));
    workbench_grip(bench, HAND_RIGHT, true);
    scene_fixture_run(bench, 0.5f);
    teleport(bench, V3(3, 0, -2.5f));
    assert_vec3_near(where(bench, tray), V3(3.5f, 1.2f, -2.5f), 0.002);
    scene_fixture_run(bench, 0.5f);
    assert_vec3_near(where(bench, load), V3(3.5f, 1.24f, -2.5f), 0.005);
    assert_int_equal(bench->cues.sound_count, 0);

    teleport(bench, V3(-1.5f, 0, 0));
    assert_between(where(bench, tray).x, 1.7, WALL_X - 0.149);
    scene_fixture_destroy(bench);
}

static void place(void *stage, BodyId id, Pose pose) {
    stage_place(stage, id, pose, VEC3_ZERO, VEC3_ZERO);
}

TEST(while_paused_a_thing_is_moved_but_not_into_a_table_and_starts_at_rest) {
    for (int held_before = 0; held_before < 2; held_before++) {
        SceneFixture *bench = workbench_create("world.gravity=0");
        const BodyId ball = workbench_ball(bench, V3(-2, 1.5f, 0), 0.05f, 0.5f);
        Hand *hand = &bench->person.hands[HAND_RIGHT];
        workbench_put(bench, HAND_RIGHT, V3(-2, 1.5f, 0));
        workbench_grip(bench, HAND_RIGHT, held_before);
        Arranger arranger = {.place = place, .user = bench->stage};
        arranger_start(&arranger, bench->stage);
        hand->velocity = V3(3, 0, 0);
        for (int frame = 0; frame <= 51; frame++) {
            hand->grip = frame < 51;
            hand->pose.position = hand->aim.position =
                glms_vec3_lerpc(V3(-2, 1.5f, 0), V3(0, TABLE_TOP + 0.01f, -1), (float)frame / 50);
            arranger_update(&arranger, bench->stage, &bench->person, 0.011f);
        }
        const vec3s shown = where(bench, ball);
        assert_vec3_near(shown, V3(0, TABLE_TOP + 0.05f, -1), 0.002);
        hand->velocity = VEC3_ZERO;
        scene_fixture_run(bench, 0.5f);
        assert_vec3_near(where(bench, ball), shown, 0.002);
        scene_fixture_destroy(bench);
    }
}

TEST(a_teleport_leaves_behind_what_it_has_no_room_for) {
    SceneFixture *bench = workbench_create("world.gravity=0");
    const vec3s start = V3(0, 1.5f, 0);
    const BodyId ball = workbench_ball(bench, start, 0.05f, 1);
    bench->stage->input.head.position = V3(0, -1, 0);
    bench->stage->jumps[HAND_RIGHT] = pose_at(V3(0, -3, 0));
    world_add(bench->stage->world, &(BodyDef){.type = BODY_STATIC, .shape = shape_plane(VEC3_UP)});
    carry_body(bench->stage, HAND_RIGHT, ball);
    assert_vec3_near(where(bench, ball), start, 1e-6);
    scene_fixture_destroy(bench);
}

TEST(a_stray_comes_home_to_a_free_place) {
    SceneFixture *bench = workbench_create("world.gravity=0");
    Prop *ball = prop_begin(bench->stage, &(BodyDef){.grabbable = true});
    mesh_sphere(&ball->pen, VEC3_ZERO, 0.05f);
    const vec3s home = V3(0, TABLE_TOP + 0.05f, -1);
    const BodyId id = prop_place(ball, pose_at(home));
    for (int way = 0; way < 5; way++) {
        const vec3s velocities[] = {V3(20, 0, 0), V3(-20, 0, 0), V3(0, 20, 0), V3(0, 0, 20),
                                    V3(0, 0, -20)};
        stage_place(bench->stage, id, pose_at(V3(0, 4, 0)), velocities[way], VEC3_ZERO);
        const BodyId squatter = way == 4 ? workbench_ball(bench, home, 0.05f, 1) : 0;
        scene_fixture_run(bench, 1);
        assert_between(glms_vec3_distance(where(bench, id), home), squatter ? 0.098 : 0,
                       squatter ? 0.2 : 0.001);
    }
    scene_fixture_destroy(bench);
}

TEST(a_fall_knocks_once_and_a_soft_floor_muffles_it) {
    for (int soft = 0; soft < 2; soft++) {
        SceneFixture *bench = workbench_create("");
        world_add(bench->stage->world, &(BodyDef){.type = BODY_STATIC,
                                                  .shape = shape_box(V3(0.5f, 0.5f, 0.5f)),
                                                  .position = V3(-3, 0, 0),
                                                  .substance = soft ? SUBSTANCE_SOFT : 0});
        workbench_add(bench, (BodyDef){.shape = shape_sphere(0.05f),
                                       .substance = SUBSTANCE_METAL,
                                       .position = V3(-3, 1.5f, 0)});
        scene_fixture_run(bench, 2);
        assert_int_equal(bench->cues.sound_count, 2); /* the ball, and the floor */
        assert_ptr_equal(bench->cues.sounds[0].sound, bench->stage->knocks[SUBSTANCE_METAL]);
        assert_ptr_equal(bench->cues.sounds[1].sound,
                         bench->stage->knocks[soft ? SUBSTANCE_SOFT : SUBSTANCE_PLAIN]);
        assert_int_equal(bench->cues.sounds[0].gain < bench->cues.sounds[1].gain, soft);
        assert_vec3_near(bench->cues.sounds[0].position, V3(-3, 0.5f, 0), 1e-3);
        assert_near(bench->cues.haptics[HAND_RIGHT].strength, 0, 0);
        scene_fixture_destroy(bench);
    }
}

TEST(settings_apply_live) {
    SceneFixture *bench = workbench_create("");
    const World *world = bench->stage->world;
    const BodyId ball =
        workbench_add(bench, (BodyDef){.shape = shape_sphere(0.05f), .position = V3(-3, 1, 0)});
    scene_fixture_set(bench, "world.gravity=1.62");
    scene_fixture_run(bench, 1);
    assert_percent(world_velocity(world, ball).y, -1.62, 0.01);
    scene_fixture_run(bench, 1);
    assert_true(world_is_asleep(world, ball));
    scene_fixture_set(bench, "physics.sleep=off");
    scene_fixture_run(bench, 1);
    assert_false(world_is_asleep(world, ball));
    scene_fixture_destroy(bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solid_stops_the_ray_and_the_palm),
        cmocka_unit_test(
            a_far_grab_brings_the_thing_to_the_palm_or_with_pull_off_leaves_it_on_the_ray),
        cmocka_unit_test(a_long_thing_comes_by_its_handle_and_is_otherwise_held_where_the_hand_is),
        cmocka_unit_test(two_hands_steer_one_thing_and_it_stays_while_either_is_closed),
        cmocka_unit_test(a_throw_on_any_curve_goes_where_the_hand_sent_it),
        cmocka_unit_test(a_held_body_is_drawn_at_the_hand_unless_it_is_blocked),
        cmocka_unit_test(a_teleport_brings_what_is_held_and_what_rests_on_it_but_not_into_a_wall),
        cmocka_unit_test(while_paused_a_thing_is_moved_but_not_into_a_table_and_starts_at_rest),
        cmocka_unit_test(a_teleport_leaves_behind_what_it_has_no_room_for),
        cmocka_unit_test(a_stray_comes_home_to_a_free_place),
        cmocka_unit_test(a_fall_knocks_once_and_a_soft_floor_muffles_it),
        cmocka_unit_test(settings_apply_live),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
