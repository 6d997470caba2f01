/* The ring of the listener's place: one EFX reverberator, to which placed sounds send. */
#pragma once

#include <AL/al.h>

#include "frame/sound.h"

typedef struct Reverb {
    ALuint slot, effect;
    Acoustics now;
} Reverb;

void reverb_open(Reverb *reverb);
void reverb_close(Reverb *reverb);
/* Glides toward `wanted` for that many real seconds. INFINITY arrives at once. */
void reverb_update(Reverb *reverb, Acoustics wanted, float seconds);
