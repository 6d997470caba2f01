/* Hands through the player and the live loop: slow motion, pauses, teleports, and their replay. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/fake_display.h"
#include "core/words.h"
#include "scenes/lab/state.h"
#include "scenes/table.h"
#include "support/check.h"

#define FRAME (1.0f / 90.0f)

typedef struct Visit {
    Plan plan;
    FakeDisplay display;
    Controls *controls;
    Controller *right;
    Stage *stage;
} Visit;

static void run_for(Visit *visit, float seconds) {
    for (long i = lroundf(seconds / FRAME); i > 0; i--) {
        fake_display_frame(&visit->display, FRAME);
    }
}

static void plan_visit(Visit *visit, const char *name) {
    Error error;
    *visit = (Visit){.plan = {.seed = 1, .base = settings_initial()}};
    assert_true(script_find_scene(name, &visit->plan.scene, &error));
}

static void begin(Visit *visit, bool worn, Recorder *recorder) {
    fake_display_open(&visit->display, (LoopDef){&visit->plan, .recorder = recorder});
    visit->stage = loop_simulation(visit->display.loop)->loaded->stage;
    visit->controls = &visit->display.frame.controls;
    visit->controls->worn = worn;
    visit->controls->device = worn ? DEVICE_CONTROLLERS : DEVICE_MOUSE;
    visit->right = &visit->controls->controllers[HAND_RIGHT];
    visit->right->hand.present = worn;
    visit->right->hand.pose = visit->right->hand.aim = pose_at(V3(0.2f, 1.3f, -0.3f));
    run_for(visit, 0.1f);
}

static vec3s target(const Visit *visit, const char *name) {
    return stage_locate(visit->stage, words_find(visit->plan.scene->targets, name));
}

/* Takes the right controller to a place in the room, or the cursor on to one in the world. */
static void move_to(Visit *visit, vec3s to, float seconds, bool evenly) {
    Hand *hand = &visit->right->hand;
    KeyboardMouse *mouse = &visit->controls->keyboard_mouse;
    const vec3s from = hand->pose.position;
    const vec3s seen = pose_local_point(loop_person(visit->display.loop).head, to);
    const vec2s cursor = mouse->cursor;
    const int frames = (int)lroundf(seconds / FRAME);
    mouse->pointed = true;
    for (int frame = 1; frame <= frames; frame++) {
        const float t = (float)frame / (float)frames, share = evenly ? t : glm_smooth(t);
        hand->pose.position = hand->aim.position = glms_vec3_lerp(from, to, share);
        mouse->cursor = glms_vec2_lerp(cursor, V2(seen.x / -seen.z, seen.y / -seen.z), share);
        run_for(visit, FRAME);
    }
}

static void grip(Visit *visit, bool closed) {
    visit->right->hand.grip = closed;
    visit->controls->keyboard_mouse.click = closed && !visit->controls->worn;
}

static BodyId take(Visit *visit, vec3s place) {
    move_to(visit, place, 0.8f, false);
    grip(visit, true);
    run_for(visit, 0.2f);
    return visit->stage->input.grabs[HAND_RIGHT].held;
}

static void flick_stick(Visit *visit, vec2s stick) {
    Controller *left = &visit->controls->controllers[HAND_LEFT];
    left->hand.present = true;
    left->hand.pose = left->hand.aim = pose_looking(V3(-0.3f, 1.2f, 0.2f), V3(-0.3f, 0.9f, 1));
    left->stick = stick;
    run_for(visit, 0.1f);
    left->stick = V2(0, 0);
    run_for(visit, 0.4f);
}

typedef struct Throw {
    vec3s from, velocity;
} Throw;

static Throw throw_at(double speed, bool worn, int delay) {
    Visit visit;
    plan_visit(&visit, "spin");
    visit.plan.base.values[WORLD_GRAVITY] = 0;
    begin(&visit, worn, NULL);
    const BodyId ball = take(&visit, target(&visit, "ball"));
    move_to(&visit, V3(0.8f, 1.4f, -1.2f), 0.6f, false);
    fake_display_command(&visit.display, (Command){COMMAND_SPEED, .value = speed});
    run_for(&visit, 0.5f + (float)delay * FRAME);
    move_to(&visit, V3(0.0f, 1.6f, -1.2f), 18 * FRAME, true);
    grip(&visit, false);
    move_to(&visit, V3(-0.4f, 1.7f, -1.2f), 9 * FRAME, true);
    while (world_is_held(visit.stage->world, ball)) {
        run_for(&visit, FRAME);
    }
    const Throw thrown = {world_position(visit.stage->world, ball),
                          world_velocity(visit.stage->world, ball)};
    loop_destroy(visit.display.loop);
    return thrown;
}

