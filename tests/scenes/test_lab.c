/* The instruments and the graph, in the scenes that have them. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/output/graph_file.h"
#include "core/words.h"
#include "scenes/lab/state.h"
#include "support/check.h"
#include "support/scene_fixture.h"

#define PAIR "magnets.layout=pair world.gravity=0 "
#define EYE V3(0, EYE_HEIGHT, 0)

static SceneFixture *fixture;

static int destroy(void **state) {
    (void)state;
    scene_fixture_destroy(fixture);
    return 0;
}

static BodyId body_of(const char *target) {
    return fixture->stage->targets[words_find(fixture->scene->targets, target)].body;
}

static void place(const char *target, vec3s position) {
    stage_place(fixture->stage, body_of(target), pose_at(position), VEC3_ZERO, VEC3_ZERO);
}

static void put_cursor_on(vec3s point) {
    Hand *hand = &fixture->person.hands[HAND_RIGHT];
    hand->aim = pose_looking(EYE, point);
    hand->pose = pose_looking(V3(0.26f, 1.35f, -0.4f), point);
    scene_fixture_run(fixture, 0.05f);
}

static void grip(bool closed) {
    fixture->person.hands[HAND_RIGHT].grip = closed;
    scene_fixture_run(fixture, 0.05f);
}

static vec3s before_button(BoardButton button, float distance) {
    const Lab *lab = fixture->stage->lab;
    const vec2s place = glms_vec2_scale(lab_board_button_place(button), lab->scale);
    return pose_point(lab->board, V3(place.x, place.y, distance));
}

/* Moves the palm along the line out of a button, with the hand pointing at the board. */
static void reach_for(BoardButton button, float from, float to, bool paused) {
    for (int i = 0; i <= 60; i++) {
        scene_fixture_point(fixture, HAND_RIGHT,
                            before_button(button, glm_lerp(from, to, i / 60.0f)),
                            before_button(button, -2));
        if (paused) {
            Input input = input_without_hands(fixture->person.head);
            input.hands[HAND_RIGHT] = fixture->person.hands[HAND_RIGHT];
            lab_point_paused(fixture->stage->lab, &input, HAND_RIGHT, STEP_SECONDS, &(Cues){0});
        } else {
            scene_fixture_step(fixture);
        }
    }
}

static void press(BoardButton button) {
    put_cursor_on(before_button(button, 0));
    fixture->person.hands[HAND_RIGHT].fire = true;
    scene_fixture_run(fixture, 0.05f);
    fixture->person.hands[HAND_RIGHT].fire = false;
    scene_fixture_step(fixture);
}

static const GraphRun *latest(void) {
    return graph_run(lab_graph(fixture->stage->lab), 0);
}

static const float *last_row(const GraphSeries *series) {
    assert_true(series->count > 0);
    return series->rows[series->count - 1].at;
}

/* As a reset does. */
static void restart(const char *scene, const char *settings) {
    SceneFixture *before = fixture;
    fixture = scene_fixture_create(scene, 1, settings);
    lab_inherit(fixture->stage->lab, before->stage->lab);
    scene_fixture_destroy(before);
}

TEST(ticks_are_round_and_few_and_hold_both_ends) {
    Random random = random_seeded(1);
    for (int i = 0; i < 2000; i++) {
        const float high = powf(10, random_range(&random, -9, 7));
        const float low = i % 2 == 0 ? 0 : -high * random_range(&random, 0, 3);
        const GraphAxis axis = graph_axis(low, high);
        const double lead = axis.step / pow(10, floor(log10((double)axis.step) + 1e-4));
        assert_true(fabs(lead - 1) < 1e-4 || fabs(lead - 2) < 1e-4 || fabs(lead - 5) < 1e-4);
        assert_in_range(axis.last - axis.first, 2, 7);
        assert_true(axis.step * (axis.first - 0.002) <= low &&
                    axis.step * (axis.last + 0.002) >= high);
    }
    assert_int_equal(graph_axis(0, 0).last, 5);
    assert_int_equal(graph_axis(0, INFINITY).last, 5);
}

TEST(a_long_run_is_thinned_evenly_and_ends_on_its_newest_row) {
    static Graph graph;
    graph_begin(&graph, 0, "long");
    const GraphSeries *series = &graph_run(&graph, 0)->measured;
    for (int i = 0; i < 5000; i++) {
        graph_measure(&graph, (GraphRow){{(float)i}});
        assert_near(last_row(series)[0], i, 0);
    }
    assert_in_range(series->count, GRAPH_ROWS / 2, GRAPH_ROWS);
    for (int i = 0; i < series->count - 1; i++) {
        assert_near(series->rows[i].at[0], 16 * i, 0);
    }
}

