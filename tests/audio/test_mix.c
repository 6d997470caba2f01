/* What reaches each ear, through OpenAL's loopback device. */
#include <string.h>

#include "audio/audio.h"
#include "audio/synth.h"
#include "audio/voices.h"
#include "support/audio_measure.h"
#include "support/check.h"
#include "support/scene_fixture.h"

enum { FRAME_RATE = 90, FRAME = SYNTH_RATE / FRAME_RATE, LONGEST = 8 * SYNTH_RATE };
enum { LEFT, RIGHT };

#define LATENCY 0.004 /* s; of the limiter's look ahead and the HRTF */

static const Sound snap = {0.1f, .layers = {{WAVE_NOISE, 1, 3000, .decay = 0.02f}}};
static const Sound note = {1, .layers = {{WAVE_SINE, 1, 800}}};
static const Sound drone = {1, true, .layers = {{WAVE_SINE, 1, 400}}};
static const Sound rain = {1, true, .layers = {{WAVE_NOISE, 1, 2000}}};
static const Sound clap = {0.01f, .layers = {{WAVE_NOISE, 1, 1200, .resonance = 0.3f}}};
static const Sound *const sounds[] = {&snap, &clap, &note, &drone, &rain, NULL};

static Audio *audio;
static Listening listening;
static float tape[2 * LONGEST];
static int recorded;

static int open_mixer(__attribute__((unused)) void **state) {
    Error error = {0};
    audio = audio_open_loopback(&error);
    audio_prepare(audio, sounds);
    listening = (Listening){pose_at(VEC3_ZERO), .volume = 1, .speed = 1};
    recorded = 0;
    return audio != NULL ? 0 : -1;
}

static int close_mixer(__attribute__((unused)) void **state) {
    audio_close(audio);
    return 0;
}

static void frame(const Cues *cues) {
    assert_true(recorded + FRAME <= LONGEST);
    listening.seconds = listening.speed / FRAME_RATE;
    audio_update(audio, cues, &listening);
    audio_mix(audio, tape + 2 * recorded, FRAME);
    recorded += FRAME;
    assert_int_equal(alGetError(), AL_NO_ERROR);
}

/* Cues a sound once, or a loop all the while, or with no sound nothing. */
static void play(SoundCue cue, float seconds) {
    for (long i = 0; i < lroundf(seconds * FRAME_RATE); i++) {
        Cues cues = {0};
        if (cue.sound != NULL && (i == 0 || cue.sound->loops)) {
            cue_sound(&cues, &cue);
        }
        frame(&cues);
    }
}

static void wait_for(float seconds) {
    play((SoundCue){0}, seconds);
}

static Signal heard(int ear, float from, float to) {
    return signal_between((Signal){tape + ear, recorded, 2, SYNTH_RATE}, from, to);
}

TEST(a_sound_on_the_right_is_louder_and_sooner_in_the_right_ear) {
    assert_non_null(strstr(audio_describe(audio), "HRTF on"));
    wait_for(0.5f);
    play((SoundCue){&snap, V3(1, 0, 0), 1}, 0.5f);
    assert_true(signal_rms(heard(RIGHT, 0, 1)) > 2 * signal_rms(heard(LEFT, 0, 1)));
    assert_between(signal_onset(heard(RIGHT, 0, 1), 1e-3f), 0.5, 0.5 + LATENCY);
    assert_between(signal_onset(heard(LEFT, 0, 1), 1e-3f) - signal_onset(heard(RIGHT, 0, 1), 1e-3f),
                   0.0003, 0.001);

    listening.head = pose_looking(V3(5, 0, 0), V3(5, 0, 1));
    play((SoundCue){&snap, V3(6, 0, 0), 1}, 0.5f);
    assert_true(signal_rms(heard(LEFT, 1, 1.5f)) > 2 * signal_rms(heard(RIGHT, 1, 1.5f)));
}

