/* Collisions between every kind of shape: what must happen, and what must not. */
#include "math/random.h"
#include "physics/rigid/state.h"
#include "support/pit_fixture.h"
#include "support/world_fixture.h"

static BodyDef random_body(Random *random, Shape parts[2], bool cylinders) {
    for (int i = 0; i < 2; i++) {
        const vec3s size = random_in_box(random, V3(0.02f, 0.02f, 0.02f), V3(0.08f, 0.08f, 0.08f));
        const Shape kinds[] = {shape_sphere(size.x), shape_box(size),
                               shape_capsule(size, glms_vec3_negate(size), 0.025f),
                               shape_cylinder(V3(0, -size.y, 0), V3(0, size.y, 0), size.x)};
        parts[i] = kinds[random_below(random, COUNT(kinds) - !cylinders)];
    }
    BodyDef def = {.parts = parts, .part_count = 1};
    if (random_below(random, 4) == 0) {
        parts[0] = shape_at(parts[0], V3(0.04f, 0, 0));
        parts[1] = shape_at(parts[1], V3(-0.04f, 0, 0));
        def.part_count = 2;
    }
    def.mass = random_range(random, 0.5f, 2);
    def.orientation = quat_from_rotation(glms_vec3_scale(random_direction(random), 2));
    return def;
}

/* A floor, and walls that lean outward, so that none faces along an axis. */
static void add_bin(const WorldFixture *fixture, float half) {
    world_fixture_floor(fixture, (Surface){.rolling = 0.05f, .spinning = 0.05f});
    for (int i = 0; i < 4; i++) {
        const vec3s outward = V3(cosf(i * TAU / 4), 0, sinf(i * TAU / 4));
        world_fixture_add(fixture, (BodyDef){BODY_STATIC,
                                             .shape = shape_plane(V3(-outward.x, 0.1f, -outward.z)),
                                             .position = glms_vec3_scale(outward, half)});
    }
}

static void drop_jumble(const WorldFixture *fixture, uint64_t seed, int count, BodyId *ids) {
    Random random = random_seeded(seed);
    add_bin(fixture, 0.35f);
    for (int i = 0; i < count; i++) {
        Shape parts[2];
        BodyDef def = random_body(&random, parts, seed > 4);
        def.position = V3(0.36f * (i % 2) - 0.18f, 0.2f + 0.36f * floorf(i / 4.0f),
                          0.36f * (i / 2 % 2) - 0.18f);
        def.surface = (Surface){.restitution = 0.3f * (i % 3), .rolling = 0.05f, .spinning = 0.05f};
        def.spin = glms_vec3_scale(random_direction(&random), 5);
        def.spin_damping = 1; /* or a plank across a ball would rock for ever */
        ids[i] = world_fixture_add(fixture, def);
    }
}

static float energy_of(const WorldFixture *fixture, const BodyId *ids, int count) {
    float energy = 0;
    for (int i = 0; i < count; i++) {
        const float height =
            -glms_vec3_dot(world_gravity(fixture->world), world_position(fixture->world, ids[i]));
        energy += world_kinetic_energy(fixture->world, ids[i]) +
                  world_info(fixture->world, ids[i])->mass * height;
    }
    return energy;
}

TEST(a_jumble_of_shapes_loses_energy_and_falls_asleep) {
    for (uint64_t seed = 1; seed <= 7; seed++) {
        WorldFixture fixture = world_fixture_open((WorldDef){0});
        world_allow_sleep(fixture.world, true);
        BodyId ids[32];
        drop_jumble(&fixture, seed, COUNT(ids), ids);
        float energy = energy_of(&fixture, ids, COUNT(ids));
        for (int step = 0; step < 40 * STEPS_PER_SECOND && world_stats(fixture.world).awake > 0;
             step++) {
            world_fixture_step(&fixture);
            const float now = energy_of(&fixture, ids, COUNT(ids));
            assert_between(now, 0, 1.005f * energy);
            energy = fminf(energy, now);
        }
        assert_int_equal(world_stats(fixture.world).awake, 0);
        for (int i = 0; i < COUNT(ids); i++) {
            assert_between(world_fixture_depth(&fixture, ids[i]), 0, 0.001);
        }
        world_fixture_close(&fixture);
    }
}