TEST(a_throw_is_the_same_in_slow_motion_by_controller_and_by_mouse) {
    for (int worn = 0; worn < 2; worn++) {
        const vec3s usual = throw_at(1, worn, 0).velocity;
        assert_between(glms_vec3_norm(usual), 3.5, 5);
        for (int delay = 0; delay < 24; delay += 8) {
            const Throw slow = throw_at(1.0 / 32, worn, delay);
            assert_percent(glms_vec3_norm(slow.velocity), glms_vec3_norm(usual), 3);
            assert_between(glm_deg(vec3_angle_between(slow.velocity, usual)), 0, 2);
            assert_vec3_near(slow.from, V3(-0.08f, 1.62f, worn ? -1.2f : -1.58f), 0.05);
        }
    }
}

TEST(a_ball_that_is_moved_while_paused_starts_at_rest_where_it_was_shown) {
    for (int trial = 0; trial < 4; trial++) {
        const bool worn = trial % 2 == 1, taken_first = trial >= 2;
        Visit visit;
        plan_visit(&visit, "spin");
        visit.plan.base.values[WORLD_GRAVITY] = 0;
        begin(&visit, worn, NULL);
        const World *world = visit.stage->world;
        const vec3s stand = target(&visit, "ball"), place = V3(-0.6f, 1.4f, -1.3f);
        const BodyId ball = world_nearest(world, &(Proximity){.point = stand}).body;
        if (taken_first) {
            take(&visit, stand);
        }
        fake_display_command(&visit.display, (Command){COMMAND_PAUSE});
        take(&visit, stand);
        move_to(&visit, place, 0.5f, true);
        const vec3s shown = world_position(world, ball);
        assert_vec3_near(shown, place, worn ? 0.01 : 0.2);
        grip(&visit, false);
        run_for(&visit, 0.1f);
        move_to(&visit, V3(0.2f, 1.3f, -0.3f), 0.3f, false);
        fake_display_command(&visit.display, (Command){COMMAND_PAUSE});
        run_for(&visit, 0.5f);
        assert_vec3_near(world_position(world, ball), shown, 0.001);
        loop_destroy(visit.display.loop);
    }
}

TEST(a_hand_that_stays_closed_through_the_end_of_a_pause_keeps_what_it_took) {
    for (int closed_before = 0; closed_before < 2; closed_before++) {
        Visit visit;
        plan_visit(&visit, "spin");
        begin(&visit, true, NULL);
        visit.right->hand.aim.orientation = quat_facing(V3(0, 1, -1));
        grip(&visit, closed_before);
        run_for(&visit, 0.1f);
        fake_display_command(&visit.display, (Command){COMMAND_PAUSE});
        grip(&visit, false);
        take(&visit, target(&visit, "ball"));
        move_to(&visit, V3(0, 1.4f, -0.5f), 0.3f, false);
        fake_display_command(&visit.display, (Command){COMMAND_PAUSE});
        run_for(&visit, 0.5f);
        const BodyId held = visit.stage->input.grabs[HAND_RIGHT].held;
        assert_int_not_equal(held, 0);
        assert_vec3_near(world_position(visit.stage->world, held), V3(0, 1.4f, -0.5f), 0.02);
        loop_destroy(visit.display.loop);
    }
}

/* The magnets that are off the table and the floor, and within a metre of the right hand. */
static int count_hanging(const Visit *visit) {
    const World *world = visit->stage->world;
    const vec3s hand = visit->stage->input.hands[HAND_RIGHT].pose.position;
    int count = 0;
    for (BodyId id = 0; (id = world_next(world, id)) != 0;) {
        const vec3s at = world_position(world, id);
        count += world_info(world, id)->grabbable && at.y > 1.0f &&
                 glms_vec3_distance(vec3_level(at), vec3_level(hand)) < 0.3f;
    }
    return count;
}

