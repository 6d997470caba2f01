/* What a scene can do with a body: handles, mass, forces, sleep, hands, events and casts. */
#include "math/random.h"
#include "math/ray.h"
#include "support/lab.h"

static BodyDef ball_at(vec3s position) {
    return (BodyDef){.shape = shape_sphere(0.05f), .mass = 0.5f, .position = position};
}

static BodyDef cube_at(vec3s position) {
    return (BodyDef){
        .shape = shape_box(V3(0.05f, 0.05f, 0.05f)), .mass = 0.5f, .position = position};
}

TEST(slots_are_used_again_and_old_handles_go_stale) {
    Lab lab = lab_open((WorldDef){.max_bodies = 9, .max_parts = 9});
    const BodyId floor = lab_floor(&lab, (Surface){0});
    const size_t used = lab.arena.used;
    BodyId ids[8] = {0};
    for (int i = 0; i < 3000; i++) {
        const BodyId old = ids[i % 8];
        if (old != 0) {
            assert_int_equal(world_add(lab.world, &(BodyDef){.shape = shape_sphere(1)}), 0);
            assert_between(world_position(lab.world, old).y, 0.045, 1);
            world_remove(lab.world, old);
        }
        const vec3s place = V3(0.1f * (i % 8), 0.05f, 0);
        ids[i % 8] = lab_add(&lab, i % 3 == 0 ? ball_at(place) : cube_at(place));
        assert_false(world_has(lab.world, old));
        lab_step(&lab);
    }
    int count = 0;
    for (BodyId id = 0; (id = world_next(lab.world, id)) != 0; count++) {
        if (id != floor) {
            world_remove(lab.world, id);
        }
    }
    lab_step(&lab);
    assert_int_equal(count, 9);
    assert_int_equal(world_stats(lab.world).pairs, 0);
    assert_int_equal(lab.arena.used, used);
    lab_close(&lab);
}

TEST(a_compound_has_the_inertia_of_the_solid_that_it_makes) {
    Lab lab = lab_open((WorldDef){0});
    const Pose turn = {VEC3_ZERO, quat_from_rotation(V3(0.3f, -0.8f, 0.5f))};
    const Shape half = shape_box(V3(0.1f, 0.3f, 0.05f));
    const Shape parts[] = {shape_placed(shape_at(half, V3(0.1f, 0, 0)), turn),
                           shape_placed(shape_at(half, V3(-0.1f, 0, 0)), turn)};
    const BodyId slab = lab_add(&lab, (BodyDef){.parts = parts, .part_count = 2});
    assert_percent(world_info(lab.world, slab)->mass, 24, 0.01);
    const vec3s moments = V3(8 * (0.09f + 0.0025f), 8 * (0.04f + 0.0025f), 8 * (0.04f + 0.09f));
    for (int k = 0; k < 3; k++) {
        const vec3s axis = glms_quat_mat3(turn.orientation).col[k];
        assert_vec3_near(world_inertia_times(lab.world, slab, axis),
                         glms_vec3_scale(axis, moments.raw[k]), 1e-4);
    }
    const BodyId rod = lab_add(
        &lab, (BodyDef){.shape = shape_capsule(V3(-1, 0, 0), V3(1, 0, 0), 0.001f), .mass = 3});
    assert_percent(world_inertia_times(lab.world, rod, VEC3_UP).y, 1, 0.2);
    lab_close(&lab);
}

static void spring(void *user, const Substep *substep) {
    substep->loads[0].force.x -= 0.5f * 1497 * 1497 * substep->poses[0].position.x;
    ++*(int *)user;
}

TEST(a_hook_acts_at_every_substep_and_keeps_a_stiff_spring_stable) {
    int calls = 0;
    Lab lab = lab_open((WorldDef){.substeps = 32, .force_hook = spring, .user = &calls});
    const BodyId ball = lab_add(&lab, ball_at(V3(0.001f, 0, 0)));
    lab_run(&lab, 1);
    assert_int_equal(calls, 32 * STEPS_PER_SECOND);
    assert_percent(
        hypotf(world_position(lab.world, ball).x, world_velocity(lab.world, ball).x / 1497), 0.001,
        12);
    lab_close(&lab);
}

