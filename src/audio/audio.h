/* Plays cues in 3D through OpenAL. Every call takes NULL as "no sound" and does nothing. */
#pragma once

#include "core/error.h"
#include "frame/cues.h"

typedef struct Audio Audio;

/* Opens the default device. Only one Audio may be open at a time. */
Audio *audio_open(Error *error);
/* For tests: a device with the same mixer, which runs only within audio_mix. */
Audio *audio_open_loopback(Error *error);
/* The next `count` frames of a loopback device, left and right in turn, at SYNTH_RATE. */
void audio_mix(Audio *audio, float *frames, int count);
void audio_close(Audio *audio);
/* The device, and whether HRTF is on. */
const char *audio_describe(const Audio *audio);

/* Synthesises a list of sounds, which ends with NULL. Call at start-up, for all that will be cued.
 */
void audio_prepare(Audio *audio, const Sound *const *sounds);

typedef struct Listening {
    Pose head;
    float volume;  /* 0 to 1 */
    float seconds; /* simulated in this frame; loops that are not cued end only if it is above 0 */
    float speed;   /* of the simulation against real time; zero while paused */
} Listening;

/* Once a frame. */
void audio_update(Audio *audio, const Cues *cues, const Listening *listening);
/* Stops everything, for a change of scene. */
void audio_hush(Audio *audio);