TEST(level_follows_distance_and_the_volume) {
    play((SoundCue){&drone, V3(0, 0, -1), 1}, 0.5f);
    play((SoundCue){&drone, V3(0, 0, -4), 1}, 0.5f);
    listening.volume = 0.5f;
    play((SoundCue){&drone, V3(0, 0, -1), 1}, 0.5f);
    const float near = signal_rms(heard(LEFT, 0.2f, 0.5f));
    assert_percent(near, SYNTH_LAYER_RMS, 40);
    assert_percent(signal_rms(heard(LEFT, 0.7f, 1)), near / 4, 3);
    assert_percent(signal_rms(heard(LEFT, 1.2f, 1.5f)), near / 4, 3);
}

TEST(a_loop_lasts_while_it_is_cued_and_fades_without_a_click) {
    play((SoundCue){&drone, V3(0, 0, -1), 1}, 2.5f);
    wait_for(0.5f);
    const Signal steady = heard(LEFT, 0.5f, 2.5f);
    assert_percent(signal_tone(steady, 400), signal_rms(steady) * sqrt(2), 0.5);
    assert_true(signal_rms(heard(LEFT, 2.5f, 2.53f)) > 0.3f * signal_rms(steady));
    assert_near(signal_peak(heard(LEFT, 2.8f, 3)), 0, 1e-6);
}

TEST(rain_comes_from_all_around_at_about_its_gain) {
    play((SoundCue){&rain, V3(100, 0, 0), 1, .ambient = true}, 0.5f);
    play((SoundCue){&rain, V3(0, 0, -1), 1}, 1);
    const float level = signal_rms(heard(LEFT, 0.1f, 0.5f));
    assert_percent(signal_rms(heard(RIGHT, 0.1f, 0.5f)), level, 10);
    assert_between(level / signal_rms(heard(LEFT, 1, 1.5f)), 0.6, 1.6);
    double shared = 0;
    for (int i = 0; i < SYNTH_RATE / 2; i++) {
        shared += tape[2 * i] * tape[2 * i + 1] / (level * level * SYNTH_RATE / 2);
    }
    assert_near(shared, 0, 0.1);
}

TEST(nothing_clips_and_a_crowd_takes_no_voice_from_a_loop) {
    static const Shock blast[] = {{0, 50, 0.02f}};
    for (int i = 0; i < 45; i++) {
        Cues cues = {.shock = {blast, 1, V3(1, 0, 0)}};
        cue_sound(&cues, &(SoundCue){&drone, V3(1, 0, 0), 1});
        for (int j = 0; j < MAX_SOUND_CUES; j++) {
            cue_sound(&cues, &(SoundCue){&note, V3(1, 0, 0), 1});
        }
        frame(&cues);
    }
    assert_between(signal_peak(heard(RIGHT, 0, 0.5f)), 0.7, 1.0001);
    /* A limiter turns the level down. Clipping would flatten many samples at full scale. */
    int flat = 0;
    for (int i = 0; i < 2 * recorded; i++) {
        flat += fabsf(tape[i]) > 0.9999f;
    }
    assert_in_range(flat, 0, recorded / 100);
    assert_true(signal_tone(heard(RIGHT, 0.2f, 0.5f), 400) > 0.002f);
}

TEST(a_loud_sound_takes_the_voice_of_a_quiet_one_but_not_the_reverse) {
    for (int i = 0; i < MAX_VOICES; i++) {
        play((SoundCue){&note, VEC3_AHEAD, 0.02f}, 1.0f / FRAME_RATE);
    }
    recorded = 0;
    play((SoundCue){&note, VEC3_AHEAD, 0.002f, .pitch = 3}, 0.1f);
    play((SoundCue){&note, VEC3_AHEAD, 0.5f, .pitch = 2}, 0.1f);
    assert_near(signal_tone(heard(LEFT, 0, 0.1f), 2400), 0, 1e-4);
    assert_true(signal_tone(heard(LEFT, 0.1f, 0.2f), 1600) > 0.03f);
}