TEST(a_chain_comes_through_a_teleport_and_a_turn_in_the_hand_and_on_the_electromagnet) {
    for (int by_coil = 0; by_coil < 2; by_coil++) {
        Visit visit;
        plan_visit(&visit, "magnets");
        visit.plan.base.values[settings_find("magnets.count")] = 10;
        begin(&visit, true, NULL);
        const vec3s end = target(&visit, "magnet");
        move_to(&visit, glms_vec3_add(end, by_coil ? V3(0, 0.17f, 0.02f) : VEC3_ZERO), 0.8f, false);
        visit.right->hand.pose.orientation = visit.right->hand.aim.orientation =
            by_coil ? quat_facing(V3(0, -0.17f, -0.02f)) : QUAT_IDENTITY;
        visit.right->hand.fire = by_coil;
        grip(&visit, !by_coil);
        run_for(&visit, 0.5f);
        move_to(&visit, vec3_along(visit.right->hand.pose.position, VEC3_UP, 0.6f), 2, false);
        run_for(&visit, 0.5f);
        const int links = count_hanging(&visit);
        assert_in_range(links, 6, 20);

        flick_stick(&visit, V2(0, 1));
        assert_between(visit.stage->input.head.position.z, 1.5, 3);
        flick_stick(&visit, V2(1, 0));
        assert_int_equal(count_hanging(&visit), links);
        loop_destroy(visit.display.loop);
    }
}

TEST(fingers_teleports_turns_and_a_paused_arrangement_replay_to_the_same_state) {
    char path[] = "/tmp/arclab-recording-XXXXXX";
    close(mkstemp(path));
    Arena arena = {0};
    Error error;
    Visit visit;
    plan_visit(&visit, "arcs");
    Recorder *recorder = recorder_open(&arena, path, visit.plan.scene, 1, &visit.plan.base, &error);
    begin(&visit, true, recorder);
    visit.right->trigger = 0.25f;
    const BodyId ball = take(&visit, target(&visit, "ball"));
    move_to(&visit, V3(0.2f, 1.3f, -0.4f), 1, false);
    flick_stick(&visit, V2(0, 1));
    flick_stick(&visit, V2(-1, 0));
    fake_display_command(&visit.display, (Command){COMMAND_PAUSE});
    move_to(&visit, V3(0.5f, 1.6f, -0.4f), 0.2f, false);
    flick_stick(&visit, V2(1, 0));
    assert_vec3_near(world_position(visit.stage->world, ball),
                     loop_person(visit.display.loop).hands[HAND_RIGHT].pose.position, 0.02);
    grip(&visit, false);
    run_for(&visit, 0.1f);
    fake_display_command(&visit.display, (Command){COMMAND_PAUSE});
    run_for(&visit, 0.3f);

    const Checkpoint end = fake_display_checkpoint(&visit.display);
    assert_true(recorder_close(recorder, end.step, &error));
    assert_true(fake_display_replay(path, NULL, &end, 1));
    Script script;
    assert_true(script_read(&script, &arena, path, NULL, &error));
    const char *const lines[] = {" fingers right 0 0.25 0 0 0\n", " teleport to ", " place "};
    for (int i = 0; i < COUNT(lines); i++) {
        assert_non_null(strstr(script.body.lines.next, lines[i]));
    }
    loop_destroy(visit.display.loop);
    arena_free(&arena);
    remove(path);
}

static bool sees_the_landing(const Visit *visit) {
    const Pose head = loop_person(visit->display.loop).head;
    const vec3s landing = pose_local_point(head, V3(1, 0, -255));
    return head.position.x > 100 && landing.x > 0 && landing.x < -0.7f * landing.z;
}

TEST(the_side_view_takes_the_player_there_and_any_move_brings_them_back) {
    for (int worn = 0; worn <= 1; worn++) {
        Visit visit;
        plan_visit(&visit, "spin");
        settings_give(&visit.plan.pinned, settings_find("spin.station"), 1);
        begin(&visit, worn, NULL);
        const Pose start = loop_person(visit.display.loop).head;
        fake_display_command(&visit.display, (Command){COMMAND_PAUSE});
        fake_display_command(
            &visit.display,
            (Command){COMMAND_SET, settings_entry(settings_find("spin.view")), .value = 1});
        run_for(&visit, 0.1f);
        visit.controls->recentred = worn;
        run_for(&visit, FRAME);
        visit.controls->recentred = false;
        run_for(&visit, 0.1f);
        assert_true(sees_the_landing(&visit));
        visit.controls->keyboard_mouse.walk.z = worn ? 0 : -0.01f;
        flick_stick(&visit, V2(0, worn));
        assert_false(stage_looks_out(visit.stage));
        assert_vec3_near(loop_person(visit.display.loop).head.position, start.position, 0.1);
        loop_destroy(visit.display.loop);
    }
}

