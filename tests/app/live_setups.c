/* Saving and opening set-ups from the menu, in the live loop. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/fake_display.h"
#include "scenes/table.h"
#include "support/check.h"

static char home[] = "/tmp/arclab-setups-XXXXXX";

static const char *in_home(const char *name) {
    static Path path;
    path_format(&path, "%s/%s", home, name);
    return path.text;
}

static void write_file(const char *name, const char *text) {
    FILE *file = fopen(in_home(name), "wb");
    fputs(text, file);
    fclose(file);
}

static void give(FakeDisplay *display, CommandKind kind, double value) {
    fake_display_command(display, (Command){kind, .value = value});
    fake_display_frame(display, 0.0);
}

static double setting_of(const Simulation *simulation, const char *key) {
    return simulation->settings.values[settings_find(key)];
}

TEST(one_is_saved_and_opened_and_a_strangers_changes_nothing_personal) {
    assert_non_null(mkdtemp(home));
    setenv("XDG_CONFIG_HOME", home, 1);
    Arena arena = {0};
    Error error;
    Plan plan = {.seed = 5, .base = settings_initial()};
    assert_true(script_find_scene("magnets", &plan.scene, &error));
    plan.base.values[settings_find("magnets.count")] = 4;
    Path recording;
    path_format(&recording, "%s", in_home("recording"));
    Recorder *recorder = recorder_open(&arena, recording.text, plan.scene, 5, &plan.base, &error);
    Preferences *preferences = preferences_open(&arena, &(Settings){0});
    FakeDisplay display = {0};
    fake_display_open(&display, (LoopDef){&plan, .preferences = preferences, .recorder = recorder});
    const Simulation *simulation = loop_simulation(display.loop);

    const BodyId ball = simulation->loaded->stage->targets[0].body;
    const Pose aloft = {V3(0.3f, 1.5f, -1), quat_yaw_pitch(1, 0.5f)};
    give(&display, COMMAND_PAUSE, 0);
    fake_display_command(&display, (Command){COMMAND_PLACE, .body = ball, .pose = aloft});
    give(&display, COMMAND_SAVE_SETUP, 0);
    give(&display, COMMAND_SAVE_SETUP, 0);
    while (display.setups->message[0] == '\0') {
        fake_display_frame(&display, 0.0); /* frames go on while it is written */
    }
    assert_string_equal(display.setups->message, "Saved as magnets-002.txt");

    write_file("arclab/setups/x.txt", "arclab-script 2\n0 tpa\n");
    write_file(
        "arclab/setups/y.txt",
        "arclab-script 2\nscene spin\nseed 9\nset spin.station=bowling\nset world.gravity=2\n"
        "set audio.volume=100\nset comfort.turn=90\n0 set comfort.flashes=full\n"
        "0 set audio.device=3\n0 add bowling-ball at 0 2 -5\n0 end\n");
    give(&display, COMMAND_LIST_SETUPS, 0);
    give(&display, COMMAND_OPEN_SETUP, 1); /* the broken one */
    assert_ptr_equal(simulation->loaded->scene, plan.scene);
    give(&display, COMMAND_OPEN_SETUP, 0);
    assert_string_equal(simulation->loaded->scene->name, "spin");
    assert_near(setting_of(simulation, "world.gravity"), 2, 0);
    const int personal[] = {AUDIO_VOLUME, AUDIO_DEVICE, COMFORT_TURN, COMFORT_FLASHES};
    for (int i = 0; i < COUNT(personal); i++) {
        assert_near(simulation->settings.values[personal[i]], plan.base.values[personal[i]], 0);
    }

    give(&display, COMMAND_OPEN_SETUP, 3); /* the older of our own two */
    const Stage *stage = simulation->loaded->stage;
    assert_int_equal(simulation->loaded->seed, 5);
    assert_near(setting_of(simulation, "world.gravity"), 9.81, 0);
    assert_vec3_near(pose_point(world_pose(stage->world, ball), VEC3_UP),
                     pose_point(aloft, VEC3_UP), 1e-6);

    /* The player has the hands again, and a recording of it all replays. */
    give(&display, COMMAND_PAUSE, 0);
    display.frame.controls.keyboard_mouse.fire = true;
    fake_display_frame(&display, 0.05);
    assert_true(stage->input.hands[HAND_RIGHT].fire);
    const Checkpoint end = fake_display_checkpoint(&display);
    assert_true(recorder_close(recorder, end.step, &error));
    assert_true(fake_display_replay(recording.text, NULL, &end, 1));
    loop_destroy(display.loop);
    preferences_close(preferences);
    arena_free(&arena);

    assert_int_equal(file_kind(in_home("arclab/settings.ini")), FILE_NONE);
    const char *const made[] = {"arclab/setups/magnets-001.txt",
                                "arclab/setups/magnets-002.txt",
                                "arclab/setups/x.txt",
                                "arclab/setups/y.txt",
                                "arclab/setups",
                                "recording"};
    for (int i = 0; i < COUNT(made); i++) {
        assert_int_equal(remove(in_home(made[i])), 0);
    }
    remove(in_home("arclab/taught.txt"));
    remove(in_home("arclab"));
    remove(home);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_is_saved_and_opened_and_a_strangers_changes_nothing_personal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