TEST(a_pause_holds_the_scenes_sounds_and_lets_the_menus_through) {
    play((SoundCue){&note, VEC3_AHEAD, 1}, 0.3f);
    play((SoundCue){&drone, VEC3_AHEAD, 1}, 0.2f);
    listening.speed = 0;
    wait_for(1);
    play((SoundCue){&snap, VEC3_AHEAD, 1}, 0.5f);
    listening.speed = 1;
    play((SoundCue){&drone, VEC3_AHEAD, 1}, 1);
    assert_near(signal_peak(heard(LEFT, 0.6f, 1.5f)), 0, 1e-6);
    assert_true(signal_rms(heard(LEFT, 1.55f, 1.58f)) > 1e-3f);
    assert_true(signal_tone(heard(LEFT, 2.3f, 2.4f), 800) > 0.1f);
    assert_near(signal_tone(heard(LEFT, 2.6f, 3), 800), 0, 1e-3);
    assert_true(signal_tone(heard(LEFT, 2.6f, 3), 400) > 0.1f);

    listening.speed = 0.25f;
    play((SoundCue){&drone, VEC3_AHEAD, 1}, 0.5f);
    assert_true(signal_tone(heard(LEFT, 3.1f, 3.5f), 200) > 0.05f);
    audio_hush(audio);
    wait_for(0.2f);
    assert_near(signal_peak(heard(LEFT, 3.55f, 3.7f)), 0, 1e-6);
}

static void strike(float delay, vec3s position) {
    const Shock shocks[] = {{delay + 3, 0.3f, 0.01f}, {delay, 0.3f, 0.01f}};
    frame(&(Cues){.shock = {shocks, COUNT(shocks), position}});
}

TEST(thunder_arrives_on_time_and_overlaps_earlier_thunder) {
    strike(1.2345f, V3(400, 0, 0));
    wait_for(2 - 1.0f / FRAME_RATE);
    strike(0.05f, V3(-20, 0, 0));
    wait_for(3.5f);
    assert_between(signal_onset(heard(RIGHT, 0, 2), 0.02f), 1.2345, 1.2345 + LATENCY);
    assert_between(signal_onset(heard(LEFT, 2, 3), 0.06f), 0.05, 0.05 + LATENCY);
    assert_between(signal_onset(heard(RIGHT, 4, 5), 0.06f), 0.2345, 0.2345 + LATENCY);
    assert_true(signal_peak(heard(RIGHT, 1, 1.3f)) > signal_peak(heard(LEFT, 1, 1.3f)));
    assert_true(signal_peak(heard(LEFT, 2, 2.1f)) > signal_peak(heard(RIGHT, 2, 2.1f)));
}

TEST(thunder_travels_in_simulated_time_and_outlives_a_stall) {
    listening.speed = 0.5f;
    strike(0.5f, VEC3_AHEAD);
    wait_for(0.9f);
    listening.speed = 0;
    wait_for(1);
    listening.speed = 0.5f;
    wait_for(0.3f);
    assert_between(signal_onset(heard(LEFT, 0, 3), 0.02f), 2, 2 + LATENCY);

    listening.speed = 1;
    wait_for(0.1f);
    audio_mix(audio, tape, SYNTH_RATE); /* a second with no frame, which empties the queue */
    recorded = 0;
    wait_for(3);
    assert_between(signal_onset(heard(LEFT, 0, 3), 0.06f), 2, 2.5);
}

TEST(the_arc_is_well_above_the_halls_hum) {
    SceneFixture *fixture = scene_fixture_create("arcs", 1, "");
    audio_prepare(audio, fixture->scene->sounds);
    for (int i = 0; i < 2 * FRAME_RATE; i++) {
        fixture->person.hands[HAND_RIGHT].fire = i >= FRAME_RATE;
        scene_fixture_run(fixture, (i % 3 == 0 ? 2 : 1) * STEP_SECONDS);
        listening.head = fixture->stage->input.head;
        frame(&fixture->cues);
    }
    const float hum = signal_rms(heard(LEFT, 0.5f, 1));
    print_message("hum %.1f dB, snap %.1f dB, buzz %.1f dB\n", 20 * log10f(hum),
                  20 * log10f(signal_rms(heard(LEFT, 1, 1.05f))),
                  20 * log10f(signal_rms(heard(LEFT, 1.5f, 2))));
    assert_between(hum, 0.001, 0.05);
    assert_between(20 * log10f(signal_rms(heard(LEFT, 1, 1.05f)) / hum), 15, 60);
    assert_between(20 * log10f(signal_rms(heard(LEFT, 1.5f, 2)) / hum), 12, 60);
    assert_between(signal_peak(heard(LEFT, 0, 2)), 0.1, 1);
    scene_fixture_destroy(fixture);
}

