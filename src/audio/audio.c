#include "audio/audio.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "audio/device.h"
#include "audio/reverb.h"
#include "audio/thunder_stream.h"
#include "audio/voices.h"
#include "core/arena.h"
#include "core/log.h"

/* Slow motion lowers pitch by the square root of the speed, and by two octaves at most: in true
 * proportion, nearly everything would drop out of hearing. */
#define LOWEST_PITCH 0.25f
/* The HRTF takes 4 to 6 dB from a sound ahead. This makes it up. */
#define MAKE_UP_GAIN 2.0f
#define ARRIVAL_SECONDS 0.8f /* over which a new scene swells from silence */
#define PAUSED_FRAME_SECONDS (1.0f / 90.0f)

struct Audio {
    Arena arena;
    bool routed;
    int number;
    bool worn;
    char wanted[DEVICE_NAME_BYTES]; /* by name, as numbers shift when a device is unplugged */
    SoundDevice device;
    Error description;
    const Sound *sounds[MAX_CLIPS];
    int sound_count;
    float arriving; /* from 1 at a change of scene down to 0 */
    Reverb reverb;
    Voices voices;
    ThunderStreams thunder;
};

Audio *audio_create(void) {
    Arena arena = {0};
    Audio *audio = ARENA_NEW(&arena, Audio);
    audio->arena = arena;
    return audio;
}

bool audio_has_device(const Audio *audio) {
    return audio != NULL && audio->device.handle != NULL;
}

static void start_mixer(Audio *audio) {
    error_set(&audio->description, "%s, HRTF %s", audio->device.name,
              audio->device.hrtf ? "on" : "off");
    alDistanceModel(AL_INVERSE_DISTANCE_CLAMPED);
    reverb_open(&audio->reverb);
    voices_open(&audio->voices, audio->reverb.slot);
    thunder_streams_open(&audio->thunder);
    for (int i = 0; i < audio->sound_count; i++) {
        voices_prepare(&audio->voices, audio->sounds[i]);
    }
}

static void stop_mixer(Audio *audio) {
    if (audio_has_device(audio)) {
        voices_close(&audio->voices);
        thunder_streams_close(&audio->thunder);
        reverb_close(&audio->reverb);
    }
    sound_device_close(&audio->device);
    memset(&audio->voices, 0, sizeof audio->voices);
    memset(&audio->thunder, 0, sizeof audio->thunder);
}

static void choose(Audio *audio, AudioRoute route) {
    const char *name = route.number > 0 ? audio_device_name(route.number) : NULL;
    if (route.number > 0 && name == NULL) {
        log_line("audio.device is %d, but there is no such device; --doctor lists them",
                 route.number);
    }
    name = name != NULL ? name : route.headset_id;
    snprintf(audio->wanted, sizeof audio->wanted, "%s", name != NULL ? name : "");
    audio->routed = true;
    audio->number = route.number;
    audio->worn = route.worn;
}

/* All is made anew, since OpenAL Soft before 1.22 cannot move a context to another device. */
bool audio_route(Audio *audio, AudioRoute route) {
    const bool changed =
        !audio->routed || route.number != audio->number || route.worn != audio->worn;
    if (!changed && !sound_device_is_stale(&audio->device)) {
        return false;
    }
    stop_mixer(audio);
    if (changed) {
        choose(audio, route);
    }
    if (sound_device_open(&audio->device, audio->wanted, route.worn, &audio->description)) {
        start_mixer(audio);
    }
    return true;
}

Audio *audio_open_loopback(Error *error) {
    Audio *audio = audio_create();
    if (!sound_device_open_loopback(&audio->device, error)) {
        audio_close(audio);
        return NULL;
    }
    start_mixer(audio);
    return audio;
}

void audio_mix(Audio *audio, float *frames, int count) {
    if (audio != NULL) {
        alcRenderSamplesSOFT(audio->device.handle, frames, count);
    }
}

void audio_close(Audio *audio) {
    if (audio != NULL) {
        stop_mixer(audio);
        arena_free(&audio->arena);
    }
}

const char *audio_output_name(const Audio *audio) {
    static const char prefix[] = "OpenAL Soft on "; /* of every name, on Windows */
    if (!audio_has_device(audio)) {
        return NULL;
    }
    const char *name = audio->device.name;
    return strncmp(name, prefix, sizeof prefix - 1) == 0 ? name + sizeof prefix - 1 : name;
}

const char *audio_describe(const Audio *audio) {
    return audio != NULL ? audio->description.message : "none";
}

void audio_prepare(Audio *audio, const Sound *const *sounds) {
    for (; audio != NULL && sounds != NULL && *sounds != NULL; sounds++) {
        int place = 0;
        while (place < audio->sound_count && audio->sounds[place] != *sounds) {
            place++;
        }
        assert(place < MAX_CLIPS);
        audio->sounds[place] = *sounds;
        audio->sound_count = int_max(audio->sound_count, place + 1);
        if (audio_has_device(audio)) {
            voices_prepare(&audio->voices, *sounds);
        }
    }
}

void audio_update(Audio *audio, const Cues *cues, const Listening *listening) {
    if (!audio_has_device(audio)) {
        return;
    }
    const Pose head = {.position = listening->head.position,
                       .orientation = quat_or_identity(listening->head.orientation)};
    const vec3s ahead = pose_ahead(head);
    const vec3s up = glms_quat_rotatev(head.orientation, VEC3_UP);
    alListenerfv(AL_POSITION, head.position.raw);
    alListenerfv(AL_ORIENTATION, (const float[]){ahead.x, ahead.y, ahead.z, up.x, up.y, up.z});
    const float real =
        listening->speed > 0.0f ? listening->seconds / listening->speed : PAUSED_FRAME_SECONDS;
    reverb_update(&audio->reverb, listening->acoustics, audio->arriving == 1.0f ? INFINITY : real);
    audio->arriving =
        listening->cuts ? 0.0f : fmaxf(audio->arriving - real / ARRIVAL_SECONDS, 0.0f);
    const float volume = listening->volume * (1.0f - audio->arriving);
    /* Squared, so that equal steps of the slider sound about equal. */
    const float gain = volume * volume * powf(10.0f, listening->trim / 20.0f);
    alListenerf(AL_GAIN, audio->device.hrtf ? MAKE_UP_GAIN * gain : gain);

    const AudioClock clock = {
        .simulated = listening->seconds,
        .real = real,
        .speed = listening->speed,
        .pitch = listening->speed > 0.0f ? fmaxf(sqrtf(listening->speed), LOWEST_PITCH) : 1.0f,
        .listener = head.position,
    };
    voices_update(&audio->voices, cues, &clock);
    thunder_streams_update(&audio->thunder, &cues->shock, &clock);
}

void audio_hush(Audio *audio) {
    if (audio_has_device(audio)) {
        audio->arriving = 1.0f;
        voices_hush(&audio->voices);
        thunder_streams_hush(&audio->thunder);
    }
}
