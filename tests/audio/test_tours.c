/* Each tour as it reaches the ears, at the first volume. Given a folder, this also leaves a sound
 * file of each there. */
#include <stdio.h>
#include <string.h>

#include "app/director.h"
#include "audio/audio.h"
#include "audio/synth.h"
#include "scenes/shared/trophies.h"
#include "scenes/table.h"
#include "stage/knocks.h"
#include "support/audio_measure.h"
#include "support/check.h"

enum { FRAME_STEPS = 2, FRAME = SYNTH_RATE * FRAME_STEPS / STEPS_PER_SECOND };

#define TARGET_LUFS (-26.0)
#define TOLERANCE 3.0

static const char *folder;
static Audio *audio;

typedef struct Tape {
    float *samples;
    int count;
} Tape;

static void apply_commands(Director *director, Simulation *simulation) {
    Command command;
    for (;;) {
        if (simulation->wanted != NULL) {
            LoadedScene *loaded = simulation_next_scene(simulation);
            loaded_scene_build(loaded);
            audio_hush(audio);
            simulation_enter(simulation, loaded);
        }
        if (!director_command(director, simulation, &command)) {
            return;
        }
        simulation_apply(simulation, &command);
    }
}

static Tape record(Arena *arena, const Scene *scene, const Settings *chosen) {
    static Script script;
    static Director director;
    Error error = {0};
    assert_true(script_tour(&script, scene, chosen, &error));
    const Plan plan = {
        scene,       script.has_seed ? script.seed : 1, settings_initial(), *chosen, &script,
        .tour = true};
    Simulation simulation = {.seed = plan.seed, .settings = plan_settings(&plan), .wanted = scene};
    director_start(&director, &plan, false);
    audio_prepare(audio, scene->sounds);
    apply_commands(&director, &simulation);
    Tape tape = {.count = (int)(script.steps / FRAME_STEPS) * FRAME};
    tape.samples = ARENA_ARRAY(arena, float, 2 * tape.count);
    for (int at = 0; at < tape.count; at += FRAME) {
        Cues cues = {0};
        for (int i = 0; i < FRAME_STEPS; i++) {
            apply_commands(&director, &simulation);
            const Person person = director_person(&director, &simulation, &(Person){0});
            simulation_step(&simulation, &person, &cues);
        }
        const Stage *stage = simulation.loaded->stage;
        const Pose head = stage->input.head;
        audio_update(audio, &cues,
                     &(Listening){head, setting_float(&stage->common, AUDIO_VOLUME) / 100,
                                  FRAME_STEPS * STEP_SECONDS, .speed = 1,
                                  .acoustics = stage_in_room(stage, head.position)
                                                   ? stage->room.acoustics
                                                   : stage->acoustics,
                                  .trim = stage->sound_trim});
        audio_mix(audio, tape.samples + 2 * at, FRAME);
    }
    loaded_scene_destroy(simulation.loaded);
    return tape;
}

/* A WAV file of floats, on a little-endian machine. */
static void save(Tape tape, const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.wav", folder, name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    const uint32_t bytes = 8 * tape.count;
    uint32_t header[] = {
        0, 36 + bytes, 0, 0, 16, 3 | 2 << 16, SYNTH_RATE, 8 * SYNTH_RATE, 8 | 32 << 16, 0, bytes};
    memcpy(&header[0], "RIFF", 4);
    memcpy(&header[2], "WAVEfmt ", 8);
    memcpy(&header[9], "data", 4);
    assert_true(fwrite(header, sizeof header, 1, file) && fwrite(tape.samples, bytes, 1, file));
    assert_int_equal(fclose(file), 0);
}

/* Prints its figures, and returns whether they are in bounds. */
static bool is_well_mixed(const Scene *scene, const Settings *chosen, const char *name) {
    Arena arena = {0};
    Error error = {0};
    audio = audio_open_loopback(&error);
    audio_prepare(audio, knock_sounds);
    audio_prepare(audio, trophy_sounds);
    const Tape tape = record(&arena, scene, chosen);
    audio_close(audio);
    if (folder != NULL) {
        save(tape, name);
    }
    const Signal left = {tape.samples, tape.count, 2, SYNTH_RATE};
    const Signal both = {tape.samples, 2 * tape.count, 1, 2 * SYNTH_RATE};
    const Loudness whole = stereo_loudness(left);
    const Loudness arrival = stereo_loudness(signal_between(left, 0, 0.5f));
    const Loudness first = stereo_loudness(signal_between(left, 0, 1));
    const float peak = 20 * log10f(signal_peak(both));
    arena_free(&arena);
    print_message(
        "%-10s %5.1f LUFS; loudest %5.1f, first second %5.1f, quietest %5.1f; peak %5.1f dB\n",
        name, whole.integrated, whole.loudest, first.loudest, whole.quietest, peak);
    const bool startles = arrival.loudest > TARGET_LUFS || first.loudest > TARGET_LUFS + 6 ||
                          whole.loudest > TARGET_LUFS + 12;
    const bool lulls = whole.quietest < TARGET_LUFS - 4;
    return fabs(whole.integrated - TARGET_LUFS) <= TOLERANCE && !startles && lulls && peak < -0.5f;
}

TEST(the_meter_reads_a_full_scale_tone_in_one_ear_as_the_standard_says) {
    static float tone[4 * SYNTH_RATE];
    for (int i = 0; i < 2 * SYNTH_RATE; i++) {
        tone[2 * i] = (float)sin(2 * GLM_PI * 997 * i / SYNTH_RATE);
    }
    assert_near(stereo_loudness((Signal){tone, 2 * SYNTH_RATE, 2, SYNTH_RATE}).integrated, -3.01,
                0.05);
}

TEST(the_tours_are_about_equally_loud_and_none_startles_or_clips) {
    bool good = true;
    for (int i = 0; i < scene_count; i++) {
        const Scene *scene = scene_table[i];
        const Setting *places = scene->place_setting;
        for (int k = 0; k < (places != NULL ? setting_choice_count(places) : 1); k++) {
            Settings chosen = {0};
            if (places != NULL) {
                settings_give(&chosen, settings_find(places->key), k);
            }
            good &=
                is_well_mixed(scene, &chosen, places != NULL ? places->choices[k] : scene->name);
        }
    }
    assert_true(good);
}

int main(int argc, char **argv) {
    folder = argc > 1 ? argv[1] : NULL;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_meter_reads_a_full_scale_tone_in_one_ear_as_the_standard_says),
        cmocka_unit_test(the_tours_are_about_equally_loud_and_none_startles_or_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
