/* What the steps of one frame ask to be heard and felt. Start each frame from zero.
 * When a list is full, its quietest entry gives way. */
#pragma once

#include "frame/input.h"
#include "frame/sound.h"

enum { MAX_SOUND_CUES = 32, MAX_LOOP_CUES = 24, MAX_SHOCKS = 4096 };

typedef struct SoundCue {
    const Sound *sound; /* one of the scene's or the player's listed sounds */
    vec3s position;
    float gain;
    float pitch;  /* a ratio; zero means 1 */
    bool ambient; /* from all around, like rain, rather than from `position` */
    int voice;    /* tells apart loops of the same sound */
    /* Of its source, for the Doppler shift. A sound that plays once travels on at this velocity. */
    vec3s velocity;
    float brightness; /* it is muffled above this, from 900 to 5,000 Hz; zero means not at all */
} SoundCue;

typedef struct ShockCue {
    const Shock *shocks; /* in any order; the scene keeps them unchanged for a second */
    int count;           /* up to MAX_SHOCKS; their pressures already allow for distance */
    vec3s position;      /* gives the direction */
} ShockCue;

typedef struct Haptic {
    float strength; /* 0 to 1 */
    float seconds;
} Haptic;

typedef struct Cues {
    SoundCue sounds[MAX_SOUND_CUES], loops[MAX_LOOP_CUES];
    int sound_count, loop_count;
    ShockCue shock;
    Haptic haptics[HAND_COUNT];
} Cues;

/* Plays a sound once. A looping sound instead goes on for as long as every step cues it. */
void cue_sound(Cues *cues, const SoundCue *cue);
/* Shakes a hand. The strongest request of the frame wins. */
void cue_haptic(Cues *cues, int hand, float strength, float seconds);
/* On a controller, a new pulse ends the one that is running. So it takes that one's place only if
 * it is no less, or that one would be over within `period`. Returns whether it did. */
bool haptic_replace(Haptic *running, Haptic pulse, float period);