TEST(two_free_bodies_keep_their_momentum_and_gain_no_energy) {
    Random random = random_seeded(2);
    int met = 0;
    for (int trial = 0; trial < 500; trial++) {
        WorldFixture fixture = world_fixture_open((WorldDef){.max_bodies = 2, .max_parts = 4});
        world_set_gravity(fixture.world, VEC3_ZERO);
        BodyId ids[2];
        const float speed = trial % 3 == 0 && trial < 300 ? 20 : 2;
        for (int i = 0; i < 2; i++) {
            Shape parts[2];
            BodyDef def = random_body(&random, parts, trial >= 300);
            def.position = V3(0.4f * i - 0.2f, 0.02f * i, 0);
            def.velocity = V3(speed * (1 - 2 * i), 0, 0);
            def.spin = glms_vec3_scale(random_direction(&random), 3);
            def.surface.restitution = trial % 5 * 0.25f;
            ids[i] = world_fixture_add(&fixture, def);
        }
        vec3s linear[2] = {0}, angular[2] = {0};
        const float energy = energy_of(&fixture, ids, 2);
        for (int when = 0; when < 2; when++) {
            world_fixture_run(&fixture, 0.2f * when);
            for (int i = 0; i < 2; i++) {
                const vec3s momentum = glms_vec3_scale(world_velocity(fixture.world, ids[i]),
                                                       world_info(fixture.world, ids[i])->mass);
                const vec3s own =
                    world_inertia_times(fixture.world, ids[i], world_spin(fixture.world, ids[i]));
                linear[when] = glms_vec3_add(linear[when], momentum);
                angular[when] = glms_vec3_add(
                    angular[when],
                    glms_vec3_add(
                        own, glms_vec3_cross(world_position(fixture.world, ids[i]), momentum)));
            }
        }
        met += fabsf(world_velocity(fixture.world, ids[0]).x - speed) > 1e-3f;
        assert_vec3_near(linear[1], linear[0], 1e-4 * speed);
        assert_vec3_near(angular[1], angular[0], 0.025 * speed);
        assert_between(energy_of(&fixture, ids, 2), 0, 1.001 * energy);
        world_fixture_close(&fixture);
    }
    assert_between(met, 490, 500);
}

/* The most by which the energy of a rod rose, J/kg, as it rattled about a room 2 m wide. */
static float gain_of_thrown_rod(Shape rod, Random *random) {
    WorldFixture fixture = world_fixture_open((WorldDef){0});
    for (int i = 0; i < 6; i++) {
        vec3s centre = VEC3_ZERO, half_size = glms_vec3_fill(1.2f);
        centre.raw[i / 2] = i % 2 == 0 ? 1.1f : -1.1f;
        half_size.raw[i / 2] = 0.1f;
        world_fixture_add(
            &fixture,
            (BodyDef){.type = BODY_STATIC, .shape = shape_box(half_size), .position = centre});
    }
    BodyDef def = {.shape = rod, .mass = 1.0f, .surface.friction = 0.8f};
    def.orientation = quat_from_rotation(glms_vec3_scale(random_direction(random), 2.0f));
    def.velocity = glms_vec3_scale(random_direction(random), 12.0f);
    def.spin = glms_vec3_scale(random_direction(random), 30.0f);
    const BodyId id = world_fixture_add(&fixture, def);
    float least = INFINITY, gain = 0.0f;
    for (int step = 0; step < STEPS_PER_SECOND; step++) {
        const float joules = world_kinetic_energy(fixture.world, id) +
                             WORLD_FIXTURE_GRAVITY * world_position(fixture.world, id).y;
        least = fminf(least, joules);
        gain = fmaxf(gain, joules - least);
        world_fixture_step(&fixture);
    }
    world_fixture_close(&fixture);
    return gain;
}