TEST(pushes_last_one_step_and_strikes_act_at_once) {
    Lab lab = lab_open((WorldDef){0});
    world_set_gravity(lab.world, VEC3_ZERO);
    const BodyId ball = lab_add(&lab, ball_at(VEC3_ZERO));
    const BodyId brick = lab_add(&lab, (BodyDef){.shape = shape_box(V3(0.1f, 0.2f, 0.3f)),
                                                 .mass = 2,
                                                 .position = V3(0, 5, 0),
                                                 .damping = 2});
    world_push(lab.world, ball, V3(60, 0, 0), V3(0, 0.6f, 0));
    world_push(lab.world, brick, VEC3_ZERO, V3(0, 0, 12));
    world_strike(lab.world, brick, V3(2, 0, 0), V3(0, 4.8f, 0));
    lab_run(&lab, 0.5f);
    assert_vec3_near(world_velocity(lab.world, ball), V3(1, 0, 0), 1e-5);
    assert_vec3_near(world_spin(lab.world, ball), V3(0, 10, 0), 1e-4);
    assert_percent(world_velocity(lab.world, brick).x, exp(-1), 0.5);
    assert_vec3_near(world_inertia_times(lab.world, brick, world_spin(lab.world, brick)),
                     V3(0, 0, 0.5f), 1e-4);
    const float last = world_position(lab.world, ball).x;
    assert_near(world_blended_pose(lab.world, ball, 0.25f).position.x, last - 0.75f * STEP_SECONDS,
                1e-5);
    lab_close(&lab);
}

TEST(a_ball_turns_by_its_spin_however_fast) {
    Lab lab = lab_open((WorldDef){0});
    BodyDef def = ball_at(VEC3_ZERO);
    def.spin = V3(300, -1200, 400);
    const BodyId ball = lab_add(&lab, def);
    lab_step(&lab);
    const versors expected = quat_from_rotation(glms_vec3_scale(def.spin, STEP_SECONDS));
    assert_near(fabsf(glms_quat_dot(world_pose(lab.world, ball).orientation, expected)), 1, 1e-5);
    lab_close(&lab);
}

TEST(a_stack_sleeps_and_wakes_as_one) {
    Lab lab = lab_open((WorldDef){0});
    world_allow_sleep(lab.world, true);
    lab_floor(&lab, (Surface){0});
    const BodyId low = lab_add(&lab, cube_at(V3(0, 0.05f, 0))),
                 high = lab_add(&lab, cube_at(V3(0, 0.15f, 0)));
    const BodyId apart = lab_add(&lab, cube_at(V3(1, 0.05f, 0)));
    lab_run(&lab, 1);
    assert_int_equal(world_stats(lab.world).awake, 0);
    world_push(lab.world, low, VEC3_ZERO, VEC3_ZERO);
    world_set_gravity(lab.world, world_gravity(lab.world));
    assert_true(world_is_asleep(lab.world, low));

    lab_add(&lab, ball_at(V3(0, 0.4f, 0)));
    lab_run(&lab, 0.3f);
    assert_false(world_is_asleep(lab.world, low));
    assert_true(world_is_asleep(lab.world, apart));
    lab_run(&lab, 1);
    assert_true(world_is_asleep(lab.world, high));

    world_remove(lab.world, low);
    lab_run(&lab, 1.5f);
    assert_near(world_position(lab.world, high).y, 0.05, 1e-3);
    world_set_gravity(lab.world, V3(0, 0.002f, 0));
    lab_run(&lab, 4);
    assert_percent(world_velocity(lab.world, apart).y, 0.008, 5);
    lab_close(&lab);
}

TEST(sleepers_are_struck_as_if_awake) {
    Lab lab = lab_open((WorldDef){0});
    world_allow_sleep(lab.world, true);
    BodyId last = 0;
    for (int i = 0; i < 4; i++) {
        BodyDef def = ball_at(V3(i == 0 ? -0.5f : 0.1f * i, 0, 0));
        def.weightless = true;
        def.asleep = i > 0;
        def.velocity.x = 10;
        def.surface.restitution = 1;
        last = lab_add(&lab, def);
    }
    assert_true(world_is_asleep(lab.world, last));
    lab_run(&lab, 0.1f);
    assert_percent(world_velocity(lab.world, last).x, 10, 0.1);
    lab_close(&lab);
}

