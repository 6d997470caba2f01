/* Gives a headset's mirror window its own picture, when view.mirror asks for one. */
#pragma once

#include "app/viewpoint.h"
#include "display/display.h"
#include "player/player.h"

typedef struct MirrorShots {
    Viewpoint camera;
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