/* Claps a metre from the head, as it stands in that scene. Returns what follows the clap itself. */
static Signal ring_of(const Stage *stage, vec3s head, float seconds) {
    listening.acoustics = stage_in_room(stage, head) ? stage->room.acoustics : stage->acoustics;
    wait_for(1);
    recorded = 0;
    play((SoundCue){&clap, VEC3_AHEAD, 1}, seconds);
    return heard(LEFT, 0.02f, seconds);
}

/* Its energy against that of the clap, dB. */
static float ring_level(Signal ring) {
    const Signal direct = heard(LEFT, 0, 0.02f);
    return 10 * log10f(glm_pow2(signal_rms(ring) / signal_rms(direct)) * ring.count / direct.count);
}

static float decay_time(Signal ring, const char *place) {
    const float seconds = (signal_decay_time(ring, 500) + signal_decay_time(ring, 1000)) / 2;
    print_message("%s: %.2f s, %.1f dB\n", place, seconds, ring_level(ring));
    return seconds;
}

TEST(the_hall_rings_for_two_seconds_and_its_treble_for_less) {
    SceneFixture *fixture = scene_fixture_create("ladder", 1, "");
    const Signal ring = ring_of(fixture->stage, fixture->person.head.position, 3);
    assert_between(decay_time(ring, "hall"), 1.8, 2.2);
    assert_between(signal_decay_time(ring, 6000), 0.8, 1.6);
    assert_between(ring_level(ring), -14, -4);
    assert_int_equal(alGetError(), AL_NO_ERROR);
    scene_fixture_destroy(fixture);
}

TEST(the_clubhouse_rings_briefly_and_the_field_outside_it_hardly_at_all) {
    SceneFixture *fixture = scene_fixture_create("spin", 1, "spin.station=pool");
    for (int visit = 0; visit < 2; visit++) {
        Signal ring = ring_of(fixture->stage, fixture->person.head.position, 1.2f);
        assert_between(decay_time(ring, "clubhouse"), 0.45, 0.75);
        assert_between(ring_level(ring), -16, -6);
        ring = ring_of(fixture->stage, V3(0, EYE_HEIGHT, 5), 0.8f);
        assert_between(decay_time(ring, "field"), 0, 0.35);
        assert_between(ring_level(ring), -45, -24);
    }
    scene_fixture_destroy(fixture);
}

/* By its rising zero crossings. */
static float frequency(Signal wave) {
    float first = NAN, last = NAN;
    int cycles = -1;
    for (int i = 1; i < wave.count; i++) {
        const float before = wave.samples[(i - 1) * wave.stride],
                    after = wave.samples[i * wave.stride];
        if (before < 0 && after >= 0) {
            last = (float)i - after / (after - before);
            first = ++cycles == 0 ? last : first;
        }
    }
    return (float)(cycles * wave.rate) / (last - first);
}

TEST(a_passing_sound_has_dopplers_shift_in_slow_motion_too) {
    static const struct { float speed, pace; } passes[] = {{30, 1}, {120, 1}, {60, 0.25f}};
    for (int i = 0; i < COUNT(passes); i++) {
        const float speed = passes[i].speed, c = 343.3f, hertz = 800 * sqrtf(passes[i].pace);
        listening.speed = passes[i].pace;
        recorded = 0;
        const vec3s start = V3(0.1f, 0, -0.4f * speed * passes[i].pace);
        play((SoundCue){&note, start, 1, .velocity = V3(0, 0, speed)}, 2.1f);
        assert_percent(frequency(heard(LEFT, 0.05f, 0.25f)), hertz * c / (c - speed), 0.2);
        assert_percent(frequency(heard(LEFT, 0.55f, 0.75f)), hertz * c / (c + speed), 0.2);
    }
    listening.speed = 1;
    recorded = 0;
    play((SoundCue){&drone, VEC3_AHEAD, 1, .velocity = V3(50, 0, 0)}, 0.3f);
    play((SoundCue){&drone, VEC3_AHEAD, 1, .velocity = V3(0, 0, 1000)}, 0.3f);
    assert_percent(frequency(heard(LEFT, 0.1f, 0.3f)), 400, 0.2);
    assert_between(frequency(heard(LEFT, 0.4f, 0.6f)), 1200, 1600);
}

