#include "audio/voices.h"

#include <AL/alext.h>
#include <assert.h>

#include "audio/synth.h"

#define FADE_IN_LAG 0.01f /* real s */
#define FADE_OUT_LAG 0.03f
#define INAUDIBLE 0.001f
/* The Doppler shift grows without limit near the speed of sound. This makes it 3.7 at most. */
#define FASTEST_SOURCE 250.0f /* m/s */

void voices_open(Voices *voices) {
    for (int i = 0; i < MAX_VOICES; i++) {
        alGenSources(1, &voices->items[i].source);
    }
}

void voices_close(Voices *voices) {
    for (int i = 0; i < MAX_VOICES; i++) {
        alDeleteSources(1, &voices->items[i].source);
    }
    for (int i = 0; i < voices->clip_count; i++) {
        alDeleteBuffers(1, &voices->clips[i].mono);
        alDeleteBuffers(1, &voices->clips[i].wide);
    }
}

static const Clip *find_clip(const Voices *voices, const Sound *sound) {
    for (int i = 0; i < voices->clip_count; i++) {
        if (voices->clips[i].sound == sound) {
            return &voices->clips[i];
        }
    }
    return NULL;
}

static ALuint upload(ALenum format, const float *samples, int count) {
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, format, samples, count * (ALsizei)sizeof *samples, SYNTH_RATE);
    return buffer;
}

void voices_prepare(Voices *voices, const Sound *sound) {
    if (find_clip(voices, sound) != NULL) {
        return;
    }
    assert(voices->clip_count < MAX_CLIPS);
    Arena scratch = {0};
    const Samples samples = synth_render(&scratch, sound);
    voices->clips[voices->clip_count++] = (Clip){
        .sound = sound,
        .mono = upload(AL_FORMAT_MONO_FLOAT32, samples.mono, samples.count),
        .wide =
            sound->loops ? upload(AL_FORMAT_STEREO_FLOAT32, samples.wide, 2 * samples.count) : 0};
    arena_free(&scratch);
}

static float reach_of(const Sound *sound) {
    return sound->reach > 0.0f ? sound->reach : 1.0f;
}

/* Its gain at the listener, by the law that OpenAL applies: inverse distance beyond its reach. */
static float loudness(const SoundCue *cue, const AudioClock *clock) {
    const float reach = reach_of(cue->sound);
    const float distance = cue->ambient ? 0.0f : glms_vec3_distance(cue->position, clock->listener);
    return cue->gain * reach / fmaxf(distance, reach);
}

/* What would be lost by taking a voice. Most sounds die away, and a gap in a loop is always heard.
 */
static float worth(const Voice *voice, const AudioClock *clock) {
    const Sound *sound = voice->cue.sound;
    if (sound == NULL) {
        return -1.0f;
    }
    const float left = fmaxf(1.0f - voice->age / sound->seconds, 0.0f);
    return sound->loops ? 1e6f : loudness(&voice->cue, clock) * left * left;
}

static void steer(const Voice *voice, const AudioClock *clock) {
    const SoundCue *cue = &voice->cue;
    const vec3s position = cue->ambient ? VEC3_ZERO : cue->position;
    alSourcefv(voice->source, AL_POSITION, position.raw);
    const float speed = fmaxf(glms_vec3_norm(cue->velocity), FASTEST_SOURCE);
    alSourcefv(voice->source, AL_VELOCITY,
               glms_vec3_scale(cue->velocity, FASTEST_SOURCE / speed).raw);
    alSourcef(voice->source, AL_GAIN, fmaxf(cue->gain, 0.0f) * voice->level);
    alSourcef(voice->source, AL_PITCH, (cue->pitch > 0.0f ? cue->pitch : 1.0f) * clock->pitch);
}

static void silence(Voice *voice) {
    alSourceStop(voice->source);
    *voice = (Voice){.source = voice->source};
}

