/* The reference values of magnetism, through the integrator. */
#include "math/random.h"
#include "physics/magnets/magnet.h"
#include "physics/magnets/magnet_set.h"
#include "support/check.h"

#define STEP (1.0f / 120.0f)

#ifdef ARCLAB_EMULATED
/* qemu calls a function for each lane, and is 100 times slower here. */
enum { RING_SECONDS = 3, CLOUD_GRADES = 1 };
#else
enum { RING_SECONDS = 60, CLOUD_GRADES = 2 };
#endif

typedef struct Grade {
    float radius, remanence, density;
} Grade;

static const Grade ferrite = {0.02f, 0.4f, 4900};
static const Grade neodymium = {0.005f, 1.3f, 7500};

typedef struct WorldFixture {
    Arena arena;
    World *world;
    MagnetSet *set;
    Grade grade;
    BodyId balls[MAX_DIPOLES];
    int count;
} WorldFixture;

/* No gravity, and no sleep to hide a jitter. */
static void world_fixture_open(WorldFixture *fixture, Grade grade, bool portable) {
    *fixture = (WorldFixture){.grade = grade};
    fixture->set = magnet_set_create(&fixture->arena, portable);
    fixture->world = world_create(&fixture->arena, &(WorldDef){.max_bodies = 600,
                                                               .force_hook = magnet_set_hook,
                                                               .user = fixture->set,
                                                               .portable = portable});
    world_set_gravity(fixture->world, VEC3_ZERO);
    world_allow_sleep(fixture->world, false);
}

static void world_fixture_add_floor(WorldFixture *fixture) {
    world_set_gravity(fixture->world, V3(0, -9.81f, 0));
    world_add(fixture->world, &(BodyDef){.type = BODY_STATIC,
                                         .shape = shape_plane(VEC3_UP),
                                         .surface = {.rolling = 0.02f}});
}

static float ball_mass(Grade grade) {
    return grade.density * 2.0f / 3.0f * TAU * powf(grade.radius, 3);
}

static BodyId world_fixture_add(WorldFixture *fixture, BodyType type, vec3s position, vec3s north,
                                MagnetDef def) {
    def.body = fixture->balls[fixture->count++] = world_add(
        fixture->world, &(BodyDef){.type = type,
                                   .shape = shape_sphere(fixture->grade.radius),
                                   .mass = ball_mass(fixture->grade),
                                   .surface = {0.35f, .rolling = 0.004f, .spinning = 0.01f},
                                   .margin = 0.5f,
                                   .position = position,
                                   .orientation = quat_between(VEC3_UP, north)});
    assert_int_equal(magnet_set_add(fixture->set, fixture->world, &def), fixture->count - 1);
    magnet_set_after_step(fixture->set, fixture->world);
    return def.body;
}

static BodyId world_fixture_magnet(WorldFixture *fixture, BodyType type, vec3s position,
                                   vec3s north) {
    return world_fixture_add(fixture, type, position, north,
                             (MagnetDef){.remanence = fixture->grade.remanence});
}

static BodyId world_fixture_steel(WorldFixture *fixture, vec3s position) {
    return world_fixture_add(fixture, BODY_DYNAMIC, position, VEC3_UP,
                             (MagnetDef){.permeability = 1000});
}

static void world_fixture_run(WorldFixture *fixture, float seconds) {
    for (long i = lroundf(seconds / STEP); i > 0; i--) {
        magnet_set_before_step(fixture->set, fixture->world, STEP);
        world_step(fixture->world, STEP);
        magnet_set_after_step(fixture->set, fixture->world);
    }
}

static double kinetic_energy(const WorldFixture *fixture) {
    double energy = 0;
    for (int i = 0; i < fixture->count; i++) {
        energy += world_kinetic_energy(fixture->world, fixture->balls[i]);
    }
    return energy;
}