TEST(a_cue_is_muffled_above_its_brightness) {
    play((SoundCue){&rain, VEC3_AHEAD, 0.2f}, 1.2f);
    play((SoundCue){&rain, VEC3_AHEAD, 0.2f, .brightness = 1500}, 1.2f);
    const Signal clear = heard(LEFT, 0.2f, 1.2f), dull = heard(LEFT, 1.4f, 2.4f);
    assert_between(signal_band(dull, 500) / signal_band(clear, 500), 0.8, 1.2);
    assert_between(signal_band(dull, 1500) / signal_band(clear, 1500), 0.5, 0.9);
    assert_between(signal_band(dull, 6000) / signal_band(clear, 6000), 0, 0.1);
}

TEST(no_blow_is_a_copy_of_the_one_before) {
    for (int i = 0; i < 8; i++) {
        play((SoundCue){&snap, VEC3_AHEAD, 1}, 0.2f);
    }
    const int period = recorded / 8;
    for (int i = 1; i < 8; i++) {
        const Signal blow = {tape + 2 * i * period, period, 2, SYNTH_RATE};
        double shared = 0;
        for (int k = 0; k < period; k++) {
            shared += blow.samples[2 * k] * blow.samples[2 * (k - period)];
        }
        assert_near(shared / period / glm_pow2(signal_rms(blow)), 0, 0.5);
    }
}

TEST(a_scene_swells_from_silence_and_no_pause_clicks) {
    audio_hush(audio);
    play((SoundCue){&drone, VEC3_AHEAD, 1}, 1);
    const float full = signal_peak(heard(LEFT, 0.9f, 1));
    assert_between(signal_peak(heard(LEFT, 0, 0.2f)) / full, 0.01, 0.1);
    for (int i = 0; i < 6; i++) {
        listening.speed = 0;
        wait_for(0.15f);
        listening.speed = i % 2 == 0 ? 0.3f : 1;
        play((SoundCue){&drone, VEC3_AHEAD, 1}, 0.11f);
    }
    /* A smooth tone bends by the square of its angle in a sample. A click is a far sharper bend:
     * 365 times, for a full one. The fades of OpenAL Soft 1.24 have corners of 3.4 times. */
    float sharpest = 0;
    for (int i = 2; i < recorded; i++) {
        sharpest = fmaxf(sharpest, fabsf(tape[2 * i] - 2 * tape[2 * i - 2] + tape[2 * i - 4]));
    }
    assert_between(sharpest / full / glm_pow2(TAU * 400 / SYNTH_RATE), 0.9, 5);
}

#define MIX_TEST(name) cmocka_unit_test_setup_teardown(name, open_mixer, close_mixer)

int main(void) {
    const struct CMUnitTest tests[] = {
        MIX_TEST(a_sound_on_the_right_is_louder_and_sooner_in_the_right_ear),
        MIX_TEST(level_follows_distance_and_the_volume),
        MIX_TEST(a_loop_lasts_while_it_is_cued_and_fades_without_a_click),
        MIX_TEST(rain_comes_from_all_around_at_about_its_gain),
        MIX_TEST(nothing_clips_and_a_crowd_takes_no_voice_from_a_loop),
        MIX_TEST(a_loud_sound_takes_the_voice_of_a_quiet_one_but_not_the_reverse),
        MIX_TEST(a_pause_holds_the_scenes_sounds_and_lets_the_menus_through),
        MIX_TEST(thunder_arrives_on_time_and_overlaps_earlier_thunder),
        MIX_TEST(thunder_travels_in_simulated_time_and_outlives_a_stall),
        MIX_TEST(the_arc_is_well_above_the_halls_hum),
        MIX_TEST(the_hall_rings_for_two_seconds_and_its_treble_for_less),
        MIX_TEST(the_clubhouse_rings_briefly_and_the_field_outside_it_hardly_at_all),
        MIX_TEST(a_passing_sound_has_dopplers_shift_in_slow_motion_too),
        MIX_TEST(a_cue_is_muffled_above_its_brightness),
        MIX_TEST(no_blow_is_a_copy_of_the_one_before),
        MIX_TEST(a_scene_swells_from_silence_and_no_pause_clicks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
