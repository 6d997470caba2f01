#include "support/audio_measure.h"

#include "audio/filter.h"
#include "core/arena.h"

static float sample(Signal wave, int index) {
    return wave.samples[index * wave.stride];
}

Signal signal_between(Signal wave, float from, float to) {
    const int first = (int)fminf(from * (float)wave.rate, (float)wave.count);
    const int last = (int)fminf(to * (float)wave.rate, (float)wave.count);
    return (Signal){wave.samples + first * wave.stride, last - first, wave.stride, wave.rate};
}

float signal_rms(Signal wave) {
    double energy = 0;
    for (int i = 0; i < wave.count; i++) {
        energy += sample(wave, i) * sample(wave, i);
    }
    return (float)sqrt(energy / wave.count);
}

float signal_peak(Signal wave) {
    float peak = 0;
    for (int i = 0; i < wave.count; i++) {
        peak = fmaxf(peak, fabsf(sample(wave, i)));
    }
    return isnan(signal_rms(wave)) ? NAN : peak;
}

float signal_onset(Signal wave, float level) {
    for (int i = 0; i < wave.count; i++) {
        if (fabsf(sample(wave, i)) > level) {
            return (float)i / (float)wave.rate;
        }
    }
    return INFINITY;
}

/* Goertzel's recurrence. */
float signal_tone(Signal wave, float hertz) {
    const double angle = 2 * GLM_PI * hertz / wave.rate;
    const double twice_cosine = 2 * cos(angle);
    double last = 0;
    double before = 0;
    for (int i = 0; i < wave.count; i++) {
        const double next = sample(wave, i) + twice_cosine * last - before;
        before = last;
        last = next;
    }
    return (float)(2 * hypot(last - before * cos(angle), before * sin(angle)) / wave.count);
}

float signal_band(Signal wave, float hertz) {
    enum { SIDE = 10 };
    float energy = 0;
    for (int i = -SIDE; i <= SIDE; i++) {
        energy += glm_pow2(signal_tone(wave, hertz * (1 + 0.1f * (float)i / SIDE)));
    }
    return sqrtf(energy / (2 * SIDE + 1));
}

float signal_decay_time(Signal wave, float hertz) {
    Arena arena = {0};
    double *to_come = ARENA_ARRAY(&arena, double, wave.count + 1);
    Filter octave = {0};
    filter_tune(&octave, hertz / (float)wave.rate, GLM_SQRT2f);
    Filter again = octave;
    for (int i = 0; i < wave.count; i++) {
        filter_feed(&octave, sample(wave, i));
        filter_feed(&again, octave.band);
        to_come[i] = (double)again.band * again.band;
    }
    for (int i = wave.count - 1; i >= 0; i--) {
        to_come[i] += to_come[i + 1];
    }
    int between = 0;
    for (int i = 0; i < wave.count; i++) {
        const double level = 10 * log10(to_come[i] / to_come[0]);
        between += level < -5 && level > -35;
    }
    arena_free(&arena);
    return 2.0f * (float)between / (float)wave.rate;
}

/* Adds the mean square of each tenth of a second, K-weighted: a shelf of 4 dB, and a high-pass. */
static void add_weighted_power(Signal wave, double *tenths) {
    const float shelf_q = 0.70718f, shelf_gain = 1.58486f, floor_q = 0.50033f;
    Filter shelf = {0}, floor = {0};
    filter_tune(&shelf, 1681.97f / (float)wave.rate, shelf_q);
    filter_tune(&floor, 38.135f / (float)wave.rate, floor_q);
    const int tenth = wave.rate / 10;
    for (int i = 0; i < wave.count; i++) {
        filter_feed(&shelf, sample(wave, i));
        const float band = shelf.band / shelf_q, high = sample(wave, i) - band - shelf.low;
        const float shelved = shelf_gain * high + sqrtf(shelf_gain) * band + shelf.low;
        filter_feed(&floor, shelved);
        /* The standard's high-pass has a little gain. */
        const double weighted = 1.005 * (shelved - floor.band / floor_q - floor.low);
        tenths[i / tenth] += weighted * weighted / tenth;
    }
}

static float lufs(double power) {
    return (float)(10 * log10(power) - 0.691);
}

Loudness stereo_loudness(Signal left) {
    enum { MOST_TENTHS = 2001 };
    double tenths[MOST_TENTHS] = {0};
    left = signal_between(left, 0, 200);
    add_weighted_power(left, tenths);
    add_weighted_power((Signal){left.samples + 1, left.count, 2, left.rate}, tenths);
    Loudness loudness = {.loudest = -INFINITY, .quietest = INFINITY};
    float gate = -70;
    for (int pass = 0; pass < 2; pass++) {
        double sum = 0;
        int count = 0;
        for (int i = 0; i + 4 <= left.count / (left.rate / 10); i++) {
            const double power = (tenths[i] + tenths[i + 1] + tenths[i + 2] + tenths[i + 3]) / 4;
            loudness.loudest = fmaxf(loudness.loudest, lufs(power));
            loudness.quietest = i < 10 ? INFINITY : fminf(loudness.quietest, lufs(power));
            sum += lufs(power) > gate ? power : 0;
            count += lufs(power) > gate;
        }
        loudness.integrated = lufs(sum / count);
        gate = fmaxf(loudness.integrated - 10, gate);
    }
    return loudness;
}