TEST(filters_let_bodies_through) {
    Lab lab = lab_open((WorldDef){0});
    lab_floor(&lab, (Surface){0});
    BodyDef def = ball_at(V3(0, 0.05f, 0));
    def.groups = def.ignores = 2;
    const BodyId ghost = lab_add(&lab, def), other = lab_add(&lab, def);
    lab_run(&lab, 0.5f);
    assert_vec3_near(world_position(lab.world, ghost), def.position, 1e-4);
    world_set_filter(lab.world, other, 0, UINT32_MAX);
    lab_run(&lab, 0.5f);
    assert_between(world_position(lab.world, other).y, -2, -1);
    assert_vec3_near(world_position(lab.world, ghost), def.position, 1e-4);
    lab_close(&lab);
}

TEST(a_kinematic_tray_carries_a_box_and_stops_with_its_goal) {
    Lab lab = lab_open((WorldDef){0});
    world_allow_sleep(lab.world, true);
    const BodyId tray =
        lab_add(&lab, (BodyDef){BODY_KINEMATIC, .shape = shape_box(V3(0.3f, 0.01f, 0.3f))});
    const BodyId box = lab_add(&lab, cube_at(V3(0, 0.06f, 0)));
    for (int step = 0; step < STEPS_PER_SECOND; step++) {
        world_move(lab.world, tray, pose_at(VEC3_ZERO));
        lab_step(&lab);
    }
    assert_true(world_is_asleep(lab.world, box));
    for (int step = 1; step <= STEPS_PER_SECOND; step++) {
        const float share = glm_smoothstep(0, 1, step * STEP_SECONDS);
        world_move(lab.world, tray,
                   (Pose){V3(0.4f * share, 0.5f * share, 0), quat_yaw_pitch(share, 0)});
        lab_step(&lab);
    }
    lab_run(&lab, 1);
    assert_vec3_near(world_position(lab.world, tray), V3(0.4f, 0.5f, 0), 1e-6);
    assert_vec3_near(world_position(lab.world, box), V3(0.4f, 0.56f, 0), 1e-3);
    assert_near(quat_to_rotation(world_pose(lab.world, box).orientation).y, 1, 0.01);
    lab_close(&lab);
}

TEST(a_held_body_follows_the_hand_but_not_through_the_floor) {
    const float masses[] = {0.004f, 0.5f, 7.26f};
    for (int i = 0; i < 2 * COUNT(masses); i++) {
        Lab lab = lab_open((WorldDef){0});
        lab_add(&lab, (BodyDef){BODY_STATIC, .shape = shape_box(V3(2, 0.01f, 2)),
                                .position = V3(0, -0.01f, 0)});
        BodyDef def = ball_at(V3(0, 1, 0));
        def.shape = i % 2 == 0 ? def.shape : shape_box(V3(0.1f, 0.05f, 0.07f));
        def.mass = masses[i / 2];
        def.surface.restitution = 0.8f;
        const BodyId body = lab_add(&lab, def);
        for (int step = 0; step <= STEPS_PER_SECOND; step++) {
            const float angle = TAU * step * STEP_SECONDS;
            const Pose goal = {V3(0.5f * sinf(angle), 1, 0), quat_yaw_pitch(angle, 0)};
            world_hold(lab.world, body, goal);
            lab_step(&lab);
            assert_vec3_near(world_position(lab.world, body), goal.position,
                             step < 12 ? 0.06 : 1e-3);
        }
        for (int step = 0; step < STEPS_PER_SECOND; step++) {
            world_hold(lab.world, body, pose_at(V3(0, -1, 0)));
            lab_step(&lab);
            assert_between(world_position(lab.world, body).y, 0.047, 1);
        }
        assert_near(lab_speed(&lab, body), 0, 1e-4);
        world_release(lab.world, body, V3(1, 5, 0), V3(0, 9, 0));
        lab_step(&lab);
        assert_vec3_near(world_velocity(lab.world, body), V3(1, 5 - LAB_GRAVITY * STEP_SECONDS, 0),
                         0.01);
        assert_vec3_near(world_spin(lab.world, body), V3(0, 9, 0), 0.1);
        lab_close(&lab);
    }
}