TEST(the_probe_reads_the_field_in_the_air_at_its_tip_and_so_does_the_meter) {
    fixture = scene_fixture_create("magnets", 1, PAIR "magnets.distance=1");
    const vec3s tip = V3(-0.4f, 1.17f, -0.88f); /* 0.1 m along one magnet's axis */
    place("probe", tip);
    scene_fixture_run(fixture, 0.1f);
    assert_percent(scene_fixture_result(fixture, "probe_t"), 2.0 / 3 * 0.4 * pow(0.2, 3), 0.5);
    assert_near(scene_fixture_result(fixture, "field_t"), scene_fixture_result(fixture, "probe_t"),
                0);
    assert_vec3_near(scene_fixture_locate(fixture, "probe"), tip, 0);
}

TEST(the_probe_reads_the_halls_sphere_and_nothing_in_the_cage) {
    fixture = scene_fixture_create("arcs", 1, "arcs.voltage=1000");
    place("probe", vec3_along(scene_fixture_locate(fixture, "emitter"), VEC3_RIGHT, 2));
    assert_percent(scene_fixture_result(fixture, "probe_v_m"), 1e6 * 0.46 / 4, 0.1);
    place("probe", V3(3, 1.2f, -4));
    assert_near(scene_fixture_result(fixture, "probe_v_m"), 0, 0);
}

TEST(a_mouse_measures_the_table_with_one_drag_and_puts_the_tape_back) {
    fixture = scene_fixture_create("magnets", 1, PAIR);
    const double racked = scene_fixture_result(fixture, "tape_m");
    put_cursor_on(scene_fixture_locate(fixture, "tape"));
    grip(true);
    put_cursor_on(V3(-0.3f, 0.92f, -0.6f));
    scene_fixture_tap(fixture);
    put_cursor_on(V3(0.3f, 0.92f, -0.92f));
    grip(false);
    put_cursor_on(V3(0, 2, -3));
    assert_near(scene_fixture_result(fixture, "tape_m"), 0.68, 0.002);
    scene_fixture_draw(fixture, true);

    put_cursor_on(scene_fixture_locate(fixture, "tape"));
    grip(true);
    put_cursor_on(fixture->stage->lab->rack.position);
    grip(false);
    assert_near(scene_fixture_result(fixture, "tape_m"), racked, 0);
}

TEST(the_tapes_end_rides_on_what_it_is_hooked_to_and_does_not_slow_it) {
    fixture = scene_fixture_create("magnets", 1, "magnets.layout=pair magnets.distance=1");
    const vec3s magnet = scene_fixture_locate(fixture, "magnet");
    place("tape", vec3_along(magnet, VEC3_UP, 0.5f));
    place("tape-end", vec3_along(magnet, VEC3_UP, 0.021f));
    scene_fixture_run(fixture, 0.2f);
    assert_near(scene_fixture_result(fixture, "tape_m"), 0.479 + 0.5 * 9.81 * 0.04, 0.004);
}

TEST(the_stopwatch_is_worked_by_pointing_and_takes_that_trigger_from_the_scene) {
    fixture = scene_fixture_create("arcs", 1, "arcs.layout=gap");
    put_cursor_on(scene_fixture_locate(fixture, "stopwatch"));
    for (int i = 0; i < 4; i++) {
        fixture->person.hands[HAND_RIGHT].fire = i % 2 == 0;
        scene_fixture_run(fixture, 0.25f);
    }
    assert_near(scene_fixture_result(fixture, "stopwatch_s"), 0.5, 0);
    assert_near(scene_fixture_result(fixture, "strikes"), 0, 0);
}

TEST(the_pairs_force_lies_on_its_theory_and_stays_through_a_change_of_setting) {
    fixture = scene_fixture_create("magnets", 1, PAIR);
    scene_fixture_run(fixture, 0.5f);
    const GraphSeries *measured = &latest()->measured;
    const int count = measured->count;
    const float *far = last_row(&latest()->theory);
    assert_in_range(count, 10, 60);
    for (const GraphRow *row = measured->rows; row < measured->rows + count; row++) {
        assert_percent(row->at[1], far[1] * pow(far[0] / row->at[0], 4), 0.1);
    }
    restart("magnets", PAIR "magnets.remanence=0.8");
    scene_fixture_step(fixture);
    assert_int_equal(latest()->number, 2);
    assert_int_equal(graph_run(lab_graph(fixture->stage->lab), 1)->measured.count, count);
}

