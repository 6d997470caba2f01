#include <stdio.h>

#include "core/words.h"
#include "scenes/arcs/arcs.h"
#include "scenes/lab/state.h"
#include "support/check.h"
#include "support/geometry.h"
#include "support/scene_fixture.h"

static void keep_first(void *user, const vec3s *points, int count) {
    ArcLine *line = user;
    for (int i = 0; i < count && line->count == 0; i++) {
        line->points[i] = points[i];
    }
    line->count = line->count == 0 ? count : line->count;
}

static ArcLine exported(const SceneFixture *fixture) {
    ArcLine line = {0};
    stage_polylines(fixture->stage, &(PolylineSink){keep_first, &line});
    return line;
}

/* The spark that is burning to something, or NULL. */
static const Channel *spark_to(const SceneFixture *fixture, Terminal end) {
    const Arcs *arcs = fixture->state;
    for (const Channel *channel = arcs->channels; channel < arcs->channels + MAX_CHANNELS;
         channel++) {
        if (channel_is_live(channel) && channel->kind != CHANNEL_BRUSH &&
            terminal_shares(&channel->to, &end)) {
            return channel;
        }
    }
    return NULL;
}

static BodyId body_of(const SceneFixture *fixture, const char *target) {
    return fixture->stage->targets[words_find(fixture->scene->targets, target)].body;
}

static bool is_burning(const SceneFixture *fixture, const char *target) {
    return spark_to(fixture, (Terminal){.body = body_of(fixture, target)}) != NULL;
}

static void put(SceneFixture *fixture, const char *target, vec3s place) {
    world_place(fixture->stage->world, body_of(fixture, target), pose_at(place));
}

static void hold_fire(SceneFixture *fixture, float seconds) {
    fixture->person.hands[HAND_RIGHT].fire = true;
    scene_fixture_run(fixture, seconds);
    fixture->person.hands[HAND_RIGHT].fire = false;
}

static void aim_at(SceneFixture *fixture, const char *target) {
    scene_fixture_point(fixture, HAND_RIGHT, V3(0.2f, 1.3f, -0.3f),
                        scene_fixture_locate(fixture, target));
}

TEST(each_style_runs_from_the_underside_to_the_knob_that_is_aimed_at) {
    static const char *const styles[] = {"arcs.style=plasma", "arcs.style=jagged",
                                         "arcs.style=smooth"};
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "arcs.duration=0.1");
    assert_int_equal(exported(fixture).count, 0);
    for (int i = 0; i < 90; i++) {
        const char *knob = fixture->scene->targets[i / 3 % RECEPTOR_COUNT];
        scene_fixture_set(fixture, styles[i % 3]);
        aim_at(fixture, knob);
        scene_fixture_tap(fixture);
        const ArcLine line = exported(fixture);
        assert_vec3_near(line.points[line.count - 1], scene_fixture_locate(fixture, knob), 1e-5);
        assert_near(glms_vec3_distance(line.points[0], EMITTER_CENTRE), EMITTER_RADIUS, 1e-5);
        assert_true(line.points[0].y < EMITTER_CENTRE.y - 0.7f * EMITTER_RADIUS);
        if (i % 3 == 2) {
            assert_between(glm_deg(polyline_sharpest_turn(line.points, line.count)), 0, 15);
        }
        scene_fixture_draw(fixture, true);
        scene_fixture_run(fixture, 0.4f);
    }
    assert_near(scene_fixture_result(fixture, "strikes"), 90, 0);
    scene_fixture_destroy(fixture);
}

TEST(a_tap_burns_for_the_duration_and_holding_sustains_it) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "arcs.duration=2");
    scene_fixture_tap(fixture);
    assert_true(fixture->cues.sound_count > 0 && fixture->cues.haptics[HAND_RIGHT].strength > 0.5f);
    scene_fixture_run(fixture, 1.95f);
    assert_true(is_burning(fixture, "knob"));
    scene_fixture_run(fixture, 0.1f);
    assert_false(is_burning(fixture, "knob"));

    fixture->person.hands[HAND_RIGHT].fire = true;
    scene_fixture_run(fixture, 5);
    assert_true(is_burning(fixture, "knob"));
    assert_near(scene_fixture_result(fixture, "strikes"), 2, 0);
    scene_fixture_destroy(fixture);
}