static double whole_energy(const WorldFixture *fixture) {
    double energy = kinetic_energy(fixture) + magnet_set_energy(fixture->set);
    for (int i = 0; i < fixture->count; i++) {
        energy -= ball_mass(fixture->grade) *
                  glms_vec3_dot(world_gravity(fixture->world),
                                world_position(fixture->world, fixture->balls[i]));
    }
    return energy;
}

/* Of two magnets on one axis: -mu0 m² / (2 pi r³). */
static double pair_energy(Grade grade, double distance) {
    return -2e-7 * pow(magnet_moment(grade.radius, grade.remanence), 2) / pow(distance, 3);
}

static float distance_between(const WorldFixture *fixture, int a, int b) {
    return glms_vec3_distance(world_position(fixture->world, fixture->balls[a]),
                              world_position(fixture->world, fixture->balls[b]));
}

static vec3s north_of(const WorldFixture *fixture, int index) {
    return glms_quat_rotatev(world_pose(fixture->world, fixture->balls[index]).orientation,
                             VEC3_UP);
}

static float contact_load(const WorldFixture *fixture, BodyId body) {
    Touch touch;
    assert_int_equal(world_touches(fixture->world, body, &touch, 1), 1);
    return touch.load;
}

TEST(touching_neodymium_presses_with_17_newtons) {
    WorldFixture fixture;
    world_fixture_open(&fixture, neodymium, false);
    world_fixture_magnet(&fixture, BODY_DYNAMIC, VEC3_ZERO, VEC3_RIGHT);
    const BodyId other = world_fixture_magnet(&fixture, BODY_DYNAMIC, V3(0.01f, 0, 0), VEC3_RIGHT);
    world_fixture_run(&fixture, 0.1f);
    assert_percent(contact_load(&fixture, other), 17.604, 2);
    assert_percent(fixture.set->rate, 1497, 0.1);
    arena_free(&fixture.arena);
}

TEST(it_takes_17_newtons_to_pull_neodymium_apart) {
    for (int more = 0; more < 2; more++) {
        WorldFixture fixture;
        world_fixture_open(&fixture, neodymium, false);
        world_fixture_magnet(&fixture, BODY_STATIC, VEC3_ZERO, VEC3_RIGHT);
        const BodyId other =
            world_fixture_magnet(&fixture, BODY_DYNAMIC, V3(0.01f, 0, 0), VEC3_RIGHT);
        for (int i = 0; i < 24; i++) {
            const float pull = 17.604f * (more ? 1.02f : 0.98f) * fminf(i / 20.0f, 1);
            world_push(fixture.world, other, V3(pull, 0, 0), VEC3_ZERO);
            world_fixture_run(&fixture, STEP);
        }
        assert_int_equal(magnet_set_largest_cluster(fixture.set), more ? 1 : 2);
        arena_free(&fixture.arena);
    }
}

/* Compares the speed with the energy at every step of the approach. */
static void assert_pair_closes(Grade grade, float start) {
    WorldFixture fixture;
    world_fixture_open(&fixture, grade, false);
    const BodyId left =
        world_fixture_magnet(&fixture, BODY_DYNAMIC, V3(-start / 2, 0, 0), VEC3_RIGHT);
    const BodyId right =
        world_fixture_magnet(&fixture, BODY_DYNAMIC, V3(start / 2, 0, 0), VEC3_RIGHT);
    const double mass = ball_mass(grade);
    int impacts = 0;
    const Impact *impact = NULL;
    for (int i = 0; i < 1200 && impacts == 0; i++) {
        world_fixture_run(&fixture, STEP);
        impact = world_impacts(fixture.world, &impacts);
        const double fall =
            pair_energy(grade, start) - pair_energy(grade, distance_between(&fixture, 0, 1));
        if (impacts == 0 && distance_between(&fixture, 0, 1) < 0.97f * start) {
            const float speed =
                world_velocity(fixture.world, left).x - world_velocity(fixture.world, right).x;
            assert_percent(speed, 2 * sqrt(fall / mass), 5);
        }
    }
    assert_int_equal(impacts, 1);
    const double fall = pair_energy(grade, start) - pair_energy(grade, 2 * grade.radius);
    assert_between(impact->speed / (2 * sqrt(fall / mass)), 0.95, 1.05);

    world_fixture_run(&fixture, 0.1f);
    for (int i = 0; i < 60; i++) {
        world_fixture_run(&fixture, STEP);
        assert_percent(distance_between(&fixture, 0, 1), 2 * grade.radius, 0.5);
        assert_vec3_near(world_velocity(fixture.world, left), VEC3_ZERO, 1e-4);
    }
    arena_free(&fixture.arena);
}

