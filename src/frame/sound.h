/* A sound as a recipe, which audio/ synthesises. Scenes keep theirs as static constants. */
#pragma once

#include "core/base.h"

typedef enum Wave {
    WAVE_NONE,
    WAVE_SINE,
    WAVE_SAW,
    WAVE_PULSES,  /* a narrow pulse each period: a mains buzz */
    WAVE_NOISE,   /* band-passed about `pitch` */
    WAVE_CRACKLE, /* clicks at random, `pitch` a second on average */
} Wave;

/* Zero means "none" or "no change" in every field but the first three. */
typedef struct SoundLayer {
    Wave wave;
    float gain;
    float pitch;      /* Hz */
    float end_pitch;  /* glides here by the end of the sound */
    float resonance;  /* the Q of WAVE_NOISE; zero means 0.7, a broad band */
    float brightness; /* low-pass cut-off, Hz */
    float delay;      /* seconds before it starts */
    float attack;     /* seconds to full gain */
    float decay;      /* seconds to fall to 1/e */
    float throb;      /* its loudness beats at this rate, Hz */
} SoundLayer;

enum { SOUND_LAYERS = 5 };

typedef struct Sound {
    float seconds; /* its length, or that of one seamless loop */
    bool loops;
    float reach; /* metres within which it is at full gain; zero means 1 */
    SoundLayer layers[SOUND_LAYERS];
} Sound;

/* How a place rings. All zero is not at all, as in space. */
typedef struct Acoustics {
    float decay;   /* s for its ring to fall by 60 dB, at 500 to 1,000 Hz: the reverberation time */
    float wetness; /* the level of the ring, 0 to 1 */
    float size;    /* m to a typical wall, which times the first echoes */
} Acoustics;

/* One N-wave: pressure jumps up, falls evenly through zero, and jumps back. Thunder is a sum. */
typedef struct Shock {
    float delay;    /* seconds from the cue to its arrival */
    float pressure; /* 1 is full scale */
    float seconds;  /* its length */
} Shock;