static void start(Voices *voices, const SoundCue *cue, const AudioClock *clock) {
    const Clip *clip = find_clip(voices, cue->sound);
    const bool loops = cue->sound->loops;
    Voice *voice = voices->items;
    for (Voice *other = voice + 1; other < voices->items + MAX_VOICES; other++) {
        voice = worth(other, clock) < worth(voice, clock) ? other : voice;
    }
    const float heard = loudness(cue, clock);
    if (clip == NULL || !(heard > INAUDIBLE) || (!loops && heard < worth(voice, clock))) {
        return;
    }
    silence(voice);
    voice->cue = *cue;
    voice->level = loops ? 0.0f : 1.0f;
    const bool wide = loops && cue->ambient;
    alSourcei(voice->source, AL_BUFFER, (ALint)(wide ? clip->wide : clip->mono));
    alSourcei(voice->source, AL_DIRECT_CHANNELS_SOFT, wide);
    alSourcei(voice->source, AL_LOOPING, loops);
    alSourcei(voice->source, AL_SOURCE_RELATIVE, cue->ambient);
    alSourcef(voice->source, AL_REFERENCE_DISTANCE, reach_of(cue->sound));
    steer(voice, clock);
    alSourcePlay(voice->source);
}

static bool same_loop(const SoundCue *a, const SoundCue *b) {
    return a->sound == b->sound && a->voice == b->voice && a->ambient == b->ambient;
}

/* A loop swells while it is cued and fades when it is not. Marks its cue as served. */
static void sustain(Voice *voice, const Cues *cues, bool served[MAX_LOOP_CUES],
                    const AudioClock *clock) {
    bool cued = false;
    for (int i = 0; i < cues->loop_count; i++) {
        if (same_loop(&cues->loops[i], &voice->cue)) {
            voice->cue = cues->loops[i];
            cued = served[i] = true;
        }
    }
    const float seconds = clock->speed > 0.0f ? clock->simulated / clock->speed : 0.0f;
    voice->level = approach(voice->level, cued, cued ? FADE_IN_LAG : FADE_OUT_LAG, seconds);
    if (!cued && seconds > 0.0f && voice->level < INAUDIBLE) {
        silence(voice);
    }
}

/* What began before a pause waits for its end. What is cued during one, the menu's, plays. */
static void follow_pause(Voice *voice, const AudioClock *clock) {
    const bool paused = clock->speed <= 0.0f && (voice->age > 0.0f || voice->cue.sound->loops);
    if (paused && !voice->paused) {
        alSourcePause(voice->source);
    } else if (!paused && voice->paused) {
        alSourcePlay(voice->source);
    }
    voice->paused = paused;
}

void voices_update(Voices *voices, const Cues *cues, const AudioClock *clock) {
    bool served[MAX_LOOP_CUES] = {0};
    for (Voice *voice = voices->items; voice < voices->items + MAX_VOICES; voice++) {
        if (voice->cue.sound == NULL) {
            continue;
        }
        ALint state = AL_STOPPED;
        alGetSourcei(voice->source, AL_SOURCE_STATE, &state);
        if (state == AL_STOPPED) {
            silence(voice);
        } else if (voice->cue.sound->loops) {
            sustain(voice, cues, served, clock);
        } else {
            voice->cue.position =
                vec3_along(voice->cue.position, voice->cue.velocity, clock->simulated);
        }
        if (voice->cue.sound != NULL) {
            voice->age += clock->simulated;
            follow_pause(voice, clock);
            steer(voice, clock);
        }
    }
    for (int i = 0; i < cues->loop_count; i++) {
        if (!served[i]) {
            start(voices, &cues->loops[i], clock);
        }
    }
    for (int i = 0; i < cues->sound_count; i++) {
        start(voices, &cues->sounds[i], clock);
    }
}

void voices_hush(Voices *voices) {
    for (int i = 0; i < MAX_VOICES; i++) {
        silence(&voices->items[i]);
    }
}