TEST(a_pair_closes_at_the_speed_of_its_energy_and_stays_together) {
    for (int i = 0; i < 8; i++) {
        assert_pair_closes(ferrite, 0.06f + 0.023f * i);
        assert_pair_closes(neodymium, 0.025f + 0.011f * i);
    }
}

/* The figure is for centres that stay put, so these balls are too heavy to shift, and slippery.
 * Steps are cut short to see it. */
TEST(touching_neodymium_rocks_at_1497_radians_a_second) {
    WorldFixture fixture;
    world_fixture_open(&fixture, neodymium, false);
    const float inertia = 0.4f * ball_mass(neodymium) * 0.005f * 0.005f;
    for (int i = 0; i < 2; i++) {
        fixture.balls[i] = world_add(
            fixture.world, &(BodyDef){.shape = shape_sphere(0.005f),
                                      .mass = 10,
                                      .inertia = V3(inertia, inertia, inertia),
                                      .surface.friction = NO_FRICTION,
                                      .position = V3(0.01f * i, 0, 0),
                                      .orientation = quat_between(VEC3_UP, V3(1, 0.02f, 0))});
        magnet_set_add(fixture.set, fixture.world, &(MagnetDef){fixture.balls[i], 1.3f});
    }
    int crossings = 0;
    float before = 1;
    for (int i = 0; i < 2000; i++) {
        magnet_set_before_step(fixture.set, fixture.world, 2e-4f);
        world_step(fixture.world, 2e-4f);
        crossings += north_of(&fixture, 0).y * before < 0;
        before = north_of(&fixture, 0).y;
    }
    assert_percent(crossings * GLM_PI / 0.4, 1497, 1);
    arena_free(&fixture.arena);
}

static vec3s angular_momentum(const WorldFixture *fixture) {
    vec3s sum = VEC3_ZERO;
    for (int i = 0; i < fixture->count; i++) {
        const BodyId ball = fixture->balls[i];
        sum = glms_vec3_add(
            sum, world_inertia_times(fixture->world, ball, world_spin(fixture->world, ball)));
        sum = vec3_along(sum,
                         glms_vec3_cross(world_position(fixture->world, ball),
                                         world_velocity(fixture->world, ball)),
                         ball_mass(fixture->grade));
    }
    return sum;
}

TEST(crossed_magnets_turn_and_swerve_but_keep_angular_momentum_and_energy) {
    WorldFixture fixture;
    world_fixture_open(&fixture, ferrite, false);
    const BodyId first = world_fixture_magnet(&fixture, BODY_DYNAMIC, V3(-0.08f, 0, 0), VEC3_RIGHT);
    const BodyId second = world_fixture_magnet(&fixture, BODY_DYNAMIC, V3(0.08f, 0, 0), VEC3_UP);
    const double energy = whole_energy(&fixture);
    world_fixture_run(&fixture, 0.075f);
    const vec3s spins = world_inertia_times(
        fixture.world, first,
        glms_vec3_add(world_spin(fixture.world, first), world_spin(fixture.world, second)));
    assert_between(glms_vec3_norm(spins), 1e-4, 1e-3);
    assert_vec3_near(angular_momentum(&fixture), VEC3_ZERO, 0.02 * glms_vec3_norm(spins));
    assert_near(whole_energy(&fixture), energy, 0.02 * kinetic_energy(&fixture));
    arena_free(&fixture.arena);
}

