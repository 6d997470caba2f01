#include "audio/synth.h"

#include "audio/filter.h"
#include "math/noise.h"

#define RATE ((float)SYNTH_RATE)
#define PULSE_SECONDS 0.0003f
#define CLICK_SECONDS 0.0005f /* for one of a crackle to fall to 1/e */
#define THROB_DEPTH 0.8f
/* Nothing starts or stops faster than these, s, as that would click. */
#define SHORTEST_ATTACK 0.0002f
#define RELEASE 0.02f
#define TAKE_GAIN_SPREAD 0.25f
#define TAKE_PITCH_SPREAD 0.03f

enum {
    TUNING_INTERVAL = 32,     /* samples between retunings of a gliding filter */
    WARM_UP = SYNTH_RATE / 3, /* of a loop's end, run through the filters before its start */
};

typedef struct Oscillator {
    Wave wave;
    uint32_t seed;
    double phase;       /* cycles */
    double step, glide; /* cycles in a sample, and what multiplies that after each */
    float click;        /* the loudness of a crackle's last click */
} Oscillator;

static float white(uint32_t seed, int index) {
    return 2.0f * noise_hash(seed, index) - 1.0f;
}

/* A ramp whose drop is rounded over two samples (polyBLEP), so that it does not alias. */
static float saw(float phase, float step) {
    const float after = fmaxf(1.0f - phase / step, 0.0f);
    const float before = fmaxf(1.0f - (1.0f - phase) / step, 0.0f);
    return 2.0f * phase - 1.0f + after * after - before * before;
}

/* Noise depends on `index` alone, so a loop's repeats exactly. */
static float oscillate(Oscillator *o, int index) {
    const float phase = (float)o->phase;
    const float step = (float)o->step;
    o->phase += o->step;
    o->phase -= o->phase >= 1.0 ? 1.0 : 0.0;
    o->step *= o->glide;
    switch (o->wave) {
    case WAVE_SINE:
        return sinf(TAU * phase);
    case WAVE_SAW:
        return saw(phase, step);
    case WAVE_PULSES: {
        const float width = fminf(PULSE_SECONDS * RATE * step, 0.5f);
        return (phase < width ? 1.0f - cosf(TAU * phase / width) : 0.0f) - width;
    }
    case WAVE_CRACKLE:
        o->click = o->click > 1e-6f ? o->click * (1.0f - 1.0f / (CLICK_SECONDS * RATE)) : 0.0f;
        if (noise_hash(o->seed + 1, index) < step) {
            const float size = noise_hash(o->seed + 2, index);
            o->click += 0.15f + size * size; /* mostly small, as in a fire */
        }
        return o->click * white(o->seed, index);
    default:
        return white(o->seed, index);
    }
}

static Oscillator oscillator_for(const SoundLayer *layer, uint32_t seed, int count, bool loops) {
    const double start = (double)glm_clamp(layer->pitch / RATE, 1e-6f, 0.45f);
    const double end = layer->end_pitch > 0 ? (double)fminf(layer->end_pitch / RATE, 0.45f) : start;
    Oscillator o = {
        .wave = layer->wave, .seed = seed, .step = start, .glide = pow(end / start, 1.0 / count)};
    if (loops) {
        const double cycles = o.glide == 1.0 ? start * count : (end - start) / (o.glide - 1.0);
        o.step *= fmax(round(cycles), 1.0) / cycles;
    }
    return o;
}

/* The layer's wave through its filters, at any level. */
static void render_wave(const SoundLayer *layer, uint32_t seed, bool loops, float *out, int count) {
    Oscillator oscillator = oscillator_for(layer, seed, count, loops);
    const double first_step = oscillator.step;
    const int warm_up = loops ? int_min(WARM_UP, count) : 0;
    oscillator.step *= loops ? pow(oscillator.glide, count - warm_up) : 1.0;
    Filter band = {0};
    Filter low = {0};
    filter_tune(&low, layer->brightness / RATE, FILTER_FLAT_Q);
    for (int i = -warm_up; i < count; i++) {
        oscillator.step = i == 0 ? first_step : oscillator.step;
        if (layer->wave == WAVE_NOISE && (i + warm_up) % TUNING_INTERVAL == 0) {
            filter_tune(&band, (float)oscillator.step,
                        layer->resonance > 0.0f ? layer->resonance : FILTER_FLAT_Q);
        }
        float sample = oscillate(&oscillator, i < 0 ? i + count : i);
        if (layer->wave == WAVE_NOISE) {
            filter_feed(&band, sample);
            sample = band.band;
        }
        if (layer->brightness > 0.0f) {
            filter_feed(&low, sample);
            sample = low.low;
        }
        out[int_max(i, 0)] = sample;
    }
}

