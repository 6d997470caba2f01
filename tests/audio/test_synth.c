/* Synthesis: levels, spectra and seams of recipes, and thunder's waves. */
#include "audio/synth.h"
#include "audio/thunder_synth.h"
#include "math/random.h"
#include "scenes/shared/trophies.h"
#include "scenes/table.h"
#include "stage/knocks.h"
#include "support/audio_measure.h"
#include "support/check.h"
#include "ui/feedback.h"

static Arena arena;
static ThunderSynth synth;

static Samples render(SoundLayer layer, float seconds, bool loops) {
    return synth_render(&arena, &(Sound){seconds, loops, .layers = {layer}}, 0);
}

static Signal stretch(Samples samples, float from, float to) {
    return signal_between((Signal){samples.mono, samples.count, 1, SYNTH_RATE}, from, to);
}

TEST(a_layers_level_is_its_gain_whatever_its_wave) {
    for (Wave wave = WAVE_SINE; wave <= WAVE_NOISE; wave++) {
        for (int dull = 0; dull < 2; dull++) {
            const SoundLayer layer = {wave, 0.5f, 700, .brightness = dull ? 900 : 0};
            assert_between(signal_rms(stretch(render(layer, 1, true), 0, 1)) / 0.5f,
                           wave == WAVE_NOISE ? 0.2 : 0.95 * SYNTH_LAYER_RMS, 0.301);
        }
    }
    assert_near(signal_peak(stretch(render((SoundLayer){WAVE_CRACKLE, 0.5f, 20}, 1, true), 0, 1)),
                0.5, 1e-5);
}

TEST(each_wave_has_its_spectrum) {
    const Signal sine = stretch(render((SoundLayer){WAVE_SINE, 1, 440}, 1, true), 0, 1);
    assert_percent(signal_tone(sine, 440), SYNTH_LAYER_RMS * sqrt(2), 1);
    assert_near(signal_tone(sine, 880), 0, 1e-3);
    const Signal saw = stretch(render((SoundLayer){WAVE_SAW, 1, 200}, 1, true), 0, 1);
    assert_percent(signal_tone(saw, 600) / signal_tone(saw, 200), 1.0 / 3, 2);
    const Signal buzz = stretch(render((SoundLayer){WAVE_PULSES, 1, 100}, 1, true), 0, 1);
    assert_between(signal_tone(buzz, 1000) / signal_tone(buzz, 100), 0.8, 1);
    assert_near(signal_tone(buzz, 150) + signal_tone(buzz, 0), 0, 1e-3);
    const Signal hiss =
        stretch(render((SoundLayer){WAVE_NOISE, 1, 2000, .resonance = 8}, 1, true), 0, 1);
    assert_true(signal_band(hiss, 2000) >
                8 * fmaxf(signal_band(hiss, 800), signal_band(hiss, 5000)));
}

TEST(the_envelope_waits_rises_decays_and_glides) {
    const Samples ping = render(
        (SoundLayer){WAVE_SINE, 1, 1000, .delay = 0.1f, .attack = 0.1f, .decay = 0.2f}, 1, false);
    const float top = SYNTH_LAYER_RMS * sqrtf(2);
    assert_near(signal_peak(stretch(ping, 0, 0.1f)), 0, 0);
    assert_percent(signal_peak(stretch(ping, 0.1f, 0.15f)), top / 2, 2);
    assert_percent(signal_peak(stretch(ping, 0.4f, 0.5f)), top / expf(1), 2);
    assert_near(ping.mono[ping.count - 1], 0, 0);
    const Signal middle =
        stretch(render((SoundLayer){WAVE_SINE, 1, 1600, 100}, 4, false), 1.98f, 2.02f);
    assert_percent(signal_tone(middle, 400), top, 5);
}

/* The step across the seam, against the largest step within. */
static float seam(const float *samples, int count, int stride) {
    float largest = 1e-9f;
    for (int i = 1; i < count; i++) {
        largest = fmaxf(largest, fabsf(samples[i * stride] - samples[(i - 1) * stride]));
    }
    return fabsf(samples[0] - samples[(count - 1) * stride]) / largest;
}

TEST(loops_have_no_seam) {
    Random random = random_seeded(3);
    for (int i = 0; i < 40; i++) {
        SoundLayer layer = {(Wave)(WAVE_SINE + i % 5), 1, .brightness = 200};
        layer.pitch = random_range(&random, 40, 300);
        layer.end_pitch = i % 3 == 0 ? 1.5f * layer.pitch : 0;
        layer.throb = i % 2 == 0 ? random_range(&random, 2, 9) : 0;
        layer.attack = i % 7 == 0 ? 0.1f : 0;
        const Samples loop = render(layer, random_range(&random, 0.3f, 0.6f), true);
        assert_between(seam(loop.mono, loop.count, 1), 0, 1.05);
        assert_between(seam(loop.wide + 1, loop.count, 2), 0, 1.05);
    }
}

