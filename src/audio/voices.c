#include "audio/voices.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#include <assert.h>

#include "audio/synth.h"

#define FADE_OUT_LAG 0.03f /* real s */
/* A sound this short, with this share of noise, is a blow and no note. No two are to be alike. */
#define BLOW_SECONDS 0.8f
#define BLOW_NOISE 0.2f
#define BLOW_PITCH_SPREAD 0.025f
/* EFX's low-pass filter falls by 12 dB an octave, and is set by its gain at this frequency. */
#define SHELF_HERTZ 5000.0f
#define DEEPEST_SHELF 0.001f
#define ROOM_ROLLOFF 0.25f /* the ring falls with distance, but far less than the sound itself */
/* The Doppler shift grows without limit near the speed of sound. This makes it 3.7 at most. */
#define FASTEST_SOURCE 250.0f /* m/s */

void voices_open(Voices *voices, ALuint reverb_slot) {
    voices->reverb_slot = reverb_slot;
    voices->random = random_seeded(1);
    alGenFilters(1, &voices->filter);
    alFilteri(voices->filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    for (int i = 0; i < MAX_VOICES; i++) {
        alGenSources(1, &voices->items[i].source);
        alSourcef(voices->items[i].source, AL_ROOM_ROLLOFF_FACTOR, ROOM_ROLLOFF);
    }
}

void voices_close(Voices *voices) {
    alDeleteFilters(1, &voices->filter);
    for (int i = 0; i < MAX_VOICES; i++) {
        alDeleteSources(1, &voices->items[i].source);
    }
    for (int i = 0; i < voices->clip_count; i++) {
        alDeleteBuffers(voices->clips[i].take_count, voices->clips[i].takes);
        alDeleteBuffers(1, &voices->clips[i].wide);
    }
}

static Clip *find_clip(Voices *voices, const Sound *sound) {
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

static bool is_blow(const Sound *sound) {
    float all = 0.0f, noise = 0.0f;
    for (const SoundLayer *layer = sound->layers; layer < sound->layers + SOUND_LAYERS; layer++) {
        all += layer->gain;
        noise += layer->wave == WAVE_NOISE || layer->wave == WAVE_CRACKLE ? layer->gain : 0.0f;
    }
    return !sound->loops && sound->seconds <= BLOW_SECONDS && noise >= BLOW_NOISE * all;
}

/* A loop with no beginning, which may start anywhere. */
static bool is_steady(const Sound *sound) {
    bool steady = sound->loops;
    for (const SoundLayer *layer = sound->layers; layer < sound->layers + SOUND_LAYERS; layer++) {
        steady &= layer->delay + layer->attack + layer->decay + layer->end_pitch == 0.0f;
    }
    return steady;
}

void voices_prepare(Voices *voices, const Sound *sound) {
    if (find_clip(voices, sound) != NULL) {
        return;
    }
    assert(voices->clip_count < MAX_CLIPS);
    Clip *clip = &voices->clips[voices->clip_count++];
    *clip = (Clip){.sound = sound, .take_count = is_blow(sound) ? MAX_TAKES : 1};
    for (int take = 0; take < clip->take_count; take++) {
        Arena scratch = {0};
        const Samples samples = synth_render(&scratch, sound, take);
        clip->samples = samples.count;
        clip->takes[take] = upload(AL_FORMAT_MONO_FLOAT32, samples.mono, samples.count);
        if (sound->loops) {
            clip->wide = upload(AL_FORMAT_STEREO_FLOAT32, samples.wide, 2 * samples.count);
        }
        arena_free(&scratch);
    }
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

/* Muffles it, and sends it to the room. What comes from all around has no place to ring in. */
static void route_voice(const Voices *voices, const Voice *voice) {
    const SoundCue *cue = &voice->cue;
    const float share = cue->brightness > 0.0f ? cue->brightness / SHELF_HERTZ : 1.0f;
    alFilterf(voices->filter, AL_LOWPASS_GAINHF, glm_clamp(share * share, DEEPEST_SHELF, 1.0f));
    alSourcei(voice->source, AL_DIRECT_FILTER, (ALint)voices->filter);
    alSource3i(voice->source, AL_AUXILIARY_SEND_FILTER,
               cue->ambient ? AL_EFFECTSLOT_NULL : (ALint)voices->reverb_slot, 0,
               (ALint)voices->filter);
}

static void silence(Voice *voice) {
    alSourceStop(voice->source);
    *voice = (Voice){.source = voice->source};
}

static void start(Voices *voices, const SoundCue *cue, const AudioClock *clock) {
    Clip *clip = find_clip(voices, cue->sound);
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
    if (clip->take_count > 1) {
        const int skip = 1 + (int)(random_unit(&voices->random) * (MAX_TAKES - 1));
        clip->last_take = (clip->last_take + skip) % MAX_TAKES;
        voice->cue.pitch = (cue->pitch > 0.0f ? cue->pitch : 1.0f) *
                           (1.0f + BLOW_PITCH_SPREAD * random_range(&voices->random, -1.0f, 1.0f));
    }
    const bool wide = loops && cue->ambient;
    alSourcei(voice->source, AL_BUFFER, (ALint)(wide ? clip->wide : clip->takes[clip->last_take]));
    if (is_steady(cue->sound)) {
        alSourcei(voice->source, AL_SAMPLE_OFFSET,
                  (int)(random_unit(&voices->random) * (float)(clip->samples - 1)));
    }
    alSourcei(voice->source, AL_DIRECT_CHANNELS_SOFT, wide);
    alSourcei(voice->source, AL_LOOPING, loops);
    alSourcei(voice->source, AL_SOURCE_RELATIVE, cue->ambient);
    alSourcef(voice->source, AL_REFERENCE_DISTANCE, reach_of(cue->sound));
    route_voice(voices, voice);
    steer(voice, clock);
    alSourcePlay(voice->source);
}

static bool same_loop(const SoundCue *a, const SoundCue *b) {
    return a->sound == b->sound && a->voice == b->voice && a->ambient == b->ambient;
}

/* Takes a loop's latest cue, and marks that as served. Returns whether there was one. */
static bool renew(const Voices *voices, Voice *voice, const Cues *cues,
                  bool served[MAX_LOOP_CUES]) {
    for (int i = 0; i < cues->loop_count; i++) {
        if (same_loop(&cues->loops[i], &voice->cue)) {
            const bool recoloured = cues->loops[i].brightness != voice->cue.brightness;
            voice->cue = cues->loops[i];
            if (recoloured) {
                route_voice(voices, voice);
            }
            served[i] = true;
            return true;
        }
    }
    return false;
}

/* A loop swells while it is cued and fades when it is not. What began before a pause fades, and
 * waits for its end. What is cued during one, the menu's, plays. */
static void follow(Voice *voice, bool wanted, const AudioClock *clock) {
    const bool held = clock->speed <= 0.0f && (voice->age > 0.0f || voice->cue.sound->loops);
    const float lag = wanted || held ? PAUSE_LAG : FADE_OUT_LAG;
    voice->level = approach(voice->level, wanted && !held, lag, clock->real);
    const bool paused = held && voice->level < INAUDIBLE;
    if (paused && !voice->paused) {
        alSourcePause(voice->source);
    } else if (!paused && voice->paused) {
        alSourcePlay(voice->source);
    }
    voice->paused = paused;
    voice->age += clock->simulated;
    if (held) {
        alSourcef(voice->source, AL_GAIN, fmaxf(voice->cue.gain, 0.0f) * voice->level);
    } else if (!wanted && clock->simulated > 0.0f && voice->level < INAUDIBLE) {
        silence(voice);
    } else {
        steer(voice, clock);
    }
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
            follow(voice, renew(voices, voice, cues, served), clock);
        } else {
            SoundCue *cue = &voice->cue;
            cue->position = vec3_along(cue->position, cue->velocity, clock->simulated);
            follow(voice, true, clock);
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
