/* The ladder as it is played. Its model alone is in discharge/test_column.c. */
#include "support/check.h"

#include "audio/synth.h"
#include "scenes/ladder/ladder.h"
#include "support/audio_measure.h"
#include "support/scene_fixture.h"

static void keep_column(void *user, const vec3s *points, int count) {
    assert_int_equal(count, COLUMN_POINTS);
    for (int i = 0; i < count; i++) {
        ((vec3s *)user)[i] = points[i];
    }
}

static void take(SceneFixture *fixture, int hand, const char *target) {
    const vec3s place = scene_fixture_locate(fixture, target);
    scene_fixture_point(fixture, hand, vec3_along(place, VEC3_AHEAD, -0.02f), place);
    scene_fixture_step(fixture);
    fixture->person.hands[hand].grip = true;
    scene_fixture_step(fixture);
    assert_int_not_equal(fixture->stage->input.grabs[hand].held, 0);
}

/* Moves a hand for one step. */
static void sweep(SceneFixture *fixture, int hand, vec3s velocity) {
    Hand *moved = &fixture->person.hands[hand];
    moved->pose.position = moved->aim.position =
        vec3_along(moved->pose.position, velocity, STEP_SECONDS);
    moved->velocity = velocity;
    scene_fixture_step(fixture);
}

/* The mean height of the breaks in the next ten seconds, which must be the first. */
static double break_height(SceneFixture *fixture) {
    scene_fixture_run(fixture, 10.0f);
    assert_between(scene_fixture_result(fixture, "breaks"), 2, 8);
    return scene_fixture_result(fixture, "mean_break_height_m");
}

TEST(the_settings_decide_whether_it_strikes_and_where_it_breaks) {
    SceneFixture *fixture = scene_fixture_create("ladder", 1, "ladder.gap=10 ladder.voltage=30.2");
    scene_fixture_tap(fixture);
    scene_fixture_run(fixture, 1.0f);
    assert_near(scene_fixture_result(fixture, "breakdown_kv"), 30.3, 0.01);
    assert_near(scene_fixture_result(fixture, "strikes"), 0, 0);
    assert_true(isnan(scene_fixture_result(fixture, "break_height_m")));
    scene_fixture_draw(fixture, true);

    scene_fixture_set(fixture, "ladder.voltage=30.4");
    scene_fixture_step(fixture);
    assert_near(scene_fixture_result(fixture, "strikes"), 1, 0);
    vec3s points[COLUMN_POINTS];
    stage_polylines(fixture->stage, &(PolylineSink){keep_column, points});
    assert_vec3_near(points[COLUMN_POINTS / 2], scene_fixture_locate(fixture, "gap"), 1e-5);
    assert_near(glms_vec3_distance(points[0], points[COLUMN_POINTS - 1]), 0.01, 1e-5);
    const double usual = break_height(fixture);
    scene_fixture_destroy(fixture);

    fixture = scene_fixture_create("ladder", 1, "ladder.voltage=45");
    assert_between(break_height(fixture) - usual, 0.05, 0.5);
    scene_fixture_destroy(fixture);
    fixture = scene_fixture_create("ladder", 1, "ladder.spread=500");
    assert_between(usual - break_height(fixture), 0.1, 0.5);
    scene_fixture_destroy(fixture);
}

TEST(fire_boosts_it_and_is_felt) {
    SceneFixture *fixture = scene_fixture_create("ladder", 2, "");
    scene_fixture_run(fixture, 10.0f);
    const double usual = scene_fixture_result(fixture, "break_length_m");
    assert_near(fixture->cues.haptics[HAND_RIGHT].strength, 0.0, 0.0);
    fixture->person.hands[HAND_RIGHT].fire = true;
    scene_fixture_run(fixture, 5.0f);
    assert_between(scene_fixture_result(fixture, "break_length_m") / usual, 1.3, 1.5);
    assert_between(fixture->cues.haptics[HAND_RIGHT].strength, 0.2, 1.0);
    scene_fixture_draw(fixture, true);
    scene_fixture_destroy(fixture);
}