static void check_all(const Sound *const *sounds) {
    for (; sounds != NULL && *sounds != NULL; sounds++) {
        assert_between(signal_peak(stretch(synth_render(&arena, *sounds, 0), 0, INFINITY)), 0.01,
                       1);
        arena_free(&arena);
    }
}

TEST(every_sound_of_the_program_is_audible_and_within_full_scale) {
    static const Sound loud = {0.1f, .layers = {{WAVE_SAW, 9, 1e6f}, {WAVE_NOISE, 9, .delay = 5}}};
    check_all((const Sound *const[]){&loud, NULL});
    check_all(feedback_sounds);
    check_all(trophy_sounds);
    check_all(knock_sounds);
    for (int i = 0; i < scene_count; i++) {
        check_all(scene_table[i]->sounds);
    }
}

static Signal render_thunder(const Shock *shocks, int count) {
    thunder_synth_start(&synth, &(ShockCue){shocks, count});
    float *samples = ARENA_ARRAY(&arena, float, synth.length + THUNDER_SLICE);
    int length = 0;
    while (thunder_synth_render(&synth, samples + length)) {
        length += THUNDER_SLICE;
    }
    return (Signal){samples, length, 1, THUNDER_RATE};
}

TEST(a_shock_is_an_n_wave_wherever_the_slices_fall) {
    for (int i = 0; i < 8; i++) {
        const float at = 0.02f + 0.0005f * (float)i; /* the first slice ends at 0.0232 */
        const Signal wave = render_thunder((Shock[]){{0.01f + at, 0.1f, 0.004f}, {0.01f, 0, 1}}, 2);
        assert_near(synth.first_delay, 0.01f, 0);
        assert_near(signal_onset(wave, 0.02f), at, 1e-4);
        /* An N-wave of pressure p has an RMS of p over root 3, and stops dead. */
        assert_percent(signal_rms(signal_between(wave, at, at + 0.004f)), 0.1 / sqrt(3), 12);
        assert_between(signal_peak(signal_between(wave, at + 0.005f, 0.15f)), 0, 0.015);
    }
}

TEST(far_thunder_is_duller_and_all_thunder_dies_away) {
    static Shock shocks[MAX_SHOCKS];
    float brightness[2];
    for (int far = 0; far < 2; far++) {
        Random random = random_seeded(5);
        for (int i = 0; i < MAX_SHOCKS; i++) {
            shocks[i] = (Shock){(far ? 12 : 0.3f) + random_range(&random, 0, 2), 0.05f, 0.008f};
        }
        const Signal wave = render_thunder(shocks, MAX_SHOCKS);
        const Signal body = signal_between(wave, 0, 1);
        brightness[far] = signal_band(body, 1500) / signal_band(body, 90);
        assert_between(signal_rms(signal_between(wave, 2.2f, 2.6f)) / signal_rms(body), 0.1, 0.7);
        assert_between(signal_rms(signal_between(wave, 6.3f, 7)) / signal_rms(body), 0, 0.003);
    }
    assert_between(brightness[0], 0.01, 0.2);
    assert_between(brightness[1] / brightness[0], 0, 0.2);
}

TEST(shocks_that_make_no_sense_are_left_out) {
    const Shock shocks[] = {{NAN, 1, 1}, {-1, 1, 1}, {1, INFINITY, 1}, {1e9f, 1, 1}, {2, 50, 0}};
    const Signal wave = render_thunder(shocks, COUNT(shocks));
    assert_int_equal(synth.count, 1);
    assert_between(signal_peak(wave), 0.1, 1);
    assert_int_equal(render_thunder(shocks, 2).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_layers_level_is_its_gain_whatever_its_wave),
        cmocka_unit_test(each_wave_has_its_spectrum),
        cmocka_unit_test(the_envelope_waits_rises_decays_and_glides),
        cmocka_unit_test(loops_have_no_seam),
        cmocka_unit_test(every_sound_of_the_program_is_audible_and_within_full_scale),
        cmocka_unit_test(a_shock_is_an_n_wave_wherever_the_slices_fall),
        cmocka_unit_test(far_thunder_is_duller_and_all_thunder_dies_away),
        cmocka_unit_test(shocks_that_make_no_sense_are_left_out),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failed;
}
