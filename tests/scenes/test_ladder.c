/* The ladder as it is played. Its model alone is in unit/test_column.c. */
#include "support/check.h"

#include "audio/synth.h"
#include "discharge/column.h"
#include "support/ear.h"
#include "support/rig.h"

static void keep_column(void *user, const vec3s *points, int count) {
    assert_int_equal(count, COLUMN_POINTS);
    for (int i = 0; i < count; i++) {
        ((vec3s *)user)[i] = points[i];
    }
}

static void take(Rig *rig, int hand, const char *target) {
    const vec3s place = rig_locate(rig, target);
    rig_point(rig, hand, vec3_along(place, VEC3_AHEAD, -0.02f), place);
    rig_step(rig);
    rig->person.hands[hand].grip = true;
    rig_step(rig);
    assert_int_not_equal(rig->input.grabs[hand].held, 0);
}

/* Moves a hand for one step. */
static void sweep(Rig *rig, int hand, vec3s velocity) {
    Hand *moved = &rig->person.hands[hand];
    moved->pose.position = moved->aim.position =
        vec3_along(moved->pose.position, velocity, STEP_SECONDS);
    moved->velocity = velocity;
    rig_step(rig);
}

/* The mean height of the breaks in the next ten seconds, which must be the first. */
static double break_height(Rig *rig) {
    rig_run(rig, 10.0f);
    assert_between(rig_result(rig, "breaks"), 2, 8);
    return rig_result(rig, "mean_break_height_m");
}

TEST(the_settings_decide_whether_it_strikes_and_where_it_breaks) {
    Rig *rig = rig_create("ladder", 1, "ladder.gap=10 ladder.voltage=30.2");
    rig_tap(rig);
    rig_run(rig, 1.0f);
    assert_near(rig_result(rig, "breakdown_kv"), 30.3, 0.01);
    assert_near(rig_result(rig, "strikes"), 0, 0);
    assert_true(isnan(rig_result(rig, "break_height_m")));
    rig_draw(rig, true);

    rig_set(rig, "ladder.voltage=30.4");
    rig_step(rig);
    assert_near(rig_result(rig, "strikes"), 1, 0);
    vec3s points[COLUMN_POINTS];
    rig->scene->polylines(rig->state, &(PolylineSink){keep_column, points});
    assert_vec3_near(points[COLUMN_POINTS / 2], rig_locate(rig, "gap"), 1e-5);
    assert_near(glms_vec3_distance(points[0], points[COLUMN_POINTS - 1]), 0.01, 1e-5);
    const double usual = break_height(rig);
    rig_destroy(rig);

    rig = rig_create("ladder", 1, "ladder.voltage=45");
    assert_between(break_height(rig) - usual, 0.05, 0.5);
    rig_destroy(rig);
    rig = rig_create("ladder", 1, "ladder.spread=500");
    assert_between(usual - break_height(rig), 0.1, 0.5);
    rig_destroy(rig);
}

TEST(fire_boosts_it_and_is_felt) {
    Rig *rig = rig_create("ladder", 2, "");
    rig_run(rig, 10.0f);
    const double usual = rig_result(rig, "break_length_m");
    assert_near(rig->cues.haptics[HAND_RIGHT].strength, 0.0, 0.0);
    rig->person.hands[HAND_RIGHT].fire = true;
    rig_run(rig, 5.0f);
    assert_between(rig_result(rig, "break_length_m") / usual, 1.3, 1.5);
    assert_between(rig->cues.haptics[HAND_RIGHT].strength, 0.2, 1.0);
    rig_draw(rig, true);
    rig_destroy(rig);
}

TEST(a_hand_bends_a_rod_and_the_foot_goes_with_it) {
    Rig *rig = rig_create("ladder", 3, "");
    const vec3s tip = rig_locate(rig, "right-rod");
    Rods rods = {.throat = rig_locate(rig, "gap"), .gap = 0.006f, .spread = 0.3f};
    take(rig, HAND_RIGHT, "right-rod");
    for (int i = 0; i < STEPS_PER_SECOND; i++) {
        sweep(rig, HAND_RIGHT, V3(0.2f, 0.0f, 0.1f));
        rods_bend(&rods, ROD_RIGHT, rig_locate(rig, "right-rod"));
        vec3s points[COLUMN_POINTS];
        rig->scene->polylines(rig->state, &(PolylineSink){keep_column, points});
        const vec3s foot = points[COLUMN_POINTS - 1];
        const vec3s axis = rods_axis(&rods, ROD_RIGHT, (foot.y - rods.throat.y) / ROD_HEIGHT);
        assert_near(glms_vec3_distance(foot, axis), ROD_RADIUS, 1e-4);
    }
    assert_between(rig->cues.haptics[HAND_RIGHT].strength, 0.1, 1.0);
    rig->person.hands[HAND_RIGHT] = (Hand){0};
    assert_between(break_height(rig) - rods.throat.y, 0.3, 0.65);
    assert_vec3_near(rig_locate(rig, "right-rod"), glms_vec3_add(tip, V3(0.2f, 0.0f, 0.1f)), 0.005);
    rig_destroy(rig);
}

