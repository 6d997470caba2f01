/* The kept goals and scores: their file, and what the loop lets into it. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/fake_display.h"
#include "app/scorekeeper.h"
#include "app/settings/goals_file.h"
#include "app/settings/saved_file.h"
#include "core/thread.h"
#include "scenes/table.h"
#include "support/check.h"

static char folder[] = "/tmp/arclab-goals-XXXXXX";
static Path path, aside;
static Arena arena;

static void put(const char *text) {
    FILE *file = fopen(path.text, "wb");
    fputs(text, file);
    fclose(file);
    remove(aside.text);
}

static const char *get(const Path *file) {
    Error error;
    return saved_file_read(&arena, file->text, &error);
}

static Achieved *place_in(GoalRecord *record, const char *id) {
    int place = 0;
    while (strcmp(record_set(place)->id, id) != 0) {
        place++;
    }
    return &record->places[place];
}

static bool add_first_goal(bool cleared) {
    GoalChanges changes = {cleared};
    Error error;
    place_in(&changes.won, "arcs")->goals = 1;
    return goals_file_update(path.text, &changes, &error);
}

TEST(unknown_goals_and_comments_survive_until_it_is_cleared) {
    put("\xef\xbb\xbf"
        "arclab-goals 1\r\n# Mine\r\nGOAL ladder fire\r\ngoal arcs later\r\n"
        "score golf 90 0 5\r\nscore golf 210 0 6\r\nscore darts 180 0 7");
    GoalRecord record = goals_file_recall(path.text);
    assert_int_equal(place_in(&record, "ladder")->goals, 2);
    assert_int_equal(place_in(&record, "golf")->scores.best[0].value, 210);
    assert_true(add_first_goal(false));
    assert_string_equal(get(&path), "arclab-goals 1\n# Mine\ngoal arcs later\nscore darts 180 0 7\n"
                                    "goal arcs knob\ngoal ladder fire\nscore golf 210 0 6\n"
                                    "score golf 90 0 5\n");
    assert_true(add_first_goal(true));
    assert_string_equal(get(&path), "arclab-goals 1\n# Mine\ngoal arcs knob\n");
    assert_int_equal(file_kind(aside.text), FILE_NONE);
}

TEST(a_damaged_file_is_set_aside_and_a_newer_one_left_alone) {
    const char *damaged = "arclab-goals 1\ngoal ladder fire\nscore golf 1e99 0 0\nscore golf 2";
    put(damaged);
    assert_true(add_first_goal(false));
    assert_string_equal(get(&aside), damaged);
    assert_string_equal(get(&path), "arclab-goals 1\ngoal arcs knob\ngoal ladder fire\n");

    const char *newer = "arclab-goals 2\ngoal ladder fire\n";
    put(newer);
    GoalRecord record = goals_file_recall(path.text);
    assert_int_equal(place_in(&record, "ladder")->goals, 0);
    assert_false(add_first_goal(false) || add_first_goal(true));
    assert_string_equal(get(&path), newer);
}

static void close_copy(void *preferences) {
    preferences_close(preferences);
}

TEST(two_copies_keep_each_others_goals_and_scores) {
    put("");
    Preferences *copies[2];
    for (int i = 0; i < COUNT(copies); i++) {
        GoalRecord won = {0};
        *place_in(&won, "golf") = (Achieved){1U << i, {{{100 + i}}, 1}};
        copies[i] = preferences_open(&arena, &(Settings){0});
        preferences_note_goals(copies[i], &won);
    }
    Thread *other = thread_start(close_copy, copies[0]);
    close_copy(copies[1]);
    thread_join(other);
    assert_string_equal(get(&path), "arclab-goals 1\ngoal golf drive\ngoal golf putt\n"
                                    "score golf 101 0 0\nscore golf 100 0 0\n");
}

static const Stage *stage_of(const FakeDisplay *display) {
    return loop_simulation(display->loop)->loaded->stage;
}

static void run_frames(FakeDisplay *display, int count, bool fire) {
    display->frame.controls.keyboard_mouse.fire = fire;
    for (int i = 0; i < count; i++) {
        fake_display_frame(display, 1 / 90.0);
    }
}

static Preferences *open_arcs(FakeDisplay *display, Plan *plan, const Script *script) {
    Preferences *preferences = preferences_open(&arena, &(Settings){0});
    *plan = (Plan){scene_named("arcs"), 1, settings_initial(), .script = script};
    *display = (FakeDisplay){0};
    fake_display_open(display, (LoopDef){plan, .preferences = preferences});
    run_frames(display, 2, false);
    return preferences;
}

static void close_arcs(FakeDisplay *display, Preferences *preferences) {
    loop_finish(display->loop);
    preferences_close(preferences);
    loop_destroy(display->loop);
}

TEST(the_users_goals_are_kept_change_no_state_and_are_cleared) {
    FakeDisplay display;
    Plan plan;
    put("");
    Preferences *preferences = open_arcs(&display, &plan, NULL);
    run_frames(&display, 30, true);
    const uint64_t hash = fake_display_checkpoint(&display).hash;
    goals_hold_score(stage_of(&display), (Score){42, 3});
    close_arcs(&display, preferences);
    assert_non_null(strstr(get(&path), "goal arcs knob\nscore arcs 42 3 1"));

    preferences = open_arcs(&display, &plan, NULL);
    assert_int_equal(stage_of(&display)->goals->shown.goals, 1);
    assert_int_equal(goals_scores(stage_of(&display))->best[0].value, 42);
    Results results = stage_report(stage_of(&display));
    assert_near(results_get(&results, "goals_done"), 0, 0);
    run_frames(&display, 30, true);
    assert_int_equal(fake_display_checkpoint(&display).hash, hash);

    run_frames(&display, 1, false);
    goals_hold_score(stage_of(&display), (Score){50});
    fake_display_command(&display, (Command){COMMAND_CLEAR_GOALS});
    assert_int_equal(stage_of(&display)->goals->shown.goals, 0);
    results = stage_report(stage_of(&display));
    assert_near(results_get(&results, "goals_done"), 1, 0); /* in this run, before the reset */
    close_arcs(&display, preferences);
    assert_string_equal(get(&path), "arclab-goals 1\n");
}