TEST(a_held_body_pushes_others_and_bears_loads_up_to_its_grip) {
    Lab lab = lab_open((WorldDef){0});
    lab_floor(&lab, (Surface){0});
    BodyDef def = ball_at(V3(0, 0.05f, 0));
    def.grip = 50;
    def.grip_torque = 0.05f;
    const BodyId held = lab_add(&lab, def), box = lab_add(&lab, cube_at(V3(0.2f, 0.05f, 0)));
    for (int step = 1; step <= STEPS_PER_SECOND; step++) {
        world_hold(lab.world, held, pose_at(V3(0.5f * step * STEP_SECONDS, 0.051f, 0)));
        lab_step(&lab);
    }
    assert_near(world_position(lab.world, box).x, 0.6, 0.005);
    for (int force = 40; force <= 60; force += 20) {
        for (int step = 0; step < 30; step++) {
            world_push(lab.world, held, V3(0, force, 0), V3(0, force / 1000.0f, 0));
            lab_step(&lab);
        }
        assert_true((world_position(lab.world, held).y < 0.052f) == (force < 50));
        assert_true((world_spin(lab.world, held).y < 0.1f) == (force < 50));
    }
    lab_close(&lab);
}

TEST(each_bounce_is_one_event_and_rest_is_none) {
    for (int i = 0; i < 2; i++) {
        Lab lab = lab_open((WorldDef){0});
        const BodyId floor = lab_floor(&lab, (Surface){.restitution = 0.5f});
        const BodyId body =
            lab_add(&lab, i == 0 ? ball_at(V3(1, 1.05f, 0)) : cube_at(V3(1, 1.05f, 0)));
        float expected = sqrtf(2 * LAB_GRAVITY);
        for (int step = 0; step < 3 * STEPS_PER_SECOND; step++) {
            lab_step(&lab);
            int count = 0;
            const Impact *impact = world_impacts(lab.world, &count);
            assert_between(count, 0, step < 2 * STEPS_PER_SECOND ? 1 : 0);
            if (count > 0) {
                assert_true(impact->a == body && impact->b == floor);
                assert_near(impact->speed, expected, 0.03);
                assert_near(impact->impulse, 0.5 * expected, 0.015);
                assert_vec3_near(impact->normal, VEC3_UP, 1e-6);
                assert_vec3_near(impact->point, V3(1, 0, 0), i == 0 ? 1e-4 : 0.08);
                expected /= 2;
            }
        }
        assert_between(expected, 0.02, 0.1);
        lab_close(&lab);
    }
}

TEST(touches_give_the_load_and_the_friction_at_any_rate_of_substeps) {
    Lab lab = lab_open((WorldDef){0});
    const BodyId floor = lab_floor(&lab, (Surface){0});
    const BodyId box = lab_add(&lab, cube_at(V3(0, 0.05f, 0)));
    world_set_motion(lab.world, box, V3(5, 0, 0), VEC3_ZERO);
    for (int substeps = 2; substeps <= 16; substeps *= 2) {
        world_set_substeps(lab.world, substeps);
        lab_run(&lab, 0.1f);
        Touch touch;
        assert_int_equal(world_touches(lab.world, box, &touch, 1), 1);
        assert_int_equal(touch.other, floor);
        assert_percent(touch.load, 0.5 * LAB_GRAVITY, 1);
        assert_vec3_near(touch.friction, V3(-0.25f * LAB_GRAVITY, 0, 0), 0.03);
    }
    lab_close(&lab);
}

TEST(rays_hit_a_ball_where_geometry_says) {
    Lab lab = lab_open((WorldDef){0});
    const BodyId ball = lab_add(&lab, ball_at(V3(1, 2, 3)));
    Random random = random_seeded(4);
    for (int i = 0; i < 500; i++) {
        const vec3s from = vec3_along(V3(1, 2, 3), random_direction(&random), 2);
        const vec3s aim = vec3_along(V3(1, 2, 3), random_direction(&random), 0.07f);
        const Ray ray = {from, glms_vec3_normalize(glms_vec3_sub(aim, from))};
        const Hit hit = world_cast(lab.world, &(Cast){from, ray_point(ray, 4)});
        const float distance = ray_hit_sphere(ray, V3(1, 2, 3), 0.05f);
        assert_int_equal(hit.body, isfinite(distance) ? ball : 0);
        assert_near(4 * hit.fraction, fminf(distance, 4), 5e-4);
    }
    lab_close(&lab);
}