TEST(a_hand_bends_a_rod_and_the_foot_goes_with_it) {
    SceneFixture *fixture = scene_fixture_create("ladder", 3, "");
    const vec3s tip = scene_fixture_locate(fixture, "right-rod");
    Rods rods = {.throat = scene_fixture_locate(fixture, "gap"), .gap = 0.006f, .spread = 0.3f};
    take(fixture, HAND_RIGHT, "right-rod");
    for (int i = 0; i < STEPS_PER_SECOND; i++) {
        sweep(fixture, HAND_RIGHT, V3(0.2f, 0.0f, 0.1f));
        rods_bend(&rods, ROD_RIGHT, scene_fixture_locate(fixture, "right-rod"));
        vec3s points[COLUMN_POINTS];
        stage_polylines(fixture->stage, &(PolylineSink){keep_column, points});
        const vec3s foot = points[COLUMN_POINTS - 1];
        const vec3s axis = rods_axis(&rods, ROD_RIGHT, (foot.y - rods.throat.y) / ROD_HEIGHT);
        assert_near(glms_vec3_distance(foot, axis), ROD_RADIUS, 1e-4);
    }
    assert_between(fixture->cues.haptics[HAND_RIGHT].strength, 0.1, 1.0);
    fixture->person.hands[HAND_RIGHT] = (Hand){0};
    assert_between(break_height(fixture) - rods.throat.y, 0.3, 0.65);
    assert_vec3_near(scene_fixture_locate(fixture, "right-rod"),
                     glms_vec3_add(tip, V3(0.2f, 0.0f, 0.1f)), 0.005);
    scene_fixture_destroy(fixture);
}

TEST(the_wheel_turns_the_voltage_until_the_setting_changes) {
    SceneFixture *fixture = scene_fixture_create("ladder", 4, "");
    take(fixture, HAND_LEFT, "wheel");
    for (int i = 0; i < 30; i++) {
        sweep(fixture, HAND_LEFT, V3(0.2f, 0.0f, 0.0f));
    }
    sweep(fixture, HAND_LEFT, VEC3_ZERO); /* a held body trails a moving hand by a step */
    assert_near(scene_fixture_result(fixture, "voltage_kv"), 50.0, 1.0);
    /* Round and round anticlockwise: it stops at nothing, and does not jump to the most. */
    scene_fixture_set(fixture, "ladder.voltage=10");
    for (int i = 0; i < 60; i++) {
        sweep(fixture, HAND_LEFT, V3(0.0f, -0.25f, 0.0f));
        sweep(fixture, HAND_LEFT, V3(i < 15 ? -0.3f : 0.15f, 0.0f, 0.0f));
    }
    assert_near(scene_fixture_result(fixture, "voltage_kv"), 0.0, 0.0);
    fixture->person.hands[HAND_LEFT].grip = false;
    scene_fixture_set(fixture, "ladder.voltage=35");
    scene_fixture_step(fixture);
    assert_near(scene_fixture_result(fixture, "voltage_kv"), 35.0, 0.0);
    scene_fixture_destroy(fixture);
}

TEST(left_alone_the_wheel_and_the_rods_stay_where_the_settings_put_them) {
    SceneFixture *fixture = scene_fixture_create("ladder", 4, "physics.sleep=off");
    scene_fixture_set(fixture, "ladder.voltage=100 ladder.gap=0.5 ladder.spread=800");
    scene_fixture_run(fixture, 3.0f);
    assert_near(scene_fixture_result(fixture, "voltage_kv"), 100.0, 0.0);
    assert_vec3_near(scene_fixture_locate(fixture, "right-rod"),
                     glms_vec3_add(scene_fixture_locate(fixture, "gap"),
                                   V3(0.40025f + ROD_RADIUS, ROD_HEIGHT, 0.0f)),
                     1e-4);
    scene_fixture_destroy(fixture);
}

TEST(a_rod_pulled_any_way_stays_on_its_side_and_can_be_taken_again) {
    SceneFixture *fixture = scene_fixture_create("ladder", 4, "");
    Random random = random_seeded(1);
    for (int pull = 0; pull < 20; pull++) {
        take(fixture, HAND_RIGHT, "right-rod");
        const vec3s velocity = glms_vec3_scale(random_direction(&random), 3.0f);
        for (int i = 0; i < 40; i++) {
            sweep(fixture, HAND_RIGHT, velocity);
        }
        fixture->person.hands[HAND_RIGHT] = (Hand){0};
        scene_fixture_run(fixture, 0.1f);
        const vec3s tip = scene_fixture_locate(fixture, "right-rod");
        assert_between(tip.x, 0.0, 0.46);
        assert_vec3_near(
            world_position(fixture->stage->world, fixture->stage->targets[TARGET_RIGHT_ROD].body),
            tip, 1e-3);
    }
    assert_false(scene_fixture_digest(fixture).not_finite);
    scene_fixture_destroy(fixture);
}

