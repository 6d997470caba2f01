/* Joints against closed forms, and a grip away from a body's centre. */
#include "math/random.h"
#include "support/world_fixture.h"

#define G WORLD_FIXTURE_GRAVITY
#define ALONG_Z V3(0, 0, 1)

/* 2 kg and 1 m long, from the origin along `direction`. About its end it has ROD_MOMENT. */
static BodyId add_rod(const WorldFixture *fixture, vec3s direction) {
    const vec3s half = glms_vec3_scale(direction, 0.5f);
    return world_fixture_add(fixture,
                             (BodyDef){.shape = shape_cylinder(glms_vec3_negate(half), half, 0.02f),
                                       .mass = 2,
                                       .position = half});
}

#define ROD_MOMENT (2 * (1.0f / 3 + 0.02f * 0.02f / 4))

static float energy_of(const World *world) {
    float energy = 0;
    for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
        energy += world_kinetic_energy(world, id) -
                  world_info(world, id)->mass *
                      glms_vec3_dot(world_gravity(world), world_position(world, id));
    }
    return energy;
}

/* The mean time between upward crossings of x = 0, over ten seconds. */
static float period_of(const WorldFixture *fixture, BodyId id) {
    float before = 0, first = 0, last = 0;
    int crossings = 0;
    for (int step = 1; step <= 10 * STEPS_PER_SECOND; step++) {
        world_fixture_step(fixture);
        const float now = world_position(fixture->world, id).x;
        if (before < 0 && now >= 0) {
            last = (step - now / (now - before)) * STEP_SECONDS;
            first = crossings++ == 0 ? last : first;
        }
        before = now;
    }
    return (last - first) / (crossings - 1);
}

/* T = 2π sqrt(I / m g l) / AGM(1, cos(θ/2)), which is 1.18034 times longer from the level. */
TEST(a_pendulum_keeps_its_period_and_its_energy) {
    for (int i = 0; i < 4; i++) {
        WorldFixture fixture = world_fixture_open((WorldDef){0});
        const float angle = i < 2 ? glm_rad(5) : glm_rad(90);
        const BodyId rod = add_rod(&fixture, V3(sinf(angle), -cosf(angle), 0));
        world_add_joint(fixture.world,
                        &(JointDef){i % 2 ? JOINT_HINGE : JOINT_BALL, rod, .axis = ALONG_Z});
        const float energy = energy_of(fixture.world), period = period_of(&fixture, rod);
        const float change = (energy_of(fixture.world) - energy) / (G * (1 - cosf(angle)));
        print_message("period %.5f s, energy changed by %.2f%%\n", period, 100 * change);
        assert_percent(period, TAU * sqrtf(ROD_MOMENT / G) * (i < 2 ? 1.000476 : 1.18034), 0.1);
        assert_near(change, 0, 0.01);
        assert_near(glms_vec3_norm(world_position(fixture.world, rod)), 0.5, 1e-4);
        world_fixture_close(&fixture);
    }
}

TEST(a_spring_swings_at_its_own_period_and_bends_by_hookes_law) {
    for (int type = JOINT_BALL; type <= JOINT_HINGE; type++) {
        WorldFixture fixture = world_fixture_open((WorldDef){0});
        world_set_gravity(fixture.world, VEC3_ZERO);
        const BodyId rod = add_rod(&fixture, VEC3_UP);
        JointDef def = {type, rod, .axis = type == JOINT_HINGE ? ALONG_Z : VEC3_UP,
                        .stiffness = 30};
        const JointId joint = world_add_joint(fixture.world, &def);
        world_strike(fixture.world, rod, V3(0.5f, 0, 0), VEC3_UP);
        assert_percent(period_of(&fixture, rod), TAU * sqrtf(ROD_MOMENT / 30), 0.1);

        world_remove_joint(fixture.world, joint);
        world_place(fixture.world, rod, pose_at(V3(0, 0.5f, 0)));
        def.damping = 9;
        world_add_joint(fixture.world, &def);
        for (int step = 0; step < 3 * STEPS_PER_SECOND; step++) {
            world_push(fixture.world, rod, VEC3_ZERO, V3(0, 0, -15));
            world_fixture_step(&fixture);
        }
        assert_percent(world_position(fixture.world, rod).x, 0.5f * sinf(0.5f), 0.1);
        world_fixture_close(&fixture);
    }
}