TEST(a_cast_finds_the_nearest_part_and_minds_its_filters) {
    Lab lab = lab_open((WorldDef){0});
    const BodyId floor = lab_floor(&lab, (Surface){0});
    const Shape parts[] = {shape_box(V3(0.1f, 0.5f, 0.1f)),
                           shape_capsule(V3(1, 0, -1), V3(1, 0, 1), 0.2f)};
    const BodyId body = lab_add(&lab, (BodyDef){.parts = parts,
                                                .part_count = 2,
                                                .position = V3(0, 2, 0),
                                                .orientation = quat_yaw_pitch(TAU / 4, 0),
                                                .groups = 4});
    Hit hit = world_cast(lab.world, &(Cast){V3(0, 5, 0), V3(0, -5, 0)});
    assert_true(hit.body == body && hit.part == 0);
    assert_vec3_near(hit.point, V3(0, 2.5f, 0), 1e-4);
    assert_vec3_near(hit.normal, VEC3_UP, 1e-4);
    hit = world_cast(lab.world, &(Cast){V3(0.5f, 5, -1), V3(0.5f, -5, -1), .radius = 0.3f});
    assert_true(hit.body == body && hit.part == 1);
    assert_near(hit.fraction, 0.25, 1e-4);
    assert_int_equal(world_cast(lab.world, &(Cast){V3(0, 5, 0), V3(0, -5, 0), .ignores = 4}).body,
                     floor);
    assert_int_equal(world_cast(lab.world, &(Cast){V3(0, 5, 0), V3(0, 1, 0), .skip = body}).body,
                     0);
    assert_near(world_cast(lab.world, &(Cast){V3(0, 2, 0), V3(0, 9, 0)}).fraction, 0, 0);
    lab_close(&lab);
}

TEST(a_swept_cast_meets_a_body_that_crosses_its_path) {
    Lab lab = lab_open((WorldDef){0});
    BodyDef def = cube_at(V3(-2, 0, 0));
    def.velocity.x = 4 * STEPS_PER_SECOND;
    const BodyId body = lab_add(&lab, def);
    lab_step(&lab);
    Cast bolt = {V3(0, 0, 5), V3(0, 0, -5)};
    assert_int_equal(world_cast(lab.world, &bolt).body, 0);
    bolt.swept = true;
    const Hit hit = world_cast(lab.world, &bolt);
    assert_int_equal(hit.body, body);
    assert_vec3_near(hit.point, V3(0, 0, 0.05f), 1e-3);
    lab_close(&lab);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_are_used_again_and_old_handles_go_stale),
        cmocka_unit_test(a_compound_has_the_inertia_of_the_solid_that_it_makes),
        cmocka_unit_test(a_hook_acts_at_every_substep_and_keeps_a_stiff_spring_stable),
        cmocka_unit_test(pushes_last_one_step_and_strikes_act_at_once),
        cmocka_unit_test(a_ball_turns_by_its_spin_however_fast),
        cmocka_unit_test(a_stack_sleeps_and_wakes_as_one),
        cmocka_unit_test(sleepers_are_struck_as_if_awake),
        cmocka_unit_test(filters_let_bodies_through),
        cmocka_unit_test(a_kinematic_tray_carries_a_box_and_stops_with_its_goal),
        cmocka_unit_test(a_held_body_follows_the_hand_but_not_through_the_floor),
        cmocka_unit_test(a_held_body_pushes_others_and_bears_loads_up_to_its_grip),
        cmocka_unit_test(each_bounce_is_one_event_and_rest_is_none),
        cmocka_unit_test(touches_give_the_load_and_the_friction_at_any_rate_of_substeps),
        cmocka_unit_test(rays_hit_a_ball_where_geometry_says),
        cmocka_unit_test(a_cast_finds_the_nearest_part_and_minds_its_filters),
        cmocka_unit_test(a_swept_cast_meets_a_body_that_crosses_its_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