TEST(steel_takes_the_induced_moment_and_is_drawn_to_either_pole) {
    for (int pole = -1; pole <= 1; pole += 2) {
        WorldFixture fixture;
        world_fixture_open(&fixture, ferrite, false);
        world_fixture_magnet(&fixture, BODY_STATIC, VEC3_ZERO, V3(pole, 0, 0));
        const BodyId steel = world_fixture_steel(&fixture, V3(0.07f, 0, 0));
        world_fixture_run(&fixture, 1);
        assert_percent(distance_between(&fixture, 0, 1), 0.04, 0.5);
        const double h = 2 * magnet_moment(0.02f, 0.4f) / (4 * GLM_PI * pow(0.04, 3));
        const double induced = 4 * GLM_PI * pow(0.02, 3) * h * 999 / 1002;
        assert_percent(block_get(fixture.set->dipoles.moments, 1).x, pole * induced, 2);
        /* A quarter of the pull of two magnets, pi Br² R² / (6 mu0). */
        assert_percent(contact_load(&fixture, steel), 0.25 * 0.16 * 4e-4 / 24e-7, 2);
        assert_int_equal(magnet_set_largest_cluster(fixture.set), 1);
        arena_free(&fixture.arena);
    }
}

TEST(steel_on_a_magnet_draws_more_steel_and_alone_draws_none) {
    WorldFixture fixture;
    world_fixture_open(&fixture, ferrite, false);
    world_fixture_add(&fixture, BODY_STATIC, VEC3_ZERO, VEC3_RIGHT,
                      (MagnetDef){.remanence = 0.4f, .coil = true});
    world_fixture_steel(&fixture, V3(0.04f, 0, 0));
    world_fixture_steel(&fixture, V3(0.085f, 0, 0));
    world_fixture_run(&fixture, 0.2f);
    assert_near(distance_between(&fixture, 1, 2), 0.045, 1e-6);
    magnet_set_power(fixture.set, 0, 1);
    world_fixture_run(&fixture, 0.5f);
    assert_int_equal(magnet_set_cluster(fixture.set, 2)->count, 3);
    /* The coil alone would give it 1/32 of its own moment; the first ball doubles that, or more. */
    assert_between(block_get(fixture.set->dipoles.moments, 2).x / magnet_moment(0.02f, 0.4f),
                   2.0 / 32, 4.0 / 32);
    arena_free(&fixture.arena);
}

/* It flies past without touching, so the field turns about it, and its moment lags. */
TEST(steel_in_a_turning_field_feels_no_torque) {
    WorldFixture fixture;
    world_fixture_open(&fixture, neodymium, false);
    world_fixture_magnet(&fixture, BODY_STATIC, VEC3_ZERO, VEC3_UP);
    const BodyId steel = world_fixture_steel(&fixture, V3(-0.05f, 0.015f, 0));
    world_set_motion(fixture.world, steel, V3(3, 0, 0), VEC3_ZERO);
    world_fixture_run(&fixture, 4 * STEP);
    assert_between(world_velocity(fixture.world, steel).y, -1, -0.01);
    assert_vec3_near(world_spin(fixture.world, steel), VEC3_ZERO, 1e-6);
    arena_free(&fixture.arena);
}

static void add_ring(WorldFixture *fixture, int count, float height, float phase) {
    const float radius = fixture->grade.radius / sinf(GLM_PIf / count);
    for (int i = 0; i < count; i++) {
        const float angle = TAU * (i + phase) / count;
        world_fixture_magnet(fixture, BODY_DYNAMIC,
                             V3(radius * cosf(angle), height, radius * sinf(angle)),
                             V3(-sinf(angle), 0, cosf(angle)));
    }
}