TEST(a_near_wand_takes_the_arc_and_feels_it) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "");
    const vec3s middle = glms_vec3_center(EMITTER_CENTRE, scene_fixture_locate(fixture, "knob"));
    fixture->person.hands[HAND_RIGHT].fire = true;
    scene_fixture_point(fixture, HAND_LEFT, glms_vec3_add(middle, V3(0, 0, 1.5f)), middle);
    scene_fixture_run(fixture, 0.1f);
    assert_near(fixture->cues.haptics[HAND_LEFT].strength, 0, 0);
    scene_fixture_point(fixture, HAND_LEFT, glms_vec3_add(middle, V3(0, 0, 0.6f)), middle);
    scene_fixture_run(fixture, 0.4f);
    assert_non_null(spark_to(fixture, terminal_wand(fixture->state, HAND_LEFT)));
    assert_false(is_burning(fixture, "knob"));
    assert_near(fixture->cues.haptics[HAND_LEFT].strength, 1, 0);
    scene_fixture_destroy(fixture);
}

TEST(a_thrown_ball_draws_the_arc_while_it_passes) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "arcs.duration=10");
    const Arcs *arcs = fixture->state;
    const vec3s middle = glms_vec3_center(EMITTER_CENTRE, scene_fixture_locate(fixture, "knob"));
    world_place(arcs->stage->world, body_of(fixture, "ball"),
                pose_at(glms_vec3_add(middle, V3(0, 0, 2))));
    world_set_motion(arcs->stage->world, body_of(fixture, "ball"), V3(0, 1.96f, -5), VEC3_ZERO);
    scene_fixture_tap(fixture);
    assert_false(is_burning(fixture, "ball"));
    scene_fixture_run(fixture, 0.4f);
    assert_true(is_burning(fixture, "ball"));
    assert_vec3_near(spark_to(fixture, terminal_knob(arcs, 0))->path.points[0],
                     scene_fixture_locate(fixture, "ball"), 1e-5);
    scene_fixture_run(fixture, 1);
    assert_false(is_burning(fixture, "ball"));
    assert_true(is_burning(fixture, "knob"));
    scene_fixture_destroy(fixture);
}

TEST(a_receptor_stands_can_be_carried_and_can_be_knocked_over) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "");
    const Arcs *arcs = fixture->state;
    scene_fixture_run(fixture, 2);
    assert_between(scene_fixture_result(fixture, "receptor_moved_m"), 0, 0.002);

    const vec3s start = scene_fixture_locate(fixture, "knob");
    for (int i = 0; i <= 120; i++) {
        const vec3s hand =
            glms_vec3_add(start, V3(-0.005f * i, -0.3f + 0.1f * sinf(GLM_PIf * i / 120), 0.1f));
        scene_fixture_point(fixture, HAND_RIGHT, hand, glms_vec3_add(hand, VEC3_AHEAD));
        fixture->person.hands[HAND_RIGHT].grip = true;
        scene_fixture_step(fixture);
    }
    scene_fixture_run(fixture, 0.3f);
    fixture->person.hands[HAND_RIGHT].grip = false;
    scene_fixture_run(fixture, 1);
    assert_vec3_near(scene_fixture_locate(fixture, "knob"), glms_vec3_add(start, V3(-0.6f, 0, 0)),
                     0.03);

    world_strike(arcs->stage->world, arcs->receptors[0], V3(0, 0, -3),
                 scene_fixture_locate(fixture, "knob"));
    scene_fixture_run(fixture, 3);
    assert_between(scene_fixture_locate(fixture, "knob").y, 0.09, 0.12);
    scene_fixture_destroy(fixture);
}

