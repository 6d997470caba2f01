/* The loop in a live mode: pause, slow motion, changes of scene, scripts, and exact replay. */
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/fake_display.h"
#include "core/clock.h"
#include "scenes/table.h"
#include "support/check.h"
#include "support/probe.h"

/* The probe, filed under a name that a recording can give. */
static Scene recordable_probe(void) {
    Scene scene = probe_scene;
    scene.name = scene_table[0]->name;
    return scene;
}

static Plan plan_for(const Scene *scene, const Script *script) {
    return (Plan){scene, 1, settings_initial(), .script = script};
}

static const Probe *probe_of(const FakeDisplay *fake_display) {
    return loop_simulation(fake_display->loop)->loaded->stage->attached[0].state;
}

static void run_for(FakeDisplay *fake_display, double seconds) {
    for (long i = lround(seconds * 90); i > 0; i--) {
        fake_display_frame(fake_display, 1 / 90.0);
    }
}

static Command set(int id, double value) {
    return (Command){COMMAND_SET, settings_entry(id), .value = value};
}

TEST(pause_suspension_and_slow_motion_change_only_the_steps) {
    const Plan plan = plan_for(&probe_scene, NULL);
    FakeDisplay fake_display = {0};
    fake_display_open(&fake_display, (LoopDef){&plan});
    fake_display.frame.controls.worn = true;
    run_for(&fake_display, 1);
    assert_near(probe_of(&fake_display)->steps, 120, 1);
    fake_display_command(&fake_display, (Command){COMMAND_SPEED, .value = 0.25});
    run_for(&fake_display, 1);
    assert_near(probe_of(&fake_display)->steps, 150, 1);

    fake_display.frame.suspended = true;
    run_for(&fake_display, 1);
    fake_display.frame.suspended = false;
    fake_display_command(&fake_display, (Command){COMMAND_PAUSE});
    fake_display.frame.controls.head.position.y = 1.1f;
    run_for(&fake_display, 1);
    assert_near(probe_of(&fake_display)->steps, 150, 1);
    assert_non_null(fake_display.shown.list);
    assert_near(fake_display.shown.head.position.y, 1.1, 1e-6); /* head tracking never pauses */
    loop_destroy(fake_display.loop);
}

TEST(an_open_menu_holds_only_a_scene_that_asks_for_that) {
    assert_true(scene_named("dogfight")->held_by_menu);
    for (int held = 0; held <= 1; held++) {
        Scene scene = probe_scene;
        scene.held_by_menu = held;
        const Plan plan = plan_for(&scene, NULL);
        FakeDisplay fake_display = {0};
        fake_display_open(&fake_display, (LoopDef){&plan});
        for (int second = 1; second <= 2; second++) {
            fake_display.frame.controls.keyboard_mouse.keys = KEY_MENU;
            fake_display_frame(&fake_display, 0);
            fake_display.frame.controls.keyboard_mouse.keys = 0;
            run_for(&fake_display, 1);
            assert_near(probe_of(&fake_display)->steps, 120 * (second - held), 1);
        }
        loop_destroy(fake_display.loop);
    }
}

typedef enum HeldButton { HELD_TRIGGER, HELD_GRIP, HELD_SPACE, HELD_CLICK, HELD_COUNT } HeldButton;

/* A wearer's hand is at the probe's ball, and a cursor is on the empty sky. */
static void hold_button(FakeDisplay *fake_display, HeldButton button, bool down) {
    Controls *controls = &fake_display->frame.controls;
    const Pose pose = pose_at(V3(0.0f, 1.2f, -1.84f));
    controls->worn = button == HELD_TRIGGER || button == HELD_GRIP;
    controls->controllers[HAND_RIGHT].hand = (Hand){.present = true,
                                                    .pose = pose,
                                                    .aim = pose,
                                                    .fire = down && button == HELD_TRIGGER,
                                                    .grip = down && button == HELD_GRIP};
    controls->keyboard_mouse = (KeyboardMouse){.fire = down && button == HELD_SPACE,
                                               .click = down && button == HELD_CLICK,
                                               .pointed = true,
                                               .cursor = V2(0.0f, 0.5f)};
}

static bool has_acted(const FakeDisplay *fake_display) {
    const Probe *probe = probe_of(fake_display);
    return probe->shots > 0 || probe->input.grabs[HAND_RIGHT].held != 0;
}

