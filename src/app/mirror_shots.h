/* Gives a headset's mirror window its own picture, when view.mirror asks for one. */
#pragma once

#include "display/display.h"
#include "frame/flash_limiter.h"
#include "player/player.h"

/* What glows is limited as it is seen from one place, so the camera has a list and a limiter to
 * itself. */
typedef struct MirrorShots {
    DrawList *list;
    FlashLimiter *limiter;
    float seconds; /* since the camera's last frame */
} MirrorShots;

/* The frame that the wearer has just been given. */
typedef struct WearersFrame {
    const Player *player;
    const Status *status;
    const Moment *moment;
    const DrawList *list;
    float seconds;
} WearersFrame;

MirrorShots mirror_shots_create(Arena *arena);
/* Call after display_end. Does nothing unless the display wants a picture. */
void mirror_shots_take(MirrorShots *shots, Display *display, const WearersFrame *frame);