TEST(from_the_start_every_aim_gives_an_arc) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "arcs.duration=0.01");
    Random random = random_seeded(1);
    const vec3s hand = V3(0.2f, 1.3f, -0.3f);
    const Lab *lab = fixture->stage->lab;
    for (int strikes = 0; strikes < 300;) {
        scene_fixture_point(fixture, HAND_RIGHT, hand,
                            glms_vec3_add(hand, random_direction(&random)));
        scene_fixture_run(fixture, 0.03f);
        const BodyId hovered = fixture->stage->input.grabs[HAND_RIGHT].hovered;
        if (lab->hovered[HAND_RIGHT] == NO_BUTTON && hovered != body_of(fixture, "stopwatch")) {
            scene_fixture_tap(fixture); /* what is lit as a button takes the trigger instead */
            strikes++;
            assert_near(scene_fixture_result(fixture, "strikes"), strikes, 0);
        }
    }
    scene_fixture_destroy(fixture);
}

/* Whether a burning arc runs inside a fixed solid, away from its ends. */
static bool runs_through_a_solid(const Arcs *arcs, const Channel *channel) {
    for (int i = 0; i <= 200 && channel_is_live(channel); i++) {
        const vec3s point = polyline_point(channel->path.points, channel->path.count, i / 200.0f);
        const Nearest solid = world_nearest(
            arcs->stage->world,
            &(Proximity){.point = point, .ignores = GROUPS_UNSEEN, .among = AMONG_FIXED});
        if (solid.distance < -0.005f && solid.body != arcs->emitter &&
            glms_vec3_distance(point, channel->to.point) > 0.15f) {
            printf("inside at %.2f %.2f %.2f\n", point.x, point.y, point.z);
            return true;
        }
    }
    return false;
}

TEST(no_guided_arc_runs_through_the_furniture) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "arcs.duration=0.01 arcs.voltage=3000");
    const Arcs *arcs = fixture->state;
    Random random = random_seeded(1);
    int crossed = 0;
    for (int i = 0; i < 1000; i++) {
        const vec3s mark = V3(random_range(&random, -3, 3.5f), random_range(&random, 0.1f, 1),
                              random_range(&random, -4.5f, -0.3f));
        scene_fixture_point(fixture, HAND_RIGHT, V3(0.2f, 1.3f, 0.3f), mark);
        scene_fixture_run(fixture, 0.03f);
        scene_fixture_tap(fixture);
        for (int k = 0; k < MAX_CHANNELS; k++) {
            crossed += runs_through_a_solid(arcs, &arcs->channels[k]);
        }
    }
    assert_int_equal(crossed, 0);
    scene_fixture_destroy(fixture);
}

TEST(an_arc_goes_round_the_bench_to_a_ball_under_it) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "arcs.duration=0.01");
    const vec3s ball = V3(-1.3f, 0.07f, -1.9f);
    put(fixture, "ball", ball);
    aim_at(fixture, "ball");
    for (int i = 0; i < 20; i++) {
        scene_fixture_run(fixture, 0.3f);
        scene_fixture_tap(fixture);
        const Channel *channel = spark_to(fixture, (Terminal){.body = body_of(fixture, "ball")});
        assert_non_null(channel);
        assert_false(runs_through_a_solid(fixture->state, channel));
    }
    scene_fixture_destroy(fixture);
}

TEST(a_guided_arc_strikes_the_conductor_that_is_aimed_at) {
    static const struct {
        const char *target;
        float within;
    } marks[] = {{"railing", 0.05f}, {"coil", 0.7f},  {"cage", 0.7f}, {"ball", 0.01f},
                 {"spanner", 0.15f}, {"bulb", 0.07f}, {"wire", 0.1f}, {"balloon", 0.01f}};
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "arcs.duration=0.01");
    for (int i = 0; i < COUNT(marks); i++) {
        const vec3s mark = scene_fixture_locate(fixture, marks[i].target);
        aim_at(fixture, marks[i].target);
        scene_fixture_run(fixture, 0.05f);
        scene_fixture_tap(fixture);
        const ArcLine line = exported(fixture);
        printf("%s\n", marks[i].target);
        assert_between(glms_vec3_distance(line.points[line.count - 1], mark), 0, marks[i].within);
    }
    assert_near(scene_fixture_result(fixture, "knob_strikes"), 0, 0);
    scene_fixture_destroy(fixture);
}