TEST(a_button_held_through_a_rebuild_does_nothing_until_it_is_pressed_again) {
    const Command rebuilds[] = {{COMMAND_RESET}, {COMMAND_SCENE, .scene = &probe_scene}};
    const Plan plan = plan_for(&probe_scene, NULL);
    for (int trial = 0; trial < HELD_COUNT * 4; trial++) {
        const HeldButton button = (HeldButton)(trial / 4);
        const bool pressed_in_the_fade = trial / 2 % 2 == 1;
        FakeDisplay fake_display = {0};
        fake_display_open(&fake_display, (LoopDef){&plan});
        hold_button(&fake_display, button, !pressed_in_the_fade);
        run_for(&fake_display, 0.1);
        assert_int_equal(has_acted(&fake_display), !pressed_in_the_fade);
        hold_button(&fake_display, button, true);
        fake_display_command(&fake_display, rebuilds[trial % 2]);
        run_for(&fake_display, 0.2);
        assert_false(has_acted(&fake_display));
        assert_false(probe_of(&fake_display)->input.hands[HAND_RIGHT].fire);

        hold_button(&fake_display, button, false);
        run_for(&fake_display, 0.02);
        hold_button(&fake_display, button, true);
        run_for(&fake_display, 0.1);
        assert_true(has_acted(&fake_display));
        loop_destroy(fake_display.loop);
    }
}

static atomic_bool may_build;

static void *create_when_allowed(Stage *stage) {
    while (!may_build) {
        clock_sleep(0.001);
    }
    return probe_scene.create(stage);
}

TEST(frames_go_on_and_fade_while_a_scene_is_built) {
    Scene slow = probe_scene;
    slow.create = create_when_allowed;
    const Plan plan = plan_for(&probe_scene, NULL);
    FakeDisplay fake_display = {.command = {COMMAND_SCENE, .scene = &slow}, .has_command = true};
    fake_display_open(&fake_display, (LoopDef){&plan});
    const Simulation *simulation = loop_simulation(fake_display.loop);

    run_for(&fake_display, 0.1);
    assert_between(fake_display.shown.list->fade, 0.3, 0.7);
    fake_display.command = set(WORLD_GRAVITY, 2);
    fake_display.has_command = true;
    run_for(&fake_display, 2);
    assert_near(fake_display.shown.list->fade, 1, 0);
    assert_ptr_equal(simulation->loaded->scene, &probe_scene);
    assert_int_equal(simulation->steps, 0);

    may_build = fake_display.loading = true;
    while (simulation->loaded->scene != &slow) {
        clock_sleep(0.001);
        fake_display_frame(&fake_display, 1 / 90.0);
    }
    assert_true(fake_display.shown.new_meshes);
    run_for(&fake_display, 0.1);
    assert_near(fake_display.shown.list->fade, 1, 0);
    fake_display.loading = false;
    run_for(&fake_display, 0.5);
    assert_near(fake_display.shown.list->fade, 0, 0);
    assert_near(setting_float(&probe_of(&fake_display)->stage->common, WORLD_GRAVITY), 2, 0);
    loop_destroy(fake_display.loop);
}

TEST(a_script_drives_a_flat_view_but_not_a_wearer_and_then_hands_over) {
    Script script;
    Error error;
    assert_true(script_parse(&script, "file",
                             "arclab-script 1\n0 move head to 1 2 3\n0.2 tap\n1 end", &probe_scene,
                             &error));
    const Plan plan = plan_for(&probe_scene, &script);
    FakeDisplay fake_display = {0};
    fake_display_open(&fake_display, (LoopDef){&plan});
    fake_display.frame.controls.keyboard_mouse.fire = true;
    run_for(&fake_display, 0.1);
    assert_int_equal(probe_of(&fake_display)->shots, 0);
    assert_vec3_near(fake_display.shown.head.position, V3(1, 2, 3), 1e-6);

    fake_display.frame.controls.worn = true;
    run_for(&fake_display, 0.5);
    assert_int_equal(probe_of(&fake_display)->shots, 1);
    assert_near(fake_display.shown.head.position.y, 1.7, 1e-6);
    run_for(&fake_display, 0.5);
    assert_int_equal(probe_of(&fake_display)->shots, 2);
    loop_destroy(fake_display.loop);
}