TEST(a_thin_rod_that_tumbles_into_walls_gains_no_energy) {
    const Shape rods[] = {shape_box(V3(0.002f, 0.13f, 0.002f)),
                          shape_cylinder(V3(0, -0.074f, 0), V3(0, 0.074f, 0), 0.004f),
                          shape_capsule(V3(0, -0.5f, 0), V3(0, 0.5f, 0), 0.008f)};
    Random random = random_seeded(1);
    for (int i = 0; i < 30 * COUNT(rods); i++) {
        assert_between(gain_of_thrown_rod(rods[i % COUNT(rods)], &random), 0.0, 0.1);
    }
}

TEST(a_fast_ball_that_just_misses_is_not_turned) {
    const Shape posts[] = {shape_sphere(0.05f), shape_capsule(V3(0, -1, 0), V3(0, 1, 0), 0.05f),
                           shape_box(V3(0.05f, 1, 0.05f))};
    for (int i = 0; i < 120; i++) {
        WorldFixture fixture = world_fixture_open((WorldDef){.max_bodies = 2, .max_parts = 2});
        world_set_gravity(fixture.world, VEC3_ZERO);
        world_fixture_add(&fixture,
                          (BodyDef){i % 2 == 0 ? BODY_STATIC : BODY_DYNAMIC, .shape = posts[i % 3],
                                    .surface = {.restitution = 0.8f}});
        const vec3s velocity = V3(i % 5 == 0 ? 5 : 80, 0, 0);
        const float clearance = i < 60 ? 0.001f : -0.001f;
        const BodyId ball = world_fixture_add(
            &fixture, (BodyDef){.shape = shape_sphere(0.02f),
                                .position = V3(-0.1f - 0.011f * (i % 60), 0, 0.07f + clearance),
                                .velocity = velocity});
        world_fixture_run(&fixture, 0.2f);
        const float change =
            glms_vec3_distance(world_velocity(fixture.world, ball), velocity) / velocity.x;
        assert_between(change, clearance > 0 ? 0 : 0.1, clearance > 0 ? 1e-6 : 1);
        world_fixture_close(&fixture);
    }
}

TEST(the_seams_of_a_floor_give_no_bump) {
    const Shape shapes[] = {shape_sphere(0.05f), shape_box(V3(0.08f, 0.05f, 0.06f)),
                            shape_capsule(V3(-0.1f, 0, 0), V3(0.1f, 0, 0), 0.05f),
                            shape_cylinder(V3(0, -0.05f, 0), V3(0, 0.05f, 0), 0.07f),
                            shape_cylinder(V3(0, 0, -0.1f), V3(0, 0, 0.1f), 0.05f)};
    const float speeds[] = {0.1f, 0.7f, 3, 9};
    for (int i = 0; i < COUNT(shapes) * COUNT(speeds); i++) {
        WorldFixture fixture = world_fixture_open((WorldDef){0});
        const float speed = speeds[i / COUNT(shapes)], tile = 0.23f * speed;
        for (int k = -8; k < 16; k++) {
            world_fixture_add(&fixture,
                              (BodyDef){BODY_STATIC, .shape = shape_box(V3(tile / 2, 0.1f, 1)),
                                        .position = V3(tile * k, -0.1f, 0)});
        }
        const BodyId body =
            world_fixture_add(&fixture, (BodyDef){.shape = shapes[i % COUNT(shapes)],
                                                  .surface = {NO_FRICTION, 0.5f},
                                                  .position = V3(0, 0.05f, 0),
                                                  .velocity = V3(speed, 0, 0)});
        for (int step = 0; step < 2 * STEPS_PER_SECOND; step++) {
            world_fixture_step(&fixture);
            assert_near(world_position(fixture.world, body).y, 0.05, 1e-4);
        }
        assert_near(world_velocity(fixture.world, body).x, speed, 0.005);
        world_fixture_close(&fixture);
    }
}