TEST(an_arc_hops_through_a_row_of_conductors_which_lengthens_its_reach) {
    static const char *const row[] = {"ball", "spanner", "tube"};
    for (int guide = 0; guide < 2; guide++) {
        SceneFixture *fixture = scene_fixture_create("arcs", 1, "world.gravity=0 arcs.voltage=800");
        scene_fixture_set(fixture, guide ? "arcs.guide=on" : "arcs.guide=off");
        hold_fire(fixture, 0.05f);
        assert_near(scene_fixture_result(fixture, "strikes"), 0, 0);
        for (int i = 0; i < COUNT(row); i++) {
            put(fixture, row[i],
                glms_vec3_lerp(EMITTER_CENTRE, scene_fixture_locate(fixture, "knob"),
                               0.35f + 0.2f * i));
        }
        hold_fire(fixture, 0.05f);
        for (int i = 0; i < COUNT(row); i++) {
            assert_true(is_burning(fixture, row[i]));
        }
        assert_true(is_burning(fixture, "knob"));
        scene_fixture_destroy(fixture);
    }
}

TEST(unguided_a_near_knob_beats_the_far_one_that_is_aimed_at) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "arcs.guide=off arcs.duration=0.01");
    put(fixture, "knob", V3(0.3f, 0.3f, -3.7f));
    aim_at(fixture, "far-knob");
    for (int i = 0; i < 40; i++) {
        scene_fixture_tap(fixture);
        assert_true(is_burning(fixture, "knob"));
        scene_fixture_run(fixture, 0.05f);
    }
    scene_fixture_destroy(fixture);
}

TEST(too_little_voltage_gives_a_hissing_brush_that_ends_in_the_air) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "arcs.voltage=300");
    scene_fixture_tap(fixture);
    const ArcLine line = exported(fixture);
    assert_near(glms_vec3_distance(line.points[line.count - 1], EMITTER_CENTRE),
                EMITTER_RADIUS + 0.6, 0.01);
    assert_true(scene_fixture_heard(fixture, &arc_hiss) &&
                !scene_fixture_heard(fixture, &arc_snap));
    assert_near(scene_fixture_result(fixture, "strikes"), 0, 0);
    scene_fixture_draw(fixture, true);
    scene_fixture_destroy(fixture);
}

TEST(the_lever_stays_where_it_is_set_and_a_hand_moves_it) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "");
    scene_fixture_run(fixture, 1);
    assert_near(scene_fixture_result(fixture, "voltage_kv"), 2600, 0);
    const vec3s start = scene_fixture_locate(fixture, "lever");
    for (int i = 0; i <= 60; i++) {
        const vec3s hand = glms_vec3_add(start, V3(0, 0, 0.004f * i));
        scene_fixture_point(fixture, HAND_RIGHT, hand, glms_vec3_add(hand, VEC3_AHEAD));
        fixture->person.hands[HAND_RIGHT].grip = i > 0;
        scene_fixture_step(fixture);
    }
    scene_fixture_run(fixture, 0.2f);
    fixture->person.hands[HAND_RIGHT].grip = false;
    scene_fixture_run(fixture, 0.5f);
    assert_between(scene_fixture_result(fixture, "voltage_kv"), 10, 300);
    scene_fixture_set(fixture, "arcs.voltage=1000");
    scene_fixture_run(fixture, 0.5f);
    assert_near(scene_fixture_result(fixture, "voltage_kv"), 1000, 0);
    scene_fixture_destroy(fixture);
}

TEST(a_wand_throws_its_own_arc_at_something_near_and_leaves_a_mark) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "");
    const Arcs *arcs = fixture->state;
    const vec3s knob = scene_fixture_locate(fixture, "knob");
    scene_fixture_point(fixture, HAND_RIGHT, glms_vec3_add(knob, V3(0, 0, 0.9f)), knob);
    hold_fire(fixture, 0.2f);
    assert_vec3_near(exported(fixture).points[0], glms_vec3_add(knob, V3(0, 0, 0.54f)), 0.01);
    assert_true(is_burning(fixture, "knob"));
    assert_between(fixture->cues.haptics[HAND_RIGHT].strength, 0.6, 1);
    assert_int_equal(arcs->scorches[0].body, arcs->receptors[0]);
    assert_near(glms_vec3_distance(arcs->scorches[0].offset, arcs->stage->targets[0].point),
                KNOB_RADIUS, 1e-3);
    scene_fixture_destroy(fixture);
}