/* Dropped from a ball's height, so that it starts out ringing. */
static void assert_ring_holds(Grade grade) {
    WorldFixture fixture;
    world_fixture_open(&fixture, grade, false);
    world_fixture_add_floor(&fixture);
    add_ring(&fixture, 10, 3 * grade.radius, 0);
    world_fixture_run(&fixture, 1);
    const double settled = whole_energy(&fixture);
    const vec3s place = world_position(fixture.world, fixture.balls[0]);
    double fastest = 0;
    double gain = 0;
    for (int i = 0; i < RING_SECONDS * 120; i++) {
        world_fixture_run(&fixture, STEP);
        fastest = fmax(fastest, sqrt(2 * kinetic_energy(&fixture) / ball_mass(grade)));
        gain = fmax(gain, (whole_energy(&fixture) - settled) / -settled);
    }
    const float creep = glms_vec3_distance(world_position(fixture.world, fixture.balls[0]), place);
    print_message("%g mm ring: %d substeps, speed %.2g m/s, gain %.2g, creep %.2g m\n",
                  2000 * grade.radius, fixture.set->substeps, fastest, gain, creep);
    assert_int_equal(magnet_set_largest_cluster(fixture.set), 10);
    assert_between(fastest, 0, 1e-3);
    assert_between(gain, 0, 1e-4);
    assert_between(creep, 0, 1e-4);
    arena_free(&fixture.arena);
}

TEST(a_ferrite_ring_holds_for_a_minute) {
    assert_ring_holds(ferrite);
}

TEST(a_neodymium_ring_holds_for_a_minute) {
    assert_ring_holds(neodymium);
}

static void add_cloud(WorldFixture *fixture, int side, uint64_t seed) {
    Random random = random_seeded(seed);
    for (int i = 0; i < side * side * side; i++) {
        const int row = i / side;
        const int layer = row / side;
        const vec3s site = V3(i % side, 1 + row % side, layer);
        const vec3s place = vec3_along(site, random_direction(&random), 0.15f);
        world_fixture_magnet(fixture, BODY_DYNAMIC,
                             glms_vec3_scale(place, 3.5f * fixture->grade.radius),
                             random_direction(&random));
    }
}

/* So many that the substeps are the fewest that are stable, and most pairs are in the far field. */
TEST(a_cloud_collapses_into_a_clump_that_loses_energy_and_comes_to_rest) {
    const Grade grades[] = {ferrite, neodymium};
    for (int i = 0; i < CLOUD_GRADES; i++) {
        WorldFixture fixture;
        world_fixture_open(&fixture, grades[i], false);
        world_fixture_add_floor(&fixture);
        add_cloud(&fixture, 5, 3);
        const double bond = -pair_energy(grades[i], 2 * grades[i].radius);
        const double start = whole_energy(&fixture);
        for (int step = 0; step < 360; step++) {
            world_fixture_run(&fixture, STEP);
            assert_between(whole_energy(&fixture), start - 2.5 * 125 * bond, start + bond);
        }
        float closest = INFINITY;
        double restless = 0; /* a ball that was shot out of it may still be rolling */
        for (int a = 0; a < fixture.count; a++) {
            restless += magnet_set_cluster(fixture.set, a)->magnets > 10
                            ? world_kinetic_energy(fixture.world, fixture.balls[a])
                            : 0;
            for (int b = 0; b < a; b++) {
                closest = fminf(closest, distance_between(&fixture, a, b));
            }
        }
        assert_between(closest / (2 * grades[i].radius), 0.97, 1.0);
        assert_between(restless, 0, 1e-4 * bond);
        assert_in_range(magnet_set_largest_cluster(fixture.set), 60, 125);
        arena_free(&fixture.arena);
    }
}