TEST(the_wheel_turns_the_voltage_until_the_setting_changes) {
    Rig *rig = rig_create("ladder", 4, "");
    take(rig, HAND_LEFT, "wheel");
    for (int i = 0; i < 30; i++) {
        sweep(rig, HAND_LEFT, V3(0.2f, 0.0f, 0.0f));
    }
    assert_near(rig_result(rig, "voltage_kv"), 50.0, 1.0);
    /* Round and round anticlockwise: it stops at nothing, and does not jump to the most. */
    rig_set(rig, "ladder.voltage=10");
    for (int i = 0; i < 60; i++) {
        sweep(rig, HAND_LEFT, V3(0.0f, -0.25f, 0.0f));
        sweep(rig, HAND_LEFT, V3(i < 15 ? -0.3f : 0.15f, 0.0f, 0.0f));
    }
    assert_near(rig_result(rig, "voltage_kv"), 0.0, 0.0);
    rig->person.hands[HAND_LEFT].grip = false;
    rig_set(rig, "ladder.voltage=35");
    rig_step(rig);
    assert_near(rig_result(rig, "voltage_kv"), 35.0, 0.0);
    rig_destroy(rig);
}

/* How far the arc is blown back by a push toward it with the left hand, from `start`. */
static float blown_back(Rig *rig, vec3s start) {
    const vec3s way = glms_vec3_sub(start, rig->person.hands[HAND_LEFT].pose.position);
    for (int i = 0; i < STEPS_PER_SECOND; i++) {
        sweep(rig, HAND_LEFT, way);
    }
    const float before = rig_locate(rig, "arc").z;
    float farthest = 0.0f;
    for (int i = 0; i < 24; i++) {
        sweep(rig, HAND_LEFT, V3(0.0f, 0.0f, -1.5f));
        farthest = fmaxf(farthest, before - rig_locate(rig, "arc").z);
    }
    rig_destroy(rig);
    return farthest;
}

TEST(a_hand_or_the_fan_blows_it) {
    Rig *rig = rig_create("ladder", 5, "");
    const vec3s close = glms_vec3_add(rig_locate(rig, "gap"), V3(0.0f, 0.3f, 0.38f));
    rig_point(rig, HAND_LEFT, close, VEC3_ZERO);
    const float by_hand = blown_back(rig, close);
    assert_between(by_hand, 0.02, 0.3);

    rig = rig_create("ladder", 5, "");
    rig_point(rig, HAND_LEFT, V3(1.5f, 1.5f, 0.0f), VEC3_ZERO);
    assert_between(blown_back(rig, V3(1.5f, 1.5f, 0.0f)), 0.0, 0.01);

    rig = rig_create("ladder", 5, "");
    take(rig, HAND_LEFT, "fan");
    assert_between(blown_back(rig, close), 1.5 * by_hand, 0.3);
}

TEST(its_buzz_peaks_at_twice_the_mains_frequency) {
    const char *const settings[] = {"ladder.mains=50", "ladder.mains=60"};
    Rig *rig = rig_create("ladder", 6, "");
    for (int mains = 0; mains < COUNT(settings); mains++) {
        rig_set(rig, settings[mains]);
        rig_run(rig, 0.3f);
        const SoundCue *loudest = rig->cues.loops;
        for (int i = 1; i < rig->cues.loop_count; i++) {
            loudest = rig->cues.loops[i].gain > loudest->gain ? &rig->cues.loops[i] : loudest;
        }
        assert_vec3_near(loudest->position, rig_locate(rig, "arc"), 1e-6);
        assert_near(loudest->pitch, 0.0, 0.0);
        const Samples samples = synth_render(&rig->arena, loudest->sound);
        const Trace trace =
            ear_between((Trace){samples.mono, samples.count, 1, SYNTH_RATE}, 0.0f, 0.1f);
        int peak = 10;
        for (int hertz = 20; hertz <= 2000; hertz += 10) {
            peak = ear_tone(trace, (float)hertz) > ear_tone(trace, (float)peak) ? hertz : peak;
        }
        assert_int_equal(peak, mains == 0 ? 100 : 120);
    }
    rig_destroy(rig);
}

TEST(it_survives_the_ends_of_every_range) {
    const char *const settings[] = {
        "ladder.voltage=100 ladder.gap=0.5 ladder.spread=50 world.gravity=100",
        "ladder.voltage=3 ladder.gap=0.5 ladder.spread=800 world.gravity=9.81",
        "ladder.voltage=100 ladder.gap=30 world.gravity=0",
        "ladder.voltage=0 ladder.gap=60",
    };
    Rig *rig = rig_create("ladder", 7, "");
    for (int i = 0; i < COUNT(settings); i++) {
        rig_set(rig, settings[i]);
        rig_run(rig, 3.0f);
        rig_draw(rig, true);
        assert_false(rig_digest(rig).not_finite);
    }
    assert_near(rig_result(rig, "strikes"), rig_result(rig, "breaks"), 0);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_settings_decide_whether_it_strikes_and_where_it_breaks),
        cmocka_unit_test(fire_boosts_it_and_is_felt),
        cmocka_unit_test(a_hand_bends_a_rod_and_the_foot_goes_with_it),
        cmocka_unit_test(the_wheel_turns_the_voltage_until_the_setting_changes),
        cmocka_unit_test(a_hand_or_the_fan_blows_it),
        cmocka_unit_test(its_buzz_peaks_at_twice_the_mains_frequency),
        cmocka_unit_test(it_survives_the_ends_of_every_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