TEST(a_motor_gives_its_torque_until_it_has_its_speed) {
    WorldFixture fixture = world_fixture_open((WorldDef){0});
    const BodyId rod = add_rod(&fixture, VEC3_RIGHT);
    const JointId joint = world_add_joint(
        fixture.world, &(JointDef){JOINT_HINGE, rod, .motor_speed = 10, .motor_torque = 2});
    world_fixture_run(&fixture, 2);
    print_message("%.5f rad/s²\n", world_spin(fixture.world, rod).y / 2);
    assert_percent(world_spin(fixture.world, rod).y, 2 * 2 / ROD_MOMENT, 0.1);
    world_fixture_run(&fixture, 3);
    assert_vec3_near(world_spin(fixture.world, rod), V3(0, 10, 0), 1e-2);
    assert_percent(world_joint_angle(fixture.world, joint), 10 * (5 - 0.5f * 10 * ROD_MOMENT / 2),
                   0.1);
    assert_near(world_position(fixture.world, rod).y, 0, 1e-4);
    world_fixture_close(&fixture);
}

/* A level rod needs m g l / 2 = 9.81 N m. */
TEST(a_brake_holds_just_what_its_torque_can) {
    for (int i = 0; i < 4; i++) {
        WorldFixture fixture = world_fixture_open((WorldDef){0});
        const BodyId rod = add_rod(&fixture, VEC3_RIGHT);
        world_add_joint(fixture.world, &(JointDef){i % 2 ? JOINT_HINGE : JOINT_BALL, rod,
                                                   .axis = i % 2 ? ALONG_Z : VEC3_RIGHT,
                                                   .motor_torque = i < 2 ? 1.02f * G : 0.9f * G});
        world_fixture_run(&fixture, 0.25f);
        assert_near(world_spin(fixture.world, rod).z, i < 2 ? 0 : -0.25f * 0.1f * G / ROD_MOMENT,
                    0.005);
        world_fixture_close(&fixture);
    }
}

TEST(limits_stop_a_joint_at_any_speed) {
    for (int i = 0; i < 12; i++) {
        WorldFixture fixture = world_fixture_open((WorldDef){0});
        world_set_gravity(fixture.world, VEC3_ZERO);
        const BodyId rod = add_rod(&fixture, VEC3_RIGHT);
        const bool cone = i % 3 == 2;
        const JointId joint =
            world_add_joint(fixture.world, &(JointDef){cone ? JOINT_BALL : JOINT_HINGE, rod,
                                                       .axis = cone ? VEC3_RIGHT : ALONG_Z,
                                                       .lower = -0.5f, .upper = 4, .cone = 0.7f});
        const float side = i % 3 == 0 ? -1 : 1, limit = cone ? 0.7f : side < 0 ? 0.5f : 4;
        world_strike(fixture.world, rod, V3(0, side * (2 + 4 * i), 0), VEC3_RIGHT);
        float angle = 0;
        for (int step = 0; step < STEPS_PER_SECOND; step++) {
            world_push(fixture.world, rod, VEC3_ZERO, V3(0, 0, side * 10));
            world_fixture_step(&fixture);
            angle = cone ? vec3_angle_between(world_position(fixture.world, rod), VEC3_RIGHT)
                         : side * world_joint_angle(fixture.world, joint);
            assert_between(angle, 0, limit + 0.01);
        }
        assert_near(angle, limit, 1e-3);
        world_fixture_close(&fixture);
    }
}

/* Some chains still thrash at the end, chaotically, and a blow opens a joint for a moment. So each
 * must close at some time in its last half second, and the last moment is judged by the mean. */
