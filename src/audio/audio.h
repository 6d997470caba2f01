/* Plays cues in 3D through OpenAL. Every call but audio_route takes NULL as "no sound". */
#pragma once

#include "core/error.h"
#include "frame/cues.h"

typedef struct Audio Audio;

enum { DEVICE_NAME_BYTES = 256 };

/* Where the sound should go. */
typedef struct AudioRoute {
    int number;             /* audio.device; zero takes the headset's own, or else the default */
    const char *headset_id; /* as its runtime gives it; or NULL */
    bool worn;              /* so the ears have a speaker each, whatever the device says */
} AudioRoute;

/* Silent, with no device, until audio_route. There may be one at a time, used by one thread. */
Audio *audio_create(void);
/* Once a frame. Opens a device at first, and again if the route changes, the device is unplugged or
 * the default moves. Returns true if it tried; audio_describe then tells what came of that. */
bool audio_route(Audio *audio, AudioRoute route);
/* The device with that number, from 1; NULL past the last. It lasts until the next call. */
const char *audio_device_name(int number);
/* For films and tests: a device with the same mixer, which runs only within audio_mix. */
Audio *audio_open_loopback(Error *error);
/* The next `count` frames of a loopback device, left and right in turn, at SYNTH_RATE. */
void audio_mix(Audio *audio, float *frames, int count);
void audio_close(Audio *audio);
bool audio_has_device(const Audio *audio);
/* The name of the device in use, or NULL. */
const char *audio_output_name(const Audio *audio);
/* The device, and whether HRTF is on; or why there is none. */
const char *audio_describe(const Audio *audio);

/* Synthesises a list of sounds, which ends with NULL. Call at start-up, for all that will be cued.
 */
void audio_prepare(Audio *audio, const Sound *const *sounds);

typedef struct Listening {
    Pose head;
    float volume;  /* 0 to 1 */
    float seconds; /* simulated in this frame; loops that are not cued end only if it is above 0 */
    float speed;   /* of the simulation against real time; zero while paused */
    Acoustics acoustics; /* of where the head is */
    float trim;          /* dB */
    bool cuts;           /* a new scene is heard in full at once, as its picture is in a film */
} Listening;

/* Once a frame. */
void audio_update(Audio *audio, const Cues *cues, const Listening *listening);
/* Stops everything, for a change of scene. What follows swells from silence. */
void audio_hush(Audio *audio);