TEST(bodies_made_in_one_place_part_gently) {
    WorldFixture fixture = world_fixture_open((WorldDef){0});
    world_fixture_floor(&fixture, (Surface){0});
    BodyId ids[12];
    for (int i = 0; i < COUNT(ids); i++) {
        const Shape shapes[] = {shape_sphere(0.05f), shape_box(V3(0.05f, 0.05f, 0.05f)),
                                shape_capsule(VEC3_ZERO, V3(0, 0.1f, 0), 0.03f)};
        ids[i] = world_fixture_add(
            &fixture, (BodyDef){.shape = shapes[i % 3], .mass = 1, .position = V3(i % 3, 0, 0)});
    }
    for (int step = 0; step < 2 * STEPS_PER_SECOND; step++) {
        world_fixture_step(&fixture);
        for (int i = 0; i < COUNT(ids); i++) {
            assert_between(world_fixture_speed(&fixture, ids[i]), 0, 5);
        }
    }
    for (int i = 0; i < COUNT(ids); i++) {
        assert_between(world_fixture_depth(&fixture, ids[i]), 0, 0.001);
    }
    world_fixture_close(&fixture);
}

TEST(a_ball_with_more_contacts_than_colours_bears_them_all) {
    WorldFixture fixture = world_fixture_open((WorldDef){.max_bodies = 80});
    world_fixture_floor(&fixture, (Surface){0});
    const BodyId big = world_fixture_add(
        &fixture, (BodyDef){.shape = shape_sphere(10), .mass = 1000, .position = V3(0, 10, 0)});
    float weight = 1000;
    for (int i = 0; i < 64; i++, weight++) {
        const vec3s direction = glms_vec3_normalize(V3(i % 8 - 3.5f, 400, floorf(i / 8.0f) - 3.5f));
        world_fixture_add(&fixture,
                          (BodyDef){.shape = shape_sphere(0.01f),
                                    .mass = 1,
                                    .surface = {.rolling = 0.1f},
                                    .position = vec3_along(V3(0, 10, 0), direction, 10.01f)});
    }
    world_fixture_run(&fixture, 1);
    Touch touches[80];
    assert_int_equal(world_touches(fixture.world, big, touches, COUNT(touches)), 65);
    assert_int_equal(world_touches(fixture.world, world_next(fixture.world, 0), touches, 1), 1);
    assert_percent(touches[0].load, weight * WORLD_FIXTURE_GRAVITY, 0.5);
    world_fixture_close(&fixture);
}

enum { PIT_LOOKS = 36, STEPS_PER_LOOK = 10 };

/* Stirs a pit with a kinematic ball, which crushes without limit. Gives the deepest overlap that
 * there is at each look. */
static void stir_pit(int seed, float overlaps[PIT_LOOKS]) {
    const Pit pit = {
        .ball_count = 600, .centre = V3(-0.2f, 1, 0.3f), .seed = seed, .wall_height = 3};
    WorldFixture fixture =
        world_fixture_open((WorldDef){.max_bodies = 600 + PIT_STATIC_BODIES + 1});
    BodyId balls[600];
    vec3s centres[600];
    pit_build(&pit, fixture.world, balls);
    const BodyId paddle =
        world_fixture_add(&fixture, (BodyDef){BODY_KINEMATIC, .shape = shape_sphere(0.1f),
                                              .position = vec3_along(pit.centre, VEC3_UP, 1.5f)});
    for (int step = 0; step < PIT_LOOKS * STEPS_PER_LOOK; step++) {
        const float time = step * STEP_SECONDS;
        world_move(
            fixture.world, paddle,
            pose_at(glms_vec3_add(pit.centre, V3(0.2f * sinf(4 * time), fmaxf(1.5f - time, 0.5f),
                                                 0.2f * cosf(4 * time) * fminf(time, 1)))));
        world_fixture_step(&fixture);
        if ((step + 1) % STEPS_PER_LOOK == 0) {
            for (int i = 0; i < pit.ball_count; i++) {
                centres[i] = world_position(fixture.world, balls[i]);
            }
            overlaps[step / STEPS_PER_LOOK] = pit_worst_overlap(&pit, centres);
        }
    }
    world_fixture_close(&fixture);
}

/* The pit is chaotic: with one ball moved by its last bit, a run's worst overlap is anything from 3
 * to 9 mm. Its mean is steady, at 1.39 mm with a standard deviation of 0.14, so that is held close.
 */