TEST(random_chains_hold_together_and_gain_no_energy) {
    enum { LINKS = 6, CHAINS = 40, STEPS = 3 * STEPS_PER_SECOND };
    Random random = random_seeded(9);
    float widest = 0, lasting = 0, last_mean = 0, gain = 0;
    for (int trial = 0; trial < CHAINS; trial++) {
        WorldFixture fixture = world_fixture_open((WorldDef){0});
        world_fixture_floor(&fixture, (Surface){0});
        BodyId ids[LINKS];
        vec3s halves[LINKS], end = V3(0, 2, 0);
        for (int i = 0; i < LINKS; i++) {
            const vec3s half = halves[i] =
                random_in_box(&random, V3(0.08f, -0.1f, -0.1f), V3(0.15f, 0.1f, 0.1f));
            const vec3s back = glms_vec3_negate(half);
            ids[i] = world_fixture_add(&fixture,
                                       (BodyDef){.shape = i % 2 ? shape_capsule(back, half, 0.02f)
                                                                : shape_cylinder(back, half, 0.03f),
                                                 .mass = random_range(&random, 0.2f, 2),
                                                 .surface = {.restitution = 0.1f * (trial % 5)},
                                                 .position = glms_vec3_add(end, half)});
            const float limit = trial % 3 == 0 ? 0.8f : 0;
            if (i > 0 || trial % 2 == 0) {
                world_add_joint(fixture.world,
                                &(JointDef){random_below(&random, 2) ? JOINT_HINGE : JOINT_BALL,
                                            ids[i], i > 0 ? ids[i - 1] : 0, end,
                                            random_direction(&random), -limit, limit, limit});
            }
            end = vec3_along(end, half, 2);
        }
        const float energy = energy_of(fixture.world);
        float opening = 0, least = INFINITY;
        for (int step = 0; step < STEPS; step++) {
            world_fixture_step(&fixture);
            gain = fmaxf(gain, energy_of(fixture.world) / energy - 1);
            opening = 0;
            for (int i = 1; i < LINKS; i++) {
                opening = fmaxf(opening,
                                glms_vec3_distance(pose_point(world_pose(fixture.world, ids[i - 1]),
                                                              halves[i - 1]),
                                                   pose_point(world_pose(fixture.world, ids[i]),
                                                              glms_vec3_negate(halves[i]))));
            }
            widest = fmaxf(widest, opening);
            least = step >= STEPS - STEPS_PER_SECOND / 2 ? fminf(least, opening) : least;
        }
        assert_true(isfinite(energy_of(fixture.world)));
        lasting = fmaxf(lasting, least);
        last_mean += opening / CHAINS;
        world_fixture_close(&fixture);
    }
    print_message("joints open by %.2f mm, stay open by %.2f mm, and end %.2f mm open on average; "
                  "energy gains %.2f%%\n",
                  1000 * widest, 1000 * lasting, 1000 * last_mean, 100 * gain);
    /* Contacts have the last word, and a chain meets the floor at 13 mm a substep. */
    assert_between(widest, 0, 0.013);
    assert_between(lasting, 0, 0.002);
    assert_between(last_mean, 0, 0.00045);
    assert_between(gain, 0, 0.01);
}

