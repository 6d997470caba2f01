#include "audio/thunder.h"

#include <string.h>

#define RATE ((double)THUNDER_RATE)
#define LONGEST_DELAY 600.0f /* s */
#define SHORTEST_SHOCK 0.0002f
#define LONGEST_SHOCK 1.0f
/* Air takes from a sound in proportion to distance and to the square of frequency, so the cut-off
 * falls with the square root of the time in flight. This is the cut-off after a second, Hz. */
#define AIR_CUT_OFF 1500.0f
#define HIGHEST_CUT_OFF 7000.0f
#define LOWEST_HEARD 18.0f /* Hz; less would only use up headroom */
/* The land's echoes, tuned by spectrum and envelope: a Schroeder reverberator. */
#define ECHO_GAIN 0.3f
#define ECHO_SECONDS 4.5f  /* to fall by 60 dB */
#define ECHO_DULLING 0.16f /* a one-pole low pass near 600 Hz, at each bounce */
#define DIFFUSION 0.6f

enum { COMBS = 4 }; /* the rest of the echoes are all-pass filters */
/* In samples, and prime, so that the echoes never fall into step. */
static const int echo_lengths[THUNDER_ECHOES] = {4001, 5563, 7411, 9769, 1291, 467};

void thunder_start(Thunder *thunder, const ShockCue *cue) {
    memset(thunder, 0, sizeof *thunder);
    float first = LONGEST_DELAY;
    for (int i = 0; i < int_min(cue->count, MAX_SHOCKS); i++) {
        Shock shock = cue->shocks[i];
        if (shock.delay >= 0.0f && shock.delay < LONGEST_DELAY && isfinite(shock.pressure)) {
            shock.seconds = fminf(fmaxf(shock.seconds, SHORTEST_SHOCK), LONGEST_SHOCK);
            thunder->shocks[thunder->count++] = shock;
            first = fminf(first, shock.delay);
        }
    }
    for (Shock *shock = thunder->shocks; shock < thunder->shocks + thunder->count; shock++) {
        shock->delay -= first;
        const float end = shock->delay + shock->seconds + ECHO_SECONDS;
        thunder->length = int_max(thunder->length, (int)(end * THUNDER_RATE));
    }
    thunder->first_delay = thunder->count > 0 ? first : 0.0f;
    filter_tune(&thunder->floor, LOWEST_HEARD / THUNDER_RATE, FILTER_FLAT_Q);
}

/* An N-wave is a straight line, so the sum is straight between the waves' ends. Each wave only
 * notes there how the sum's value and slope jump, and one pass adds those up. */
static void sum_waves(const Thunder *thunder, float out[THUNDER_SLICE]) {
    double jumps[THUNDER_SLICE] = {0};
    double bends[THUNDER_SLICE] = {0};
    for (const Shock *shock = thunder->shocks; shock < thunder->shocks + thunder->count; shock++) {
        const double start = (double)shock->delay * RATE - thunder->at;
        const double length = (double)shock->seconds * RATE;
        if (start > THUNDER_SLICE - 1 || start + length <= 0.0) {
            continue;
        }
        const double slope = -2.0 * (double)shock->pressure / length;
        const int first = (int)ceil(fmax(start, 0.0));
        const int after = (int)ceil(start + length);
        jumps[first] += (double)shock->pressure + slope * (first - start);
        bends[first] += slope;
        if (after < THUNDER_SLICE) {
            jumps[after] -= (double)shock->pressure + slope * (after - start);
            bends[after] -= slope;
        }
    }
    double value = 0.0;
    double slope = 0.0;
    for (int i = 0; i < THUNDER_SLICE; i++) {
        value += slope + jumps[i];
        slope += bends[i];
        out[i] = (float)value;
    }
}

static float echo(Thunder *thunder, const float feedbacks[COMBS], float direct) {
    float *line = thunder->delayed;
    float sum = 0.0f;
    for (int e = 0; e < THUNDER_ECHOES; e++) {
        float *tap = &line[thunder->heads[e]];
        if (e < COMBS) {
            thunder->dulled[e] += ECHO_DULLING * (*tap - thunder->dulled[e]);
            *tap = direct + feedbacks[e] * thunder->dulled[e] + 1e-18f;
            sum += thunder->dulled[e];
        } else {
            const float fed = sum + DIFFUSION * *tap;
            sum = *tap - DIFFUSION * fed;
            *tap = fed;
        }
        thunder->heads[e] = thunder->heads[e] + 1 < echo_lengths[e] ? thunder->heads[e] + 1 : 0;
        line += echo_lengths[e];
    }
    return sum;
}

bool thunder_render(Thunder *thunder, float out[THUNDER_SLICE]) {
    if (thunder->at >= thunder->length) {
        return false;
    }
    sum_waves(thunder, out);
    const float flown = thunder->first_delay + (float)int_max(thunder->at, 1) / THUNDER_RATE;
    const float cut_off = fminf(AIR_CUT_OFF / sqrtf(flown), HIGHEST_CUT_OFF);
    filter_tune(&thunder->air, cut_off / THUNDER_RATE, FILTER_FLAT_Q);
    float feedbacks[COMBS];
    for (int e = 0; e < COMBS; e++) {
        feedbacks[e] = powf(0.001f, (float)echo_lengths[e] / (ECHO_SECONDS * THUNDER_RATE));
    }
    for (int i = 0; i < THUNDER_SLICE; i++) {
        filter_feed(&thunder->air, out[i]);
        filter_feed(&thunder->floor, thunder->air.low);
        const float direct =
            thunder->air.low - thunder->floor.low - thunder->floor.band / FILTER_FLAT_Q;
        const float heard = direct + ECHO_GAIN * echo(thunder, feedbacks, direct);
        out[i] = heard / sqrtf(1.0f + heard * heard); /* a near strike saturates, softly */
    }
    thunder->at += THUNDER_SLICE;
    return true;
}