TEST(a_stirred_pit_holds_its_balls_apart) {
    enum { SEEDS = 3 };
    float mean = 0, worst = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        float overlaps[PIT_LOOKS];
        stir_pit(seed, overlaps);
        for (int i = 0; i < PIT_LOOKS; i++) {
            mean += overlaps[i] / (SEEDS * PIT_LOOKS);
            worst = fmaxf(worst, overlaps[i]);
        }
    }
    print_message("the deepest overlap is %.2f mm on average, and %.2f mm at worst\n", 1000 * mean,
                  1000 * worst);
    assert_between(mean, 0, 0.0018);
    assert_between(worst, 0, 0.015);
}

TEST(the_broad_phase_finds_just_the_pairs_that_trying_all_does) {
    enum { BODIES = 400 };
    Random random = random_seeded(6);
    WorldFixture fixture = world_fixture_open((WorldDef){.max_bodies = BODIES});
    const World *world = fixture.world;
    world_set_gravity(fixture.world, VEC3_ZERO);
    BodyId ids[BODIES] = {0};
    bool *listed = ARENA_ARRAY(&fixture.arena, bool, BODIES *BODIES);
    for (int step = 0; step < 60; step++) {
        /* All at first, then a few replaced at each step; of many sizes and speeds. */
        for (int i = step % 40; i < BODIES; i += step == 0 ? 1 : 40) {
            if (ids[i] != 0) {
                world_remove(fixture.world, ids[i]);
            }
            BodyDef def = {.shape = shape_sphere(0.02f / random_range(&random, 0.05f, 1))};
            def.position = random_in_box(&random, V3(-1, -1, -1), V3(1, 1, 1));
            def.velocity = glms_vec3_scale(random_direction(&random), i % 9 == 0 ? 10 : 0.3f);
            def.type = random_below(&random, 3) == 0 ? BODY_STATIC : BODY_DYNAMIC;
            ids[i] = world_fixture_add(&fixture, def);
        }
        const Pose elsewhere = pose_at(random_direction(&random));
        world_place(fixture.world, ids[random_below(&random, BODIES)], elsewhere);
        world_fixture_step(&fixture);
        memset(listed, 0, sizeof(bool) * BODIES * BODIES);
        for (int i = 0; i < world->pairs.count; i++) {
            const int a = world->pairs.part_a[i], b = world->pairs.part_b[i];
            assert_false(listed[a * BODIES + b]);
            listed[a * BODIES + b] = listed[b * BODIES + a] = true;
        }
        int wrong = 0;
        for (int a = 0; a < BODIES; a++) {
            for (int b = 0; b < a; b++) {
                wrong += listed[a * BODIES + b] !=
                         (bounds_overlap(&world->broad.bounds[a], &world->broad.bounds[b]) &&
                          !(world->parts[a].is_static && world->parts[b].is_static));
            }
        }
        assert_int_equal(wrong, 0);
    }
    assert_between(world->pairs.count, 50, 5000);
    world_fixture_close(&fixture);
}

TEST(any_scale_speed_and_gravity_stays_bounded) {
    Random random = random_seeded(7);
    for (int trial = 0; trial < 100; trial++) {
        WorldFixture fixture = world_fixture_open((WorldDef){.substeps = 1 + trial % 8});
        world_allow_sleep(fixture.world, trial % 2 == 0);
        world_set_gravity(fixture.world,
                          V3(0, -random_range(&random, 0, trial % 3 == 0 ? 100 : 10), 0));
        add_bin(&fixture, 0.35f);
        const float scale = powf(10, random_range(&random, -1.3f, 0));
        BodyId ids[16];
        for (int i = 0; i < COUNT(ids); i++) {
            Shape parts[2];
            BodyDef def = random_body(&random, parts, trial >= 60);
            for (int k = 0; k < 2; k++) {
                parts[k].radius *= scale;
                parts[k].half_size = glms_vec3_scale(parts[k].half_size, scale);
                parts[k].pose.position = glms_vec3_scale(parts[k].pose.position, scale);
            }
            def.mass = powf(10, random_range(&random, -2, 1));
            def.surface.friction = random_range(&random, 0, 1.5f);
            def.surface.restitution = fmaxf(random_range(&random, -0.5f, 1), 0);
            def.position = V3(0, (0.2f + 0.36f * i) * scale, 0);
            def.velocity = glms_vec3_scale(random_direction(&random), trial % 5 * 8.0f);
            def.spin = glms_vec3_scale(random_direction(&random), trial % 4 * 30.0f);
            ids[i] = world_fixture_add(&fixture, def);
        }
        const float energy = energy_of(&fixture, ids, COUNT(ids));
        for (int step = 0; step < STEPS_PER_SECOND; step++) {
            world_fixture_step(&fixture);
            assert_between(energy_of(&fixture, ids, COUNT(ids)), 0, 1.05f * energy);
        }
        for (int i = 0; i < COUNT(ids); i++) {
            assert_between(world_position(fixture.world, ids[i]).y, -0.01, 1000);
        }
        world_fixture_close(&fixture);
    }
}