TEST(a_free_hinged_pair_keeps_its_momentum_and_energy) {
    WorldFixture fixture = world_fixture_open((WorldDef){0});
    world_set_gravity(fixture.world, VEC3_ZERO);
    const BodyId rods[] = {add_rod(&fixture, VEC3_RIGHT), add_rod(&fixture, VEC3_UP)};
    world_add_joint(fixture.world, &(JointDef){JOINT_HINGE, rods[0], rods[1], .axis = V3(1, 1, 2)});
    const vec3s impulse = V3(0, 1, 2);
    world_strike(fixture.world, rods[0], impulse, VEC3_RIGHT);
    world_fixture_run(&fixture, 0.1f);
    const float energy = energy_of(fixture.world);
    world_fixture_run(&fixture, 3);
    vec3s linear = VEC3_ZERO, angular = VEC3_ZERO;
    for (int i = 0; i < 2; i++) {
        const vec3s momentum = glms_vec3_scale(world_velocity(fixture.world, rods[i]), 2);
        linear = glms_vec3_add(linear, momentum);
        angular = glms_vec3_add(angular,
                                glms_vec3_cross(world_position(fixture.world, rods[i]), momentum));
        angular = glms_vec3_add(angular, world_inertia_times(fixture.world, rods[i],
                                                             world_spin(fixture.world, rods[i])));
    }
    assert_vec3_near(linear, impulse, 1e-3);
    const vec3s moment = glms_vec3_cross(VEC3_RIGHT, impulse);
    print_message("angular momentum is off by %.2f%%, and energy by %.2f%%\n",
                  100 * glms_vec3_distance(angular, moment) / glms_vec3_norm(moment),
                  100 * (energy_of(fixture.world) / energy - 1));
    assert_vec3_near(angular, moment, 0.01 * glms_vec3_norm(moment));
    assert_percent(energy_of(fixture.world), energy, 2);
    world_fixture_close(&fixture);
}

static uint64_t hash_of(const World *world) {
    Digest digest = {0};
    world_digest(world, &digest);
    return digest.hash;
}

TEST(jointed_bodies_sleep_wake_and_part_together) {
    WorldFixture fixture = world_fixture_open((WorldDef){.max_joints = 2});
    World *world = fixture.world;
    world_allow_sleep(world, true);
    const BodyId post =
        world_fixture_add(&fixture, (BodyDef){BODY_STATIC, .shape = shape_sphere(0.2f)});
    const BodyId upper = add_rod(&fixture, V3(0, -1, 0));
    const BodyId lower = world_fixture_add(
        &fixture, (BodyDef){.shape = shape_sphere(0.1f), .position = V3(0, -1.05f, 0)});
    const JointId top = world_add_joint(world, &(JointDef){JOINT_HINGE, upper, post});
    const JointId knee =
        world_add_joint(world, &(JointDef){JOINT_BALL, lower, upper, V3(0, -1, 0)});
    assert_int_equal(world_add_joint(world, &(JointDef){.a = lower}), 0);
    world_fixture_run(&fixture, 1);
    assert_int_equal(world_stats(world).pairs, 0);
    assert_int_equal(world_stats(world).awake, 0);
    assert_vec3_near(world_position(world, lower), V3(0, -1.05f, 0), 1e-3);

    const uint64_t hash = hash_of(world);
    world_set_motor(world, top, 0, 0);
    assert_int_equal(hash_of(world), hash);
    world_set_motor(world, top, 0.001f, 1);
    world_fixture_run(&fixture, 2);
    assert_int_equal(world_stats(world).awake, 2);
    assert_percent(world_joint_angle(world, top), 0.002, 2);
    const uint64_t driven = hash_of(world);
    world_set_motor(world, top, 0, 1);
    assert_int_not_equal(hash_of(world), driven);
    world_fixture_run(&fixture, 1);
    assert_int_equal(world_stats(world).awake, 0);

    world_remove(world, post);
    assert_true(!world_has_joint(world, top) && world_has_joint(world, knee));
    world_fixture_run(&fixture, 0.5f);
    assert_percent(world_velocity(world, lower).y, -0.5f * G, 0.1);
    world_remove_joint(world, knee);
    world_fixture_step(&fixture);
    assert_int_equal(world_stats(world).contacts, 1);
    const JointId again =
        world_add_joint(world, &(JointDef){.a = lower, .b = upper, .collides = true});
    world_fixture_step(&fixture);
    assert_true(again != top && world_stats(world).contacts == 1);
    world_fixture_close(&fixture);
}

