/* Turns a recipe into samples. It needs no device, so tests can measure any sound. */
#pragma once

#include "core/arena.h"
#include "frame/sound.h"

enum { SYNTH_RATE = 44100 };

/* Before its envelope, a layer of gain 1 has this RMS, whatever its wave and filter. One so spiky
 * that it would then pass full scale, such as sparse crackle, peaks at 1 instead. */
#define SYNTH_LAYER_RMS 0.3f

/* Full scale is 1, and is never passed. */
typedef struct Samples {
    float *mono;
    /* Of a loop only: left and right in turn, with the same tones but unrelated noise, so that it
     * seems to come from all around. */
    float *wide;
    int count;
} Samples;

/* The same recipe always gives the same samples. A loop's pitches move to the nearest whole number
 * of cycles, so that it has no seam. Take 0 is the recipe; any other is the same blow struck again,
 * with other noise and another balance of its layers. */
Samples synth_render(Arena *arena, const Sound *sound, int take);
