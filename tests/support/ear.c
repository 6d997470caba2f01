#include "support/ear.h"

#include "math/vec.h"

static float sample(Trace trace, int index) {
    return trace.samples[index * trace.stride];
}

Trace ear_between(Trace trace, float from, float to) {
    const int first = (int)fminf(from * (float)trace.rate, (float)trace.count);
    const int last = (int)fminf(to * (float)trace.rate, (float)trace.count);
    return (Trace){trace.samples + first * trace.stride, last - first, trace.stride, trace.rate};
}

float ear_rms(Trace trace) {
    double energy = 0;
    for (int i = 0; i < trace.count; i++) {
        energy += sample(trace, i) * sample(trace, i);
    }
    return (float)sqrt(energy / trace.count);
}

float ear_peak(Trace trace) {
    float peak = 0;
    for (int i = 0; i < trace.count; i++) {
        peak = fmaxf(peak, fabsf(sample(trace, i)));
    }
    return isnan(ear_rms(trace)) ? NAN : peak;
}

float ear_onset(Trace trace, float level) {
    for (int i = 0; i < trace.count; i++) {
        if (fabsf(sample(trace, i)) > level) {
            return (float)i / (float)trace.rate;
        }
    }
    return INFINITY;
}

/* Goertzel's recurrence. */
float ear_tone(Trace trace, float hertz) {
    const double angle = 2 * GLM_PI * hertz / trace.rate;
    const double twice_cosine = 2 * cos(angle);
    double last = 0;
    double before = 0;
    for (int i = 0; i < trace.count; i++) {
        const double next = sample(trace, i) + twice_cosine * last - before;
        before = last;
        last = next;
    }
    return (float)(2 * hypot(last - before * cos(angle), before * sin(angle)) / trace.count);
}

float ear_band(Trace trace, float hertz) {
    enum { SIDE = 10 };
    float energy = 0;
    for (int i = -SIDE; i <= SIDE; i++) {
        energy += glm_pow2(ear_tone(trace, hertz * (1 + 0.1f * (float)i / SIDE)));
    }
    return sqrtf(energy / (2 * SIDE + 1));
}
