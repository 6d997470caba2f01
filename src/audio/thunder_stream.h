/* Rolls of thunder, each streamed through an OpenAL source of its own. */
#pragma once

#include <AL/al.h>

#include "audio/audio_clock.h"
#include "audio/thunder_synth.h"

/* The queue holds nearly half a second, so that a slow frame leaves no gap. */
enum { MAX_STREAMS = 8, STREAM_BUFFERS = 20 };

typedef struct ThunderStream {
    ALuint source, buffers[STREAM_BUFFERS];
    enum { STREAM_FREE, STREAM_TRAVELLING, STREAM_SOUNDING } state;
    float wait;  /* simulated s until its first wave arrives */
    float level; /* 0 to 1: its fade about a pause */
    int queued;  /* buffers, in all */
    ThunderSynth synth;
} ThunderStream;

typedef struct ThunderStreams {
    ThunderStream items[MAX_STREAMS];
} ThunderStreams;

void thunder_streams_open(ThunderStreams *streams);
void thunder_streams_close(ThunderStreams *streams);
/* The cue's delays count from this call. */
void thunder_streams_update(ThunderStreams *streams, const ShockCue *cue, const AudioClock *clock);
void thunder_streams_hush(ThunderStreams *streams);