TEST(two_wands_draw_an_arc_that_bows_upward_and_snaps_as_they_part) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "");
    const Arcs *arcs = fixture->state;
    float snapped_at = 0;
    for (int step = 0; step < 240; step++) {
        const float apart = 0.1f + 0.005f * (float)step;
        for (int hand = 0; hand < HAND_COUNT; hand++) {
            const vec3s place = V3((hand - 0.5f) * apart, 1.4f, -0.3f);
            scene_fixture_point(fixture, hand, place, glms_vec3_add(place, VEC3_AHEAD));
            fixture->person.hands[hand].fire = true;
        }
        scene_fixture_step(fixture);
        if (arcs->bridge == BRIDGE_BURNING) {
            const ArcLine line = exported(fixture);
            assert_true(apart < 0.8f || line.points[line.count / 2].y > 1.5f);
            assert_between(fixture->cues.haptics[HAND_LEFT].strength, 0.3, 1);
        } else if (snapped_at == 0) {
            snapped_at = apart;
            assert_true(scene_fixture_heard(fixture, &arc_snap));
            assert_near(fixture->cues.haptics[HAND_RIGHT].strength, 1, 0);
        }
    }
    assert_between(snapped_at, 1, 1.15);
    assert_near(scene_fixture_result(fixture, "bridges"), 1, 0);
    assert_near(scene_fixture_result(fixture, "knob_strikes"), 0, 0);
    scene_fixture_destroy(fixture);
}

TEST(the_tube_glows_in_the_field_and_is_dark_in_the_cage) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "world.gravity=0");
    scene_fixture_run(fixture, 0.3f);
    assert_near(scene_fixture_result(fixture, "tube_glow"), 0, 0);
    put(fixture, "tube", V3(0, 1.6f, -3));
    scene_fixture_run(fixture, 0.3f);
    assert_between(scene_fixture_result(fixture, "tube_glow"), 0.6, 1);
    put(fixture, "tube", scene_fixture_locate(fixture, "cage"));
    aim_at(fixture, "tube");
    hold_fire(fixture, 0.6f);
    assert_true(is_burning(fixture, "cage"));
    assert_near(scene_fixture_result(fixture, "tube_glow"), 0, 0);
    assert_between(((const Arcs *)fixture->state)->toys.tubes[2].glow, 0.4, 1);
    scene_fixture_destroy(fixture);
}

TEST(a_balloon_pops_at_once_and_a_bulb_and_a_wire_glow_before_they_fail) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "arcs.duration=0.01");
    const FieldToys *toys = &((const Arcs *)fixture->state)->toys;
    aim_at(fixture, "bulb");
    hold_fire(fixture, 0.7f);
    assert_true(toys->bulbs[0].heat > 0.8f && toys->bulbs_burst == 0);
    hold_fire(fixture, 0.9f);
    assert_true(toys->bulbs_burst == 1 && scene_fixture_heard(fixture, &bulb_burst));
    aim_at(fixture, "wire");
    hold_fire(fixture, 0.7f);
    assert_true(toys->wire_kelvin > 1000 && toys->wire != 0);
    for (int i = 0; i < 80 && toys->wire != 0; i++) {
        hold_fire(fixture, STEP_SECONDS);
    }
    scene_fixture_step(fixture);
    assert_near(scene_fixture_result(fixture, "wires_melted"), 1, 0);
    assert_int_equal(toys->balloons_popped, 0);
    aim_at(fixture, "balloon");
    hold_fire(fixture, 0.02f);
    scene_fixture_run(fixture, 0.2f);
    assert_true(toys->balloons_popped == 1 && scene_fixture_heard(fixture, &balloon_pop));
    scene_fixture_draw(fixture, true);
    scene_fixture_destroy(fixture);
}