static void pull_trigger(Visit *visit) {
    for (int down = 1; down >= 0; down--) {
        visit->right->hand.fire = down && visit->controls->worn;
        visit->controls->keyboard_mouse.fire = down && !visit->controls->worn;
        run_for(visit, 3 * FRAME);
    }
}

TEST(instruments_work_through_a_pause_and_its_single_steps_and_replay) {
    for (int worn = 0; worn < 2; worn++) {
        char path[] = "/tmp/arclab-recording-XXXXXX";
        close(mkstemp(path));
        Arena arena = {0};
        Error error;
        Visit visit;
        plan_visit(&visit, "ladder");
        Recorder *recorder =
            recorder_open(&arena, path, visit.plan.scene, 1, &visit.plan.base, &error);
        begin(&visit, worn, recorder);
        fake_display_command(&visit.display, (Command){COMMAND_STEP});
        const int64_t paused_at = visit.stage->steps;
        take(&visit, target(&visit, "stopwatch"));
        move_to(&visit, V3(-0.5f, 1.3f, -0.6f), 0.2f, false);
        pull_trigger(&visit);
        for (int i = 0; i < 3; i++) {
            fake_display_command(&visit.display, (Command){COMMAND_STEP});
            run_for(&visit, 0.05f);
        }
        pull_trigger(&visit);
        grip(&visit, false);
        assert_int_equal(visit.stage->steps, paused_at + 3);

        take(&visit, target(&visit, "tape"));
        move_to(&visit, V3(-0.3f, 0.86f + 0.3f * (float)worn, -0.98f), 0.2f, false);
        run_for(&visit, 0.2f);
        pull_trigger(&visit);
        move_to(&visit, V3(0.2f, 0.86f + 0.3f * (float)worn, -0.98f), 0.2f, false);
        grip(&visit, false);
        run_for(&visit, 0.05f);
        fake_display_command(&visit.display, (Command){COMMAND_PAUSE});
        run_for(&visit, 0.1f);
        const Results results = stage_report(visit.stage);
        assert_near(results_get(&results, "stopwatch_s"), 3.0 / STEPS_PER_SECOND, 1e-9);
        assert_near(results_get(&results, "tape_m"), 0.5, 0.03);

        const Checkpoint end = fake_display_checkpoint(&visit.display);
        assert_true(recorder_close(recorder, end.step, &error));
        assert_true(fake_display_replay(path, NULL, &end, 1));
        loop_destroy(visit.display.loop);
        arena_free(&arena);
        remove(path);
    }
}

TEST(a_person_can_press_save_and_a_script_cannot) {
    for (int scripted = 0; scripted < 2; scripted++) {
        Error error;
        Script script;
        Visit visit;
        plan_visit(&visit, "ladder");
        assert_true(script_parse(&script, "theirs",
                                 "arclab-script 2\nscene ladder\n"
                                 "0 aim at graph 0.48 -0.44 0.16\n0.2 tap\n1 end\n",
                                 NULL, &error));
        visit.plan.script = scripted ? &script : NULL;
        begin(&visit, false, NULL);
        move_to(&visit, glms_vec3_add(target(&visit, "graph"), V3(0.48f, -0.44f, 0.16f)), FRAME,
                true);
        int saves = 0;
        for (int frame = 0; frame < 30; frame++) {
            visit.controls->keyboard_mouse.click = frame > 2 && frame < 20;
            saves += fake_display_frame(&visit.display, FRAME).save_graph;
        }
        assert_int_equal(saves, !scripted);
        assert_int_equal(strstr(visit.stage->lab->message, "script") != NULL, scripted);
        loop_destroy(visit.display.loop);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_throw_is_the_same_in_slow_motion_by_controller_and_by_mouse),
        cmocka_unit_test(the_side_view_takes_the_player_there_and_any_move_brings_them_back),
        cmocka_unit_test(a_ball_that_is_moved_while_paused_starts_at_rest_where_it_was_shown),
        cmocka_unit_test(a_hand_that_stays_closed_through_the_end_of_a_pause_keeps_what_it_took),
        cmocka_unit_test(
            a_chain_comes_through_a_teleport_and_a_turn_in_the_hand_and_on_the_electromagnet),
        cmocka_unit_test(fingers_teleports_turns_and_a_paused_arrangement_replay_to_the_same_state),
        cmocka_unit_test(instruments_work_through_a_pause_and_its_single_steps_and_replay),
        cmocka_unit_test(a_person_can_press_save_and_a_script_cannot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
