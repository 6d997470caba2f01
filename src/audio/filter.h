/* A two-pole state-variable filter in Simper's trapezoidal form, which stays stable while its
 * frequency glides. Start from zero, and tune it before use. */
#pragma once

#include "math/vec.h"

#define FILTER_FLAT_Q 0.7071f

typedef struct Filter {
    float a1, a2, a3;
    float band_state, low_state;
    float band, low; /* the outputs for the last sample */
} Filter;

/* `cycles` is the frequency over the sample rate. */
static inline void filter_tune(Filter *filter, float cycles, float q) {
    const float g = tanf(GLM_PIf * glm_clamp(cycles, 1e-5f, 0.45f));
    filter->a1 = 1.0f / (1.0f + g * (g + 1.0f / q));
    filter->a2 = g * filter->a1;
    filter->a3 = g * filter->a2;
}

static inline void filter_feed(Filter *filter, float sample) {
    /* The offset keeps silence from decaying into denormal numbers, which are very slow. */
    const float drive = sample + 1e-18f - filter->low_state;
    filter->band = filter->a1 * filter->band_state + filter->a2 * drive;
    filter->low = filter->low_state + filter->a2 * filter->band_state + filter->a3 * drive;
    filter->band_state = 2.0f * filter->band - filter->band_state + 1e-18f;
    filter->low_state = 2.0f * filter->low - filter->low_state;
}