static float peak_of(const float *samples, int count) {
    float peak = 0.0f;
    for (int i = 0; i < count; i++) {
        peak = glm_max(peak, fabsf(samples[i]));
    }
    return peak;
}

static float normalising_gain(const float *samples, int count) {
    double energy = 0.0;
    for (int i = 0; i < count; i++) {
        energy += (double)samples[i] * (double)samples[i];
    }
    const float rms = (float)sqrt(energy / count);
    return rms > 1e-9f ? fminf(SYNTH_LAYER_RMS / rms, 1.0f / peak_of(samples, count)) : 0.0f;
}

static void apply_envelope(const SoundLayer *layer, bool loops, float *samples, int count) {
    const float seconds = (float)count / RATE;
    const bool steady = loops && layer->delay <= 0 && layer->attack <= 0 && layer->decay <= 0;
    const float attack = fmaxf(layer->attack, SHORTEST_ATTACK);
    const float release = fminf(RELEASE, seconds / 4);
    const float throb = loops ? ceilf(layer->throb * seconds - 0.5f) / seconds : layer->throb;
    const float fall = layer->decay > 0.0f ? expf(-1.0f / (layer->decay * RATE)) : 1.0f;
    float level = layer->gain * normalising_gain(samples, count);
    for (int i = 0; i < count; i++) {
        const float time = (float)i / RATE;
        level = time > attack && level > 1e-12f ? level * fall : level;
        samples[i] *= level;
        if (!steady) {
            samples[i] *=
                glm_min(glm_min(time / attack, (float)(count - 1 - i) / RATE / release), 1);
        }
        if (throb > 0.0f) {
            samples[i] *= 1.0f - THROB_DEPTH * 0.5f * (1.0f - cosf(TAU * throb * time));
        }
    }
}

static void add_layer(const Samples *sum, const SoundLayer *layer, uint32_t seed, float *scratch) {
    const int start = int_clamp((int)(layer->delay * RATE), 0, sum->count);
    const int count = sum->count - start;
    if (layer->wave == WAVE_NONE || count == 0) {
        return;
    }
    render_wave(layer, seed, sum->wide != NULL, scratch, count);
    apply_envelope(layer, sum->wide != NULL, scratch, count);
    const int shift = layer->wave == WAVE_NOISE || layer->wave == WAVE_CRACKLE ? count / 2 : 0;
    for (int i = 0; i < count; i++) {
        sum->mono[start + i] += scratch[i];
    }
    for (int i = 0; i < count && sum->wide != NULL; i++) {
        sum->wide[2 * (start + i)] += scratch[i];
        sum->wide[2 * (start + i) + 1] += scratch[i + shift - (i + shift < count ? 0 : count)];
    }
}

static void keep_within_full_scale(float *samples, int count) {
    const float peak = peak_of(samples, count);
    for (int i = 0; i < count && peak > 1.0f; i++) {
        samples[i] /= peak;
    }
}

Samples synth_render(Arena *arena, const Sound *sound, int take) {
    const int count = int_max((int)lroundf(sound->seconds * RATE), 2);
    const Samples sum = {.mono = ARENA_ARRAY(arena, float, count),
                         .wide = sound->loops ? ARENA_ARRAY(arena, float, 2 * count) : NULL,
                         .count = count};
    float *scratch = ARENA_ARRAY(arena, float, count);
    for (int i = 0; i < SOUND_LAYERS; i++) {
        const uint32_t seed = (uint32_t)(count + 3 * (i + SOUND_LAYERS * take));
        SoundLayer layer = sound->layers[i];
        if (take > 0) {
            layer.gain *= 1.0f + TAKE_GAIN_SPREAD * white(seed, -1);
            layer.pitch *= 1.0f + TAKE_PITCH_SPREAD * white(seed, -2);
        }
        add_layer(&sum, &layer, seed, scratch);
    }
    keep_within_full_scale(sum.mono, count);
    keep_within_full_scale(sum.wide, sound->loops ? 2 * count : 0);
    return sum;
}