TEST(a_sleeping_ring_wakes_for_a_coil_and_a_slow_pair_does_not_fall_asleep) {
    WorldFixture fixture;
    world_fixture_open(&fixture, ferrite, false);
    world_allow_sleep(fixture.world, true);
    world_fixture_add_floor(&fixture);
    world_fixture_add(&fixture, BODY_STATIC, V3(0.06f, 0.075f, 0), VEC3_UP,
                      (MagnetDef){.remanence = 1, .coil = true});
    add_ring(&fixture, 10, ferrite.radius, 0);
    world_fixture_run(&fixture, 2);
    assert_true(world_is_asleep(fixture.world, fixture.balls[1]));
    magnet_set_power(fixture.set, 0, 1);
    world_fixture_run(&fixture, 0.5f);
    assert_int_not_equal(magnet_set_cluster(fixture.set, 0)->magnets, 0);
    arena_free(&fixture.arena);

    world_fixture_open(&fixture, ferrite, false);
    world_allow_sleep(fixture.world, true);
    world_fixture_magnet(&fixture, BODY_DYNAMIC, VEC3_ZERO, VEC3_RIGHT);
    world_fixture_magnet(&fixture, BODY_DYNAMIC, V3(0.6f, 0, 0), VEC3_RIGHT);
    world_fixture_run(&fixture, 12);
    assert_int_equal(magnet_set_largest_cluster(fixture.set), 2);
    arena_free(&fixture.arena);
}

TEST(the_portable_path_replays_the_same) {
    Digest digests[2] = {0};
    for (int portable = 0; portable < 2; portable++) {
        WorldFixture fixture;
        world_fixture_open(&fixture, ferrite, portable);
        world_fixture_add_floor(&fixture);
        add_cloud(&fixture, 3, 4);
        world_fixture_steel(&fixture, V3(-0.06f, 0.1f, 0));
        world_fixture_run(&fixture, 0.5f);
        world_digest(fixture.world, &digests[portable]);
        magnet_set_digest(fixture.set, &digests[portable]);
        arena_free(&fixture.arena);
    }
    assert_int_equal(digests[0].hash, digests[1].hash);
    assert_false(digests[0].not_finite);
}

TEST(a_full_set_refuses) {
    WorldFixture fixture;
    world_fixture_open(&fixture, ferrite, false);
    const BodyId body = world_add(fixture.world, &(BodyDef){.shape = shape_sphere(0.02f)});
    for (int i = 0; i <= MAX_DIPOLES; i++) {
        assert_int_equal(magnet_set_add(fixture.set, fixture.world, &(MagnetDef){body, 1}),
                         i < MAX_DIPOLES ? i : -1);
    }
    arena_free(&fixture.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_neodymium_presses_with_17_newtons),
        cmocka_unit_test(it_takes_17_newtons_to_pull_neodymium_apart),
        cmocka_unit_test(a_pair_closes_at_the_speed_of_its_energy_and_stays_together),
        cmocka_unit_test(touching_neodymium_rocks_at_1497_radians_a_second),
        cmocka_unit_test(crossed_magnets_turn_and_swerve_but_keep_angular_momentum_and_energy),
        cmocka_unit_test(steel_takes_the_induced_moment_and_is_drawn_to_either_pole),
        cmocka_unit_test(steel_on_a_magnet_draws_more_steel_and_alone_draws_none),
        cmocka_unit_test(steel_in_a_turning_field_feels_no_torque),
        cmocka_unit_test(a_ferrite_ring_holds_for_a_minute),
        cmocka_unit_test(a_neodymium_ring_holds_for_a_minute),
        cmocka_unit_test(a_cloud_collapses_into_a_clump_that_loses_energy_and_comes_to_rest),
        cmocka_unit_test(a_sleeping_ring_wakes_for_a_coil_and_a_slow_pair_does_not_fall_asleep),
        cmocka_unit_test(the_portable_path_replays_the_same),
        cmocka_unit_test(a_full_set_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