TEST(the_coil_sings_its_tune_once_it_is_struck) {
    static const int semitones[] = {0, 2, 3, 5, 7, 3, 7};
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "arcs.duration=0.01");
    aim_at(fixture, "coil");
    scene_fixture_tap(fixture);
    for (int i = 0; i < COUNT(semitones); i++) {
        scene_fixture_step(fixture);
        float pitch = 0;
        for (int k = 0; k < fixture->cues.loop_count; k++) {
            pitch =
                fixture->cues.loops[k].sound == &tesla_note ? fixture->cues.loops[k].pitch : pitch;
        }
        assert_near(12 * log2f(pitch), semitones[i], 1e-3);
        assert_non_null(spark_to(fixture, ((const Arcs *)fixture->state)->coil.to));
        scene_fixture_run(fixture, 27.0f / STEPS_PER_SECOND);
    }
    scene_fixture_run(fixture, 7);
    assert_near(scene_fixture_result(fixture, "coil_notes"), 26, 0);
    scene_fixture_step(fixture);
    assert_false(scene_fixture_heard(fixture, &tesla_note));
    scene_fixture_destroy(fixture);
}

TEST(the_gap_strikes_a_tenth_above_the_tables_voltage_and_not_a_tenth_below) {
    static const float rows[][3] = {
        {0.25f, 0.05f, 135}, {0.5f, 0.1f, 259}, {0.5f, 0.2f, 452}, {1, 0.3f, 700}};
    for (int i = 0; i < COUNT(rows); i++) {
        char settings[128];
        snprintf(settings, sizeof settings, "arcs.layout=gap arcs.sphere=%g arcs.gap=%g",
                 rows[i][0], rows[i][1]);
        SceneFixture *fixture = scene_fixture_create("arcs", 1, settings);
        assert_percent(scene_fixture_result(fixture, "breakdown_kv"), rows[i][2], 5);
        for (int above = 0; above < 2; above++) {
            snprintf(settings, sizeof settings, "arcs.voltage=%g",
                     rows[i][2] * (0.9 + 0.2 * above));
            scene_fixture_set(fixture, settings);
            scene_fixture_tap(fixture);
            scene_fixture_draw(fixture, true);
            scene_fixture_run(fixture, 0.8f);
            assert_near(scene_fixture_result(fixture, "strikes"), above, 0);
        }
        scene_fixture_destroy(fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_style_runs_from_the_underside_to_the_knob_that_is_aimed_at),
        cmocka_unit_test(a_tap_burns_for_the_duration_and_holding_sustains_it),
        cmocka_unit_test(a_near_wand_takes_the_arc_and_feels_it),
        cmocka_unit_test(a_thrown_ball_draws_the_arc_while_it_passes),
        cmocka_unit_test(a_receptor_stands_can_be_carried_and_can_be_knocked_over),
        cmocka_unit_test(from_the_start_every_aim_gives_an_arc),
        cmocka_unit_test(no_guided_arc_runs_through_the_furniture),
        cmocka_unit_test(an_arc_goes_round_the_bench_to_a_ball_under_it),
        cmocka_unit_test(a_guided_arc_strikes_the_conductor_that_is_aimed_at),
        cmocka_unit_test(an_arc_hops_through_a_row_of_conductors_which_lengthens_its_reach),
        cmocka_unit_test(unguided_a_near_knob_beats_the_far_one_that_is_aimed_at),
        cmocka_unit_test(too_little_voltage_gives_a_hissing_brush_that_ends_in_the_air),
        cmocka_unit_test(the_lever_stays_where_it_is_set_and_a_hand_moves_it),
        cmocka_unit_test(a_wand_throws_its_own_arc_at_something_near_and_leaves_a_mark),
        cmocka_unit_test(two_wands_draw_an_arc_that_bows_upward_and_snaps_as_they_part),
        cmocka_unit_test(the_tube_glows_in_the_field_and_is_dark_in_the_cage),
        cmocka_unit_test(a_balloon_pops_at_once_and_a_bulb_and_a_wire_glow_before_they_fail),
        cmocka_unit_test(the_coil_sings_its_tune_once_it_is_struck),
        cmocka_unit_test(the_gap_strikes_a_tenth_above_the_tables_voltage_and_not_a_tenth_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