/* How far the arc is blown back by a push toward it with the left hand, from `start`. */
static float blown_back(SceneFixture *fixture, vec3s start) {
    const vec3s way = glms_vec3_sub(start, fixture->person.hands[HAND_LEFT].pose.position);
    for (int i = 0; i < STEPS_PER_SECOND; i++) {
        sweep(fixture, HAND_LEFT, way);
    }
    const float before = scene_fixture_locate(fixture, "arc").z;
    float farthest = 0.0f;
    for (int i = 0; i < 24; i++) {
        sweep(fixture, HAND_LEFT, V3(0.0f, 0.0f, -1.5f));
        farthest = fmaxf(farthest, before - scene_fixture_locate(fixture, "arc").z);
    }
    scene_fixture_destroy(fixture);
    return farthest;
}

TEST(a_hand_or_the_fan_blows_it) {
    SceneFixture *fixture = scene_fixture_create("ladder", 5, "");
    const vec3s close = glms_vec3_add(scene_fixture_locate(fixture, "gap"), V3(0.0f, 0.3f, 0.38f));
    scene_fixture_point(fixture, HAND_LEFT, close, VEC3_ZERO);
    const float by_hand = blown_back(fixture, close);
    assert_between(by_hand, 0.02, 0.3);

    fixture = scene_fixture_create("ladder", 5, "");
    scene_fixture_point(fixture, HAND_LEFT, V3(1.5f, 1.5f, 0.0f), VEC3_ZERO);
    assert_between(blown_back(fixture, V3(1.5f, 1.5f, 0.0f)), 0.0, 0.01);

    fixture = scene_fixture_create("ladder", 5, "");
    take(fixture, HAND_LEFT, "fan");
    assert_between(blown_back(fixture, close), 1.5 * by_hand, 0.3);
}

TEST(its_buzz_peaks_at_twice_the_mains_frequency) {
    const char *const settings[] = {"ladder.mains=50", "ladder.mains=60"};
    SceneFixture *fixture = scene_fixture_create("ladder", 6, "");
    for (int mains = 0; mains < COUNT(settings); mains++) {
        scene_fixture_set(fixture, settings[mains]);
        scene_fixture_run(fixture, 0.3f);
        const SoundCue *loudest = fixture->cues.loops;
        for (int i = 1; i < fixture->cues.loop_count; i++) {
            loudest =
                fixture->cues.loops[i].gain > loudest->gain ? &fixture->cues.loops[i] : loudest;
        }
        assert_vec3_near(loudest->position, scene_fixture_locate(fixture, "arc"), 1e-6);
        assert_near(loudest->pitch, 0.0, 0.0);
        const Samples samples = synth_render(&fixture->arena, loudest->sound, 0);
        const Signal wave =
            signal_between((Signal){samples.mono, samples.count, 1, SYNTH_RATE}, 0.0f, 0.1f);
        int peak = 10;
        for (int hertz = 20; hertz <= 2000; hertz += 10) {
            peak = signal_tone(wave, (float)hertz) > signal_tone(wave, (float)peak) ? hertz : peak;
        }
        assert_int_equal(peak, mains == 0 ? 100 : 120);
    }
    scene_fixture_destroy(fixture);
}

TEST(it_survives_the_ends_of_every_range) {
    const char *const settings[] = {
        "ladder.voltage=100 ladder.gap=0.5 ladder.spread=50 world.gravity=100",
        "ladder.voltage=3 ladder.gap=0.5 ladder.spread=800 world.gravity=9.81",
        "ladder.voltage=100 ladder.gap=30 world.gravity=0",
        "ladder.voltage=0 ladder.gap=60",
    };
    SceneFixture *fixture = scene_fixture_create("ladder", 7, "");
    for (int i = 0; i < COUNT(settings); i++) {
        scene_fixture_set(fixture, settings[i]);
        scene_fixture_run(fixture, 3.0f);
        scene_fixture_draw(fixture, true);
        assert_false(scene_fixture_digest(fixture).not_finite);
    }
    assert_near(scene_fixture_result(fixture, "strikes"), scene_fixture_result(fixture, "breaks"),
                0);
    scene_fixture_destroy(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_settings_decide_whether_it_strikes_and_where_it_breaks),
        cmocka_unit_test(fire_boosts_it_and_is_felt),
        cmocka_unit_test(a_hand_bends_a_rod_and_the_foot_goes_with_it),
        cmocka_unit_test(the_wheel_turns_the_voltage_until_the_setting_changes),
        cmocka_unit_test(left_alone_the_wheel_and_the_rods_stay_where_the_settings_put_them),
        cmocka_unit_test(a_rod_pulled_any_way_stays_on_its_side_and_can_be_taken_again),
        cmocka_unit_test(a_hand_or_the_fan_blows_it),
        cmocka_unit_test(its_buzz_peaks_at_twice_the_mains_frequency),
        cmocka_unit_test(it_survives_the_ends_of_every_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
