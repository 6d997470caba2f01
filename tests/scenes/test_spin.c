/* What all stations of the spin scene share: shots, throws, ghosts and measurements. */
#include <stdio.h>

#include "math/random.h"
#include "physics/rigid/world.h"
#include "scenes/spin/spin.h"
#include "support/check.h"
#include "support/scene_fixture.h"

/* Fires with these settings, and runs until the shot has been measured. */
static void shoot(SceneFixture *fixture, const char *settings) {
    scene_fixture_set(fixture, settings);
    scene_fixture_run(fixture, 0.4f); /* the least time between two shots */
    scene_fixture_tap(fixture);
    for (int i = 0; i < 200 && isnan(scene_fixture_result(fixture, "carry_m")); i++) {
        scene_fixture_run(fixture, 0.1f);
    }
}

/* Takes the ball from its stand, and lets go of it with this motion. */
static void throw_ball(SceneFixture *fixture, int index, vec3s velocity, vec3s spin) {
    Hand *hand = &fixture->person.hands[index];
    const vec3s start = scene_fixture_locate(fixture, "ball");
    scene_fixture_point(fixture, index, start, glms_vec3_add(start, VEC3_AHEAD));
    scene_fixture_step(fixture);
    hand->grip = true;
    hand->velocity = velocity;
    hand->spin = spin;
    for (int step = 0; step < 12; step++) {
        scene_fixture_step(fixture);
        hand->pose.position = hand->aim.position =
            vec3_along(hand->pose.position, velocity, STEP_SECONDS);
    }
    hand->grip = false;
    scene_fixture_step(fixture);
    *hand = (Hand){0}; /* out of the way of the next throw */
}

TEST(every_chip_lands_about_as_steeply_as_it_left) {
    SceneFixture *fixture = scene_fixture_create("spin", 1, "spin.station=golf spin.backspin=0");
    for (int elevation = 20; elevation <= 40; elevation += 2) {
        for (int speed = 2; speed <= 8; speed++) {
            char settings[64];
            snprintf(settings, sizeof settings, "spin.speed=%d spin.elevation=%d", speed,
                     elevation);
            shoot(fixture, settings);
            assert_near(scene_fixture_result(fixture, "landing_deg"), elevation, 3);
        }
    }
    scene_fixture_destroy(fixture);
}

TEST(a_cue_ball_that_is_pocketed_at_once_is_measured) {
    SceneFixture *fixture = scene_fixture_create("spin", 1, "spin.station=pool");
    shoot(fixture, "spin.speed=3 spin.backspin=0 spin.heading=18");
    assert_between(scene_fixture_result(fixture, "carry_m"), 1, 2.5);
    scene_fixture_destroy(fixture);
}

TEST(sidespin_alone_steers_a_bowling_ball) {
    for (int way = -1; way <= 1; way++) {
        char settings[64];
        snprintf(settings, sizeof settings, "spin.sidespin=%d", 294 * way);
        SceneFixture *fixture = scene_fixture_create("spin", 1, "spin.station=bowling");
        shoot(fixture, settings);
        assert_near(scene_fixture_result(fixture, "side_m"), 0.95 * way, way == 0 ? 0.001 : 0.1);
        scene_fixture_destroy(fixture);
    }
}

TEST(a_drive_is_measured_as_the_model_predicts) {
    SceneFixture *fixture =
        scene_fixture_create("spin", 1, "spin.station=golf spin.speed=74.65568");
    assert_true(isnan(scene_fixture_result(fixture, "carry_m")));
    scene_fixture_tap(fixture);
    assert_true(fixture->cues.sound_count > 0 && fixture->cues.haptics[HAND_RIGHT].strength > 0.0f);
    scene_fixture_run(fixture, 3.0f);
    assert_true(isnan(scene_fixture_result(fixture, "carry_m"))); /* still in the air */
    scene_fixture_run(fixture, 5.0f);
    assert_percent(scene_fixture_result(fixture, "carry_m"), 276.53 * 0.9144, 0.2);
    assert_percent(scene_fixture_result(fixture, "apex_m"), 36.24 * 0.9144, 0.5);
    assert_percent(scene_fixture_result(fixture, "landing_deg"), 40.15, 0.5);
    assert_near(scene_fixture_result(fixture, "side_m"), 0, 1e-3);
    assert_between(scene_fixture_result(fixture, "ghost_carry_m"), 100, 170);
    assert_between(scene_fixture_result(fixture, "ghost_apex_m"), 5, 11);

    shoot(fixture, "spin.sidespin=800");
    const double slice = scene_fixture_result(fixture, "side_m");
    assert_between(slice, 15, 50);
    assert_near(scene_fixture_result(fixture, "ghost_side_m"), 0, 1e-3);
    shoot(fixture, "spin.sidespin=-800 spin.heading=20"); /* side is from the shot's own line */
    assert_percent(scene_fixture_result(fixture, "side_m"), -slice, 0.5);
    scene_fixture_destroy(fixture);
}

