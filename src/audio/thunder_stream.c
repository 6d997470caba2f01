#include "audio/thunder_stream.h"

#include <AL/alext.h>

/* A stream starts this many real seconds early, with that much silence in front. So it is heard at
 * the right sample, wherever the frames fall. */
#define LEAD 0.15f

void thunder_streams_open(ThunderStreams *streams) {
    for (ThunderStream *stream = streams->items; stream < streams->items + MAX_STREAMS; stream++) {
        alGenSources(1, &stream->source);
        alGenBuffers(STREAM_BUFFERS, stream->buffers);
        alSourcef(stream->source, AL_ROLLOFF_FACTOR, 0.0f);
    }
}

void thunder_streams_close(ThunderStreams *streams) {
    for (ThunderStream *stream = streams->items; stream < streams->items + MAX_STREAMS; stream++) {
        alDeleteSources(1, &stream->source);
        alDeleteBuffers(STREAM_BUFFERS, stream->buffers);
    }
}

static void silence(ThunderStream *stream) {
    alSourceStop(stream->source);
    alSourcei(stream->source, AL_BUFFER, 0);
    stream->state = STREAM_FREE;
    stream->queued = 0;
}

/* Renders slices into the buffers that have been played, and keeps the source going. */
static void feed(ThunderStream *stream, const AudioClock *clock) {
    /* The state comes first: a source that runs dry after this is restarted in the next frame. */
    ALint state = AL_STOPPED;
    ALint played = 0;
    ALint waiting = 0;
    ALuint spent[STREAM_BUFFERS];
    alGetSourcei(stream->source, AL_SOURCE_STATE, &state);
    alGetSourcei(stream->source, AL_BUFFERS_PROCESSED, &played);
    alSourceUnqueueBuffers(stream->source, played, spent);
    alGetSourcei(stream->source, AL_BUFFERS_QUEUED, &waiting);

    float slice[THUNDER_SLICE];
    for (; waiting < STREAM_BUFFERS && thunder_synth_render(&stream->synth, slice); waiting++) {
        const ALuint buffer = stream->buffers[stream->queued++ % STREAM_BUFFERS];
        alBufferData(buffer, AL_FORMAT_MONO_FLOAT32, slice, sizeof slice, THUNDER_RATE);
        alSourceQueueBuffers(stream->source, 1, &buffer);
    }
    alSourcef(stream->source, AL_PITCH, clock->pitch);
    if (waiting == 0) {
        silence(stream);
    } else if (state != AL_PLAYING) {
        alSourcePlay(stream->source);
    }
}

/* With none free, the one furthest through gives way: it is the faintest. */
static ThunderStream *least_missed(ThunderStreams *streams) {
    ThunderStream *best = streams->items;
    for (ThunderStream *stream = best; stream < streams->items + MAX_STREAMS; stream++) {
        if (stream->state == STREAM_FREE) {
            return stream;
        }
        best = stream->wait < best->wait ? stream : best;
    }
    return best;
}

void thunder_streams_update(ThunderStreams *streams, const ShockCue *cue, const AudioClock *clock) {
    for (ThunderStream *stream = streams->items; stream < streams->items + MAX_STREAMS; stream++) {
        stream->wait -= stream->state != STREAM_FREE ? clock->simulated : 0.0f;
    }
    if (cue->count > 0) {
        ThunderStream *stream = least_missed(streams);
        silence(stream);
        thunder_synth_start(&stream->synth, cue);
        stream->state = STREAM_TRAVELLING;
        stream->level = 1.0f;
        stream->wait = stream->synth.first_delay;
        alSourcefv(stream->source, AL_POSITION, cue->position.raw);
    }
    for (ThunderStream *stream = streams->items; stream < streams->items + MAX_STREAMS; stream++) {
        if (stream->state == STREAM_TRAVELLING && clock->speed > 0 &&
            stream->wait < LEAD * clock->speed) {
            const float lead = fmaxf(stream->wait, 0.0f) / clock->speed * clock->pitch;
            stream->synth.at = -(int)lroundf(lead * THUNDER_RATE);
            stream->state = STREAM_SOUNDING;
        }
        if (stream->state != STREAM_SOUNDING) {
            continue;
        }
        stream->level = approach(stream->level, clock->speed > 0.0f, PAUSE_LAG, clock->real);
        alSourcef(stream->source, AL_GAIN, stream->level);
        if (clock->speed > 0.0f) {
            feed(stream, clock);
        } else if (stream->level < INAUDIBLE || stream->wait > 0.0f) {
            alSourcePause(stream->source);
        }
    }
}

void thunder_streams_hush(ThunderStreams *streams) {
    for (int i = 0; i < MAX_STREAMS; i++) {
        silence(&streams->items[i]);
    }
}