TEST(a_script_keeps_nothing_even_once_it_has_handed_over) {
    Script script;
    Error error;
    assert_true(script_parse(&script, "file", "arclab-script 2\n0 tap\n0.1 end",
                             scene_named("arcs"), &error));
    FakeDisplay display;
    Plan plan;
    remove(path.text);
    Preferences *preferences = open_arcs(&display, &plan, &script);
    run_frames(&display, 20, false);
    assert_true(goals_met(stage_of(&display), 0));
    close_arcs(&display, preferences);
    assert_int_equal(file_kind(path.text), FILE_NONE);
}

TEST(cleared_scores_do_not_come_back_while_a_script_plays) {
    Scorekeeper keeper;
    const Stage before = {.goals = goal_state_create(&arena, record_set(0))};
    const Stage after = {.goals = goal_state_create(&arena, record_set(0))};
    scorekeeper_start(&keeper, NULL);
    scorekeeper_enter(&keeper, &before, false);
    goals_offer_score(&before, (Score){42});
    scorekeeper_step(&keeper, &before.input, false);
    assert_int_equal(goals_scores(&before)->count, 1);
    scorekeeper_clear(&keeper);
    scorekeeper_enter(&keeper, &after, true);
    assert_int_equal(goals_scores(&after)->count, 0);
}

int main(void) {
    setenv("XDG_CONFIG_HOME", mkdtemp(folder), 1);
    Path own;
    path_format(&own, "%s/arclab", folder);
    folder_create(own.text);
    path_format(&path, "%s/goals.txt", own.text);
    path_format(&aside, "%s.damaged-1", path.text);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unknown_goals_and_comments_survive_until_it_is_cleared),
        cmocka_unit_test(a_damaged_file_is_set_aside_and_a_newer_one_left_alone),
        cmocka_unit_test(two_copies_keep_each_others_goals_and_scores),
        cmocka_unit_test(the_users_goals_are_kept_change_no_state_and_are_cleared),
        cmocka_unit_test(a_script_keeps_nothing_even_once_it_has_handed_over),
        cmocka_unit_test(cleared_scores_do_not_come_back_while_a_script_plays),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    path_format(&path, "%s/taught.txt", own.text);
    remove(path.text);
    rmdir(own.text);
    rmdir(folder);
    arena_free(&arena);
    return failed;
}