TEST(short_chips_are_as_exact_as_long_drives) {
    SceneFixture *fixture =
        scene_fixture_create("spin", 1, "spin.station=golf spin.air=0 spin.elevation=40");
    const double speeds[] = {1.5, 3, 8, 40};
    for (int i = 0; i < COUNT(speeds); i++) {
        char settings[64];
        snprintf(settings, sizeof settings, "spin.speed=%g spin.heading=%d", speeds[i], 10 * i);
        shoot(fixture, settings);
        const double rise = speeds[i] * sinf(glm_rad(40));
        assert_percent(scene_fixture_result(fixture, "carry_m"),
                       speeds[i] * speeds[i] * sinf(glm_rad(80)) / 9.81, 1.5);
        assert_percent(scene_fixture_result(fixture, "apex_m"), rise * rise / (2 * 9.81), 2.5);
        assert_near(scene_fixture_result(fixture, "landing_deg"), 40, 1);
    }
    scene_fixture_destroy(fixture);
}

TEST(shots_at_the_edges_are_measured_too) {
    SceneFixture *fixture = scene_fixture_create("spin", 1, "spin.station=golf spin.backspin=0");
    shoot(fixture, "spin.speed=3 spin.elevation=0"); /* a putt never leaves the ground */
    assert_near(scene_fixture_result(fixture, "carry_m"), 0, 0.03);
    shoot(fixture, "spin.speed=0");
    assert_near(scene_fixture_result(fixture, "carry_m"), 0, 1e-3);
    shoot(fixture, "spin.speed=30 spin.elevation=-5");
    assert_near(scene_fixture_result(fixture, "carry_m"), 0, 0.03);
    shoot(fixture, "spin.speed=10 spin.elevation=90");
    assert_between(scene_fixture_result(fixture, "apex_m"), 4.7, 5.1);
    assert_near(scene_fixture_result(fixture, "landing_deg"), 90, 0.1);
    shoot(fixture,
          "spin.speed=80 spin.elevation=0 spin.backspin=4000"); /* lift alone takes it up */
    assert_between(scene_fixture_result(fixture, "carry_m"), 100, 260);
    shoot(fixture,
          "spin.speed=102 spin.elevation=12 spin.backspin=2200"); /* a long-drive champion */
    assert_between(scene_fixture_result(fixture, "carry_m"), 310, 380);
    scene_fixture_destroy(fixture);
}

TEST(a_throw_curves_the_way_the_wrist_turned) {
    SceneFixture *fixture = scene_fixture_create("spin", 1, "");
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        const float clockwise = hand == HAND_RIGHT ? 1.0f : -1.0f;
        throw_ball(fixture, hand, V3(-2, 5, -9), V3(0, -25 * clockwise, 0));
        assert_int_equal(scene_fixture_result(fixture, "throws"), hand + 1);
        assert_percent(scene_fixture_result(fixture, "launch_spin_rpm"), 25 * 60 / TAU, 2);
        scene_fixture_run(fixture, 2.0f);
        assert_between(clockwise * scene_fixture_result(fixture, "side_m"), 0.5, 1.2);
        assert_near(scene_fixture_result(fixture, "ghost_side_m"), 0, 1e-3);
    }
    throw_ball(fixture, HAND_RIGHT, V3(0, 0.2f, 0), VEC3_ZERO); /* only put down */
    assert_int_equal(scene_fixture_result(fixture, "shots"), 2);
    scene_fixture_destroy(fixture);
}

TEST(the_ghost_disturbs_nothing) {
    SceneFixture *with = scene_fixture_create("spin", 1, "spin.sidespin=0");
    SceneFixture *without = scene_fixture_create("spin", 1, "spin.sidespin=0 spin.ghost=off");
    shoot(with, "");
    shoot(without, "");
    assert_near(scene_fixture_result(with, "carry_m"), scene_fixture_result(without, "carry_m"), 0);
    assert_near(scene_fixture_result(with, "ghost_carry_m"), scene_fixture_result(with, "carry_m"),
                1e-3);
    assert_true(isnan(scene_fixture_result(without, "ghost_carry_m")));
    scene_fixture_destroy(with);
    scene_fixture_destroy(without);
}

TEST(pointing_steers_unless_that_is_turned_off) {
    SceneFixture *fixture = scene_fixture_create("spin", 1, "spin.sidespin=0");
    const vec3s tee = scene_fixture_locate(fixture, "tee");
    scene_fixture_point(fixture, HAND_RIGHT, V3(0.2f, 1.3f, 0), glms_vec3_add(tee, V3(-5, 0, -10)));
    shoot(fixture, "spin.steer=off");
    assert_near(scene_fixture_locate(fixture, "shot").x, tee.x, 1e-3);
    shoot(fixture, "spin.steer=on");
    const vec3s run = glms_vec3_sub(scene_fixture_locate(fixture, "shot"), tee);
    assert_percent(run.x / run.z, 0.5, 0.5);
    scene_fixture_destroy(fixture);
}

