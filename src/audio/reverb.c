#include "audio/reverb.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/efx.h>

#include "math/vec.h"

#define AIR_SOUND_SPEED 343.3f /* m/s, as OpenAL has it */
#define GLIDE_LAG 0.15f        /* s; about a step through a doorway */
#define NEAR_ENOUGH 0.01f
#define TREBLE_DECAY_RATIO 0.6f /* air and walls take the treble first */
#define TREBLE_GAIN 0.6f
#define EARLY_GAIN 0.5f /* of the first echoes, against the ring */

void reverb_open(Reverb *reverb) {
    *reverb = (Reverb){0};
    alGenAuxiliaryEffectSlots(1, &reverb->slot);
    alGenEffects(1, &reverb->effect);
    alEffecti(reverb->effect, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    alEffectf(reverb->effect, AL_REVERB_DECAY_HFRATIO, TREBLE_DECAY_RATIO);
    alEffectf(reverb->effect, AL_REVERB_GAINHF, TREBLE_GAIN);
    alEffectf(reverb->effect, AL_REVERB_REFLECTIONS_GAIN, EARLY_GAIN);
    alEffectf(reverb->effect, AL_REVERB_LATE_REVERB_GAIN, 1.0f);
}

void reverb_close(Reverb *reverb) {
    alDeleteAuxiliaryEffectSlots(1, &reverb->slot);
    alDeleteEffects(1, &reverb->effect);
}

/* Returns whether the value was not there yet. */
static bool glide(float *value, float goal, float seconds) {
    const bool moves = *value != goal;
    *value = approach(*value, goal, GLIDE_LAG, seconds);
    *value = fabsf(*value - goal) < NEAR_ENOUGH ? goal : *value;
    return moves;
}

void reverb_update(Reverb *reverb, Acoustics wanted, float seconds) {
    Acoustics *now = &reverb->now;
    bool moved = glide(&now->decay, wanted.decay, seconds);
    moved |= glide(&now->wetness, wanted.wetness, seconds);
    moved |= now->size != wanted.size;
    now->size = wanted.size; /* OpenAL fades between delays itself */
    if (!moved) {
        return;
    }
    const float crossing =
        glm_clamp(now->size / AIR_SOUND_SPEED, 0, AL_REVERB_MAX_LATE_REVERB_DELAY);
    alEffectf(reverb->effect, AL_REVERB_GAIN, glm_clamp_zo(now->wetness));
    alEffectf(reverb->effect, AL_REVERB_DECAY_TIME,
              glm_clamp(now->decay, AL_REVERB_MIN_DECAY_TIME, AL_REVERB_MAX_DECAY_TIME));
    alEffectf(reverb->effect, AL_REVERB_REFLECTIONS_DELAY, crossing);
    alEffectf(reverb->effect, AL_REVERB_LATE_REVERB_DELAY, crossing);
    alAuxiliaryEffectSloti(reverb->slot, AL_EFFECTSLOT_EFFECT,
                           now->wetness > 0.0f ? (ALint)reverb->effect : AL_EFFECT_NULL);
}
