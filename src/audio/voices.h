/* The pool of OpenAL sources that plays recipes, once or as loops. */
#pragma once

#include <AL/al.h>

#include "audio/audio_clock.h"
#include "frame/cues.h"
#include "math/random.h"

enum { MAX_VOICES = 48, MAX_CLIPS = 256, MAX_TAKES = 3 };

/* A recipe, synthesised. */
typedef struct Clip {
    const Sound *sound;
    ALuint takes[MAX_TAKES], wide; /* buffers; only a loop has a wide one */
    int take_count, last_take;
    int samples;
} Clip;

typedef struct Voice {
    ALuint source;
    SoundCue cue; /* its sound is NULL while the voice is free */
    float level;  /* 0 to 1: its fade, as a loop or about a pause */
    float age;    /* simulated s */
    bool paused;
} Voice;

typedef struct Voices {
    Clip clips[MAX_CLIPS];
    int clip_count;
    Voice items[MAX_VOICES];
    ALuint reverb_slot, filter;
    Random random;
} Voices;

void voices_open(Voices *voices, ALuint reverb_slot);
void voices_close(Voices *voices);
void voices_prepare(Voices *voices, const Sound *sound);
void voices_update(Voices *voices, const Cues *cues, const AudioClock *clock);
void voices_hush(Voices *voices);