TEST(a_tour_loops_and_follows_the_user_to_another_scene) {
    Script tour;
    Error error;
    assert_true(script_tour(&tour, scene_table[0], &(Settings){0}, &error));
    tour.steps = 30;
    settings_give(&tour.settings, WORLD_GRAVITY, 3);
    Plan plan = plan_for(scene_table[0], &tour);
    plan.tour = true;
    FakeDisplay fake_display = {0};
    fake_display_open(&fake_display, (LoopDef){&plan});
    const Simulation *simulation = loop_simulation(fake_display.loop);
    fake_display_command(&fake_display, set(AUDIO_VOLUME, 5));
    for (int frame = 0; frame < 30 && simulation->wanted == NULL; frame++) {
        fake_display_frame(&fake_display, 1 / 90.0);
    }
    assert_ptr_equal(simulation->wanted, scene_table[0]);
    assert_in_range(simulation->steps, 30, 32);

    const Scene *last = scene_table[scene_count - 1];
    fake_display_command(&fake_display, (Command){COMMAND_SCENE, .scene = last});
    assert_ptr_equal(simulation->loaded->scene, last);
    assert_true(simulation->settings.values[WORLD_GRAVITY] != 3);
    assert_near(simulation->settings.values[AUDIO_VOLUME], 5, 0);
    fake_display.frame.controls.keyboard_mouse.look =
        V2(1, 0); /* the tour has the head, so this does nothing */
    run_for(&fake_display, 0.02);
    assert_true(pose_ahead(fake_display.shown.head).z < -0.7f);
    loop_destroy(fake_display.loop);
}

static void spoil(Controls *controls, int frame) {
    Hand *hand = &controls->controllers[HAND_LEFT].hand;
    if (frame % 97 == 0) {
        hand->velocity = V3(frame % 2 == 0 ? INFINITY : -1e20f, -0.0f, 0.0f);
    } else if (frame % 97 == 1) {
        *hand = (Hand){0};
    }
}

TEST(a_recording_gives_back_every_bit_of_input) {
    char path[] = "/tmp/arclab-recording-XXXXXX";
    close(mkstemp(path));
    const Scene scene = recordable_probe();
    const Plan plan = plan_for(&scene, NULL);
    Arena arena = {0};
    Error error;
    Recorder *recorder = recorder_open(&arena, path, &scene, plan.seed, &plan.base, &error);
    assert_non_null(recorder);
    FakeDisplay fake_display = {0};
    fake_display_open(&fake_display, (LoopDef){&plan, .recorder = recorder});

    Random random = random_seeded(5);
    for (int frame = 0; frame < 1500; frame++) {
        fake_display.frame.controls.worn = frame < 1000;
        fake_display_fidget(&fake_display, &random);
        spoil(&fake_display.frame.controls, frame);
        fake_display.frame.controls.controllers[0].menu =
            fake_display.frame.controls.controllers[1].menu = false;
        fake_display.frame.controls.keyboard_mouse.keys &=
            ~(KEY_MENU | KEY_HELP); /* it could leave the probe */
        fake_display_frame(&fake_display, random_range(&random, 0.002f, 0.03f));
        if (frame % 400 == 100) {
            fake_display_command(&fake_display, frame == 100 ? (Command){COMMAND_RESET}
                                                             : set(WORLD_GRAVITY, frame / 70.0));
        }
    }
    const Simulation *simulation = loop_simulation(fake_display.loop);

    assert_true(probe_of(&fake_display)->shots > 30);
    assert_false(stage_digest(simulation->loaded->stage).not_finite);
    assert_true(recorder_close(recorder, simulation->steps, &error));
    const Checkpoint end = fake_display_checkpoint(&fake_display);
    assert_true(fake_display_replay(path, &scene, &end, 1));
    loop_destroy(fake_display.loop);
    arena_free(&arena);
    remove(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_menu_holds_only_a_scene_that_asks_for_that),
        cmocka_unit_test(pause_suspension_and_slow_motion_change_only_the_steps),
        cmocka_unit_test(a_button_held_through_a_rebuild_does_nothing_until_it_is_pressed_again),
        cmocka_unit_test(frames_go_on_and_fade_while_a_scene_is_built),
        cmocka_unit_test(a_script_drives_a_flat_view_but_not_a_wearer_and_then_hands_over),
        cmocka_unit_test(a_tour_loops_and_follows_the_user_to_another_scene),
        cmocka_unit_test(a_recording_gives_back_every_bit_of_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