TEST(the_gaps_sparks_are_above_its_curve_and_gather_in_one_run) {
    fixture = scene_fixture_create("arcs", 1, "arcs.layout=gap arcs.gap=0.1 arcs.voltage=300");
    scene_fixture_tap(fixture);
    restart("arcs", "arcs.layout=gap arcs.gap=0.2 arcs.voltage=300");
    scene_fixture_tap(fixture);
    const GraphSeries *measured = &latest()->measured;
    assert_int_equal(measured->count, 2);
    assert_true(measured->rows[0].at[1] == 300 && isnan(measured->rows[0].at[2]));
    assert_true(isnan(measured->rows[1].at[1]) && measured->rows[1].at[2] == 300);
    assert_between(latest()->theory.rows[9].at[1], 250, 300); /* at 0.104 m */
}

TEST(a_shot_with_no_air_follows_its_theory_and_keeps_its_energy) {
    fixture = scene_fixture_create("spin", 1, "spin.air=0 spin.speed=9 spin.elevation=50");
    scene_fixture_tap(fixture);
    scene_fixture_run(fixture, 1.5f);
    const double carry = scene_fixture_result(fixture, "carry_m");
    assert_percent(last_row(&latest()->measured)[0], carry, 0.01);
    assert_percent(last_row(&latest()->theory)[0], carry, 1);

    press(BOARD_ENERGY);
    assert_near(scene_fixture_result(fixture, "shots"), 1, 0);
    const int total = lab_chart(fixture->stage->lab)->column;
    const GraphRow *rows = latest()->measured.rows;
    assert_near(rows[120].at[0], 1, 1e-6);
    assert_percent(rows[120].at[total], last_row(&latest()->theory)[total], 0.5);
    assert_percent(rows[120].at[total], rows[0].at[total], 0.5);
    assert_true(rows[80].at[total + 1] < 0.6f * rows[0].at[total + 1]);
    press(BOARD_CLEAR);
    assert_null(latest());
}

TEST(a_body_is_chosen_by_pointing_and_its_drop_is_a_run) {
    fixture = scene_fixture_create("magnets", 1, "magnets.layout=pair magnets.distance=1");
    scene_fixture_run(fixture, 0.4f);
    press(BOARD_HEIGHT);
    put_cursor_on(scene_fixture_locate(fixture, "other-magnet"));
    scene_fixture_run(fixture, 0.9f);
    place("other-magnet", V3(0, 1.5f, 1));
    scene_fixture_run(fixture, 0.4f);
    assert_near(last_row(&latest()->measured)[1], 1.5 - 0.5 * 9.81 * 0.16, 0.01);
    assert_near(last_row(&latest()->theory)[1], 0.02, 1e-4);
}

TEST(a_touch_presses_a_button_once_and_only_from_the_front_in_a_pause_too) {
    for (int paused = 0; paused < 2; paused++) {
        fixture = scene_fixture_create("ladder", 1, "");
        Lab *lab = fixture->stage->lab;
        reach_for(BOARD_SPEED, -0.3f, 0.2f, paused);
        assert_int_equal(lab->page, BOARD_OWN);
        reach_for(BOARD_SPEED, 0.2f, 0.07f, paused);
        assert_int_equal(lab->page, BOARD_SPEED);
        reach_for(BOARD_SAVE, 0.07f, 0.05f, paused); /* it slid there */
        reach_for(BOARD_SAVE, 0.05f, 0.2f, paused);
        assert_false(lab_take_save(lab));
        reach_for(BOARD_SAVE, 0.2f, 0.07f, paused);
        assert_true(lab_take_save(lab));
        reach_for(BOARD_SAVE, 0.07f, -0.1f, paused);
        reach_for(BOARD_SAVE, -0.1f, 0.2f, paused);
        assert_false(lab_take_save(lab));
        scene_fixture_destroy(fixture);
    }
}

TEST(every_button_is_within_a_standing_reach) {
    static const char *const places[][2] = {{"arcs", ""},
                                            {"arcs", "arcs.layout=gap"},
                                            {"ladder", ""},
                                            {"lightning", ""},
                                            {"magnets", ""},
                                            {"spin", "spin.station=pool"},
                                            {"spin", "spin.station=bowling"},
                                            {"spin", "spin.station=pit"}};
    for (int i = 0; i < COUNT(places); i++) {
        fixture = scene_fixture_create(places[i][0], 1, places[i][1]);
        for (BoardButton button = 0; button < BOARD_BUTTONS; button++) {
            assert_true(before_button(button, 0).y < 2.0f);
        }
        scene_fixture_destroy(fixture);
    }
}

TEST(a_wand_presses_a_button_with_its_tip) {
    fixture = scene_fixture_create("arcs", 1, "");
    reach_for(BOARD_ENERGY, 0.6f, 0.4f, false);
    assert_int_equal(fixture->stage->lab->page, BOARD_OWN);
    reach_for(BOARD_ENERGY, 0.4f, 0.35f, false);
    assert_int_equal(fixture->stage->lab->page, BOARD_ENERGY);
}