/* Often at an end of its range, where faults gather. */
static double random_value(Random *random, double low, double high) {
    const float share = glm_clamp_zo(random_range(random, -0.15f, 1.15f));
    return low + (high - low) * share;
}

TEST(random_settings_never_blow_up) {
    for (int station = 0; station < setting_choice_count(&spin_settings[SPIN_STATION]); station++) {
        char settings[64];
        snprintf(settings, sizeof settings, "spin.station=%s spin.pit_balls=60",
                 spin_settings[SPIN_STATION].choices[station]);
        SceneFixture *fixture = scene_fixture_create("spin", (uint64_t)station + 1, settings);
        const World *world = fixture->stage->world;
        Random random = random_seeded((uint64_t)station + 40);
        for (int round = 0; round < 30; round++) {
            for (int i = 0; i < SPIN_SETTING_COUNT; i++) {
                const Setting *setting = &spin_settings[i];
                if (!setting->restarts) {
                    fixture->values[i] = setting->choices != NULL
                                             ? random_below(&random, setting_choice_count(setting))
                                             : random_value(&random, setting->min, setting->max);
                }
            }
            fixture->common_values[WORLD_GRAVITY] =
                round % 2 ? 9.81 : random_value(&random, 0, 100);
            fixture->common_values[COMFORT_FLASHES] = random_below(&random, 2);
            fixture->common_values[PHYSICS_SLEEP] = random_below(&random, 2);
            scene_fixture_point(fixture, HAND_RIGHT, V3(0, 1.3f, 0),
                                random_in_box(&random, V3(-3, 0, -6), V3(3, 2, 1)));
            fixture->person.hands[HAND_RIGHT].grip = round % 5 == 0;
            scene_fixture_tap(fixture);
            scene_fixture_run(fixture, random_range(&random, 0.01f, 0.7f));
            assert_false(scene_fixture_digest(fixture).not_finite);
            for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
                assert_between(glms_vec3_norm(world_velocity(world, id)), 0, 450);
                assert_between(world_position(world, id).y, -0.3, 1e4);
            }
            scene_fixture_draw(fixture, true);
        }
        scene_fixture_destroy(fixture);
    }
}

TEST(the_flag_waves_with_fresh_normals_and_shows_the_wind) {
    SceneFixture *fixture = scene_fixture_create("spin", 1, "spin.wind=5");
    const Geometry *sheets = &scene_fixture_draw(fixture, false)->sheets;
    const int probe = 140; /* near its free corner */
    assert_true(sheets->vertex_count > probe);
    const Vertex before = sheets->vertices[probe];
    scene_fixture_run(fixture, 0.4f);
    const Vertex after = scene_fixture_draw(fixture, false)->sheets.vertices[probe];
    assert_between(glms_vec3_distance(before.position, after.position), 0.02, 1);
    assert_between(vec3_angle_between(before.normal, after.normal), 0.1, 2.5);
    assert_near(glms_vec3_norm(after.normal), 1, 1e-4);
    const struct {
        const char *settings;
        vec3s way;
    } winds[] = {{"spin.wind=15", {{0, 0, 1}}}, {"spin.wind_from=90", {{-1, 0, 0}}}};
    for (int i = 0; i < COUNT(winds); i++) {
        scene_fixture_set(fixture, winds[i].settings);
        const Vertex *edge = scene_fixture_draw(fixture, false)->sheets.vertices;
        assert_between(
            vec3_angle_between(glms_vec3_sub(edge[10].position, edge[0].position), winds[i].way), 0,
            0.4);
    }
    /* In a calm it is spread, and still stirs. */
    scene_fixture_set(fixture, "spin.wind=0");
    const vec3s calm = scene_fixture_draw(fixture, false)->sheets.vertices[probe].position;
    assert_between(glms_vec3_norm(vec3_level(glms_vec3_sub(calm, sheets->vertices[0].position))),
                   1.5, 2.4);
    scene_fixture_run(fixture, 1.0f);
    scene_fixture_draw(fixture, false);
    assert_between(glms_vec3_distance(calm, sheets->vertices[probe].position), 0.03, 0.6);
    scene_fixture_destroy(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drive_is_measured_as_the_model_predicts),
        cmocka_unit_test(every_chip_lands_about_as_steeply_as_it_left),
        cmocka_unit_test(a_cue_ball_that_is_pocketed_at_once_is_measured),
        cmocka_unit_test(sidespin_alone_steers_a_bowling_ball),
        cmocka_unit_test(short_chips_are_as_exact_as_long_drives),
        cmocka_unit_test(shots_at_the_edges_are_measured_too),
        cmocka_unit_test(a_throw_curves_the_way_the_wrist_turned),
        cmocka_unit_test(the_ghost_disturbs_nothing),
        cmocka_unit_test(pointing_steers_unless_that_is_turned_off),
        cmocka_unit_test(random_settings_never_blow_up),
        cmocka_unit_test(the_flag_waves_with_fresh_normals_and_shows_the_wind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