TEST(a_hammer_held_by_its_end_follows_the_hand_or_hangs_from_it) {
    for (int swivels = 0; swivels < 2; swivels++) {
        WorldFixture fixture = world_fixture_open((WorldDef){0});
        const vec3s end = V3(-0.5f, 0, 0);
        const BodyId hammer =
            world_fixture_add(&fixture, (BodyDef){.shape = shape_box(V3(0.04f, 0.08f, 0.04f)),
                                                  .mass = 1,
                                                  .spin_damping = 200 * swivels,
                                                  .grip = 200,
                                                  .grip_torque = swivels ? 1e-3f : 30});
        Pose hand = pose_at(end), goal = pose_at(VEC3_ZERO);
        for (int step = 0; step < 10 * STEPS_PER_SECOND; step++) {
            const float wave = 1 - cosf(TAU * fminf(step * STEP_SECONDS, 1.5f));
            hand = (Pose){V3(-0.5f, 0.2f * wave, 0), quat_yaw_pitch(0.4f * wave, 0)};
            goal = pose_compose(hand, pose_at(glms_vec3_negate(end)));
            world_hold_at(fixture.world, hammer, end, goal);
            world_fixture_step(&fixture);
            assert_vec3_near(pose_point(world_pose(fixture.world, hammer), end), hand.position,
                             0.002);
        }
        assert_vec3_near(world_position(fixture.world, hammer),
                         swivels ? vec3_along(hand.position, VEC3_UP, -0.5f) : goal.position,
                         0.003);
        assert_between(world_fixture_speed(&fixture, hammer), 0, 0.01);
        world_fixture_close(&fixture);
    }
}

/* The hand does not turn, and strays off the handle's circle, as hands do. */
TEST(a_hand_turns_a_crank_by_its_handle) {
    for (int i = 0; i < 2; i++) {
        WorldFixture fixture = world_fixture_open((WorldDef){0});
        const vec3s handle = V3(0.15f, 0, 0.1f);
        const BodyId crank = world_fixture_add(
            &fixture, (BodyDef){.shape = shape_cylinder(V3(0, 0, -0.01f), V3(0, 0, 0.01f), 0.15f),
                                .mass = i ? 5 : 0.3f,
                                .grip = 100,
                                .grip_torque = 1e-3f});
        const JointId joint = world_add_joint(
            fixture.world, &(JointDef){JOINT_HINGE, crank, .axis = ALONG_Z, .motor_torque = 1});
        for (int step = 0; step <= 4 * STEPS_PER_SECOND; step++) {
            const float angle = TAU * fminf(step * STEP_SECONDS, 3),
                        radius = 0.15f + 0.03f * sinf(1.3f * angle);
            const vec3s hand = V3(radius * cosf(angle), radius * sinf(angle), 0.12f);
            world_hold_at(fixture.world, crank, handle, pose_at(glms_vec3_sub(hand, handle)));
            world_fixture_step(&fixture);
            assert_near(world_joint_angle(fixture.world, joint), angle, 0.3);
            assert_vec3_near(world_position(fixture.world, crank), VEC3_ZERO, 1e-3);
        }
        assert_near(world_joint_angle(fixture.world, joint), 3 * TAU, 0.05);
        assert_near(world_spin(fixture.world, crank).z, 0, 0.01);
        world_fixture_close(&fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_keeps_its_period_and_its_energy),
        cmocka_unit_test(a_spring_swings_at_its_own_period_and_bends_by_hookes_law),
        cmocka_unit_test(a_motor_gives_its_torque_until_it_has_its_speed),
        cmocka_unit_test(a_brake_holds_just_what_its_torque_can),
        cmocka_unit_test(limits_stop_a_joint_at_any_speed),
        cmocka_unit_test(random_chains_hold_together_and_gain_no_energy),
        cmocka_unit_test(a_free_hinged_pair_keeps_its_momentum_and_energy),
        cmocka_unit_test(jointed_bodies_sleep_wake_and_part_together),
        cmocka_unit_test(a_hammer_held_by_its_end_follows_the_hand_or_hangs_from_it),
        cmocka_unit_test(a_hand_turns_a_crank_by_its_handle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