TEST(the_board_is_the_same_from_its_copy_and_follows_each_change) {
    fixture = scene_fixture_create("ladder", 1, "");
    static Quad copied[MAX_QUADS];
    for (int i = 0; i < 12; i++) {
        scene_fixture_set(fixture, i < 4 ? "ladder.voltage=30" : "ladder.voltage=24");
        scene_fixture_run(fixture, 0.4f);
        const DrawList *list = scene_fixture_draw(fixture, false);
        const int count = list->quad_counts[LAYER_FLAT];
        memcpy(copied, list->quads[LAYER_FLAT], count * sizeof(Quad));
        fixture->stage->lab->printed->count = 0;
        assert_int_equal(scene_fixture_draw(fixture, false)->quad_counts[LAYER_FLAT], count);
        for (int k = 0; k < count; k++) { /* all of it but the padding at its end */
            assert_memory_equal(&copied[k], &list->quads[LAYER_FLAT][k],
                                offsetof(Quad, border) + sizeof(float));
        }
    }
    assert_int_equal(latest()->number, 2);
}

static const char *saved(void) {
    const LoadedScene loaded = {.scene = fixture->scene, .stage = fixture->stage};
    Saver saver = {0};
    graph_file_save(&saver, &loaded);
    graph_file_update(&saver, &loaded, true);
    return fixture->stage->lab->message;
}

TEST(saving_takes_a_free_name_and_says_where_or_why_not) {
    char folder[] = "/tmp/arclab-graph-XXXXXX", text[256] = "";
    assert_int_equal(chdir(mkdtemp(folder)), 0);
    setenv("HOME", folder, 1);
    unsetenv("XDG_CONFIG_HOME");
    fixture = scene_fixture_create("arcs", 1, "arcs.layout=gap");
    assert_non_null(strstr(saved(), "nothing"));
    scene_fixture_tap(fixture);
    press(BOARD_SAVE);
    assert_true(lab_take_save(fixture->stage->lab));
    assert_false(lab_take_save(fixture->stage->lab));

    fclose(fopen("arclab-arcs-001.csv", "w"));
    assert_non_null(strstr(saved(), "arclab-arcs-002.csv"));
    FILE *file = fopen("arclab-arcs-002.csv", "r");
    const char *start = "run,label,source,gap_m,spark_kv,no_spark_kv\n"
                        "1,\"50 cm spheres\",measured,0.2,2600,\n1,\"50 cm spheres\",theory,";
    assert_int_equal(fread(text, 1, strlen(start), file), strlen(start));
    assert_string_equal(text, start);
    fclose(file);

    assert_int_equal(remove("arclab-arcs-001.csv") + remove("arclab-arcs-002.csv") + rmdir(folder),
                     0);
    fclose(fopen(folder, "w")); /* now neither it nor the home can take a file */
    assert_non_null(strstr(saved(), "cannot write"));
    scene_fixture_draw(fixture, false);
    assert_int_equal(chdir("/") + remove(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_are_round_and_few_and_hold_both_ends),
        cmocka_unit_test(a_long_run_is_thinned_evenly_and_ends_on_its_newest_row),
        cmocka_unit_test_teardown(
            the_probe_reads_the_field_in_the_air_at_its_tip_and_so_does_the_meter, destroy),
        cmocka_unit_test_teardown(the_probe_reads_the_halls_sphere_and_nothing_in_the_cage,
                                  destroy),
        cmocka_unit_test_teardown(a_mouse_measures_the_table_with_one_drag_and_puts_the_tape_back,
                                  destroy),
        cmocka_unit_test_teardown(the_tapes_end_rides_on_what_it_is_hooked_to_and_does_not_slow_it,
                                  destroy),
        cmocka_unit_test_teardown(
            the_stopwatch_is_worked_by_pointing_and_takes_that_trigger_from_the_scene, destroy),
        cmocka_unit_test_teardown(
            the_pairs_force_lies_on_its_theory_and_stays_through_a_change_of_setting, destroy),
        cmocka_unit_test_teardown(the_gaps_sparks_are_above_its_curve_and_gather_in_one_run,
                                  destroy),
        cmocka_unit_test_teardown(a_shot_with_no_air_follows_its_theory_and_keeps_its_energy,
                                  destroy),
        cmocka_unit_test_teardown(a_body_is_chosen_by_pointing_and_its_drop_is_a_run, destroy),
        cmocka_unit_test(a_touch_presses_a_button_once_and_only_from_the_front_in_a_pause_too),
        cmocka_unit_test(every_button_is_within_a_standing_reach),
        cmocka_unit_test_teardown(a_wand_presses_a_button_with_its_tip, destroy),
        cmocka_unit_test_teardown(the_board_is_the_same_from_its_copy_and_follows_each_change,
                                  destroy),
        cmocka_unit_test_teardown(saving_takes_a_free_name_and_says_where_or_why_not, destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