TEST(a_world_with_too_many_contacts_drops_some_and_recovers) {
    WorldFixture fixture = world_fixture_open((WorldDef){.max_bodies = 161, .max_parts = 161});
    world_fixture_floor(&fixture, (Surface){0});
    BodyId ids[160];
    for (int i = 0; i < COUNT(ids); i++) {
        ids[i] = world_fixture_add(
            &fixture,
            (BodyDef){.shape = i % 4 == 0 ? shape_box(V3(0.1f, 0.1f, 0.1f)) : shape_sphere(0.1f),
                      .position = V3(1e-4f * i, 1, 0)});
    }
    world_fixture_run(&fixture, 0.05f);
    const int dropped = world_stats(fixture.world).dropped;
    assert_true(dropped > 0);
    for (int i = 0; i < COUNT(ids); i++) {
        world_place(fixture.world, ids[i], pose_at(V3(i, 0.15f, 0)));
    }
    world_fixture_run(&fixture, 0.5f);
    assert_int_equal(world_stats(fixture.world).dropped, dropped);
    for (int i = 0; i < COUNT(ids); i++) {
        assert_vec3_near(world_position(fixture.world, ids[i]), V3(i, 0.1f, 0), 1e-3);
    }
    arena_free(&fixture.arena);
}

static void swirl(void *user, const Substep *substep) {
    for (int slot = 0; slot < *(const int *)user; slot++) {
        substep->loads[slot].force.x -= substep->poses[slot].position.z;
        substep->loads[slot].torque.y += 0.001f;
    }
}

TEST(the_portable_path_gives_the_same_bits) {
    uint64_t hashes[2];
    for (int portable = 0; portable < 2; portable++) {
        int count = 32 + 200 + 2 * PIT_STATIC_BODIES;
        WorldFixture fixture = world_fixture_open((WorldDef){
            .max_bodies = count, .force_hook = swirl, .user = &count, .portable = portable});
        BodyId ids[32];
        drop_jumble(&fixture, 5, COUNT(ids), ids);
        pit_build(&(Pit){200, V3(0, -0.01f, 0), 1, 1}, fixture.world, NULL);
        world_fixture_run(&fixture, 1.5f);
        Digest digest = {0};
        world_digest(fixture.world, &digest);
        hashes[portable] = digest.hash;
        world_fixture_close(&fixture);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jumble_of_shapes_loses_energy_and_falls_asleep),
        cmocka_unit_test(two_free_bodies_keep_their_momentum_and_gain_no_energy),
        cmocka_unit_test(a_thin_rod_that_tumbles_into_walls_gains_no_energy),
        cmocka_unit_test(a_fast_ball_that_just_misses_is_not_turned),
        cmocka_unit_test(the_seams_of_a_floor_give_no_bump),
        cmocka_unit_test(bodies_made_in_one_place_part_gently),
        cmocka_unit_test(a_ball_with_more_contacts_than_colours_bears_them_all),
        cmocka_unit_test(a_stirred_pit_holds_its_balls_apart),
        cmocka_unit_test(the_broad_phase_finds_just_the_pairs_that_trying_all_does),
        cmocka_unit_test(any_scale_speed_and_gravity_stays_bounded),
        cmocka_unit_test(a_world_with_too_many_contacts_drops_some_and_recovers),
        cmocka_unit_test(the_portable_path_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
