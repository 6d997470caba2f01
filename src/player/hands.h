/* Makes a Hand in the world out of each kind of device. */
#pragma once

#include "player/player.h"

/* One button that grabs what it points at, and fires if there is nothing. Start from zero. */
typedef struct Click {
    enum { CLICK_UP, CLICK_TRYING, CLICK_HOLDING, CLICK_FIRING, CLICK_SPENT } stage;
    float waited; /* s, for a step to answer */
} Click;

/* Sets `hand`'s fire or grip, if either, from the button. */
void hands_click(Click *click, bool down, int side, const Status *status, float seconds,
                 Hand *hand);

/* The end of the forefinger, in the room. */
vec3s hands_fingertip(const Controller *controller, int side);
/* A tracked hand, moved from the room into the world. */
Hand hands_in_world(const Hand *hand, Pose room);
/* The mouse's hand, aimed along `direction` in the head's frame. Its palm rests low on the right,
 * or is held out along the ray by `reach` metres. */
Hand hands_cursor(Pose head, vec3s direction, float reach);

/* The last velocities and spins of a hand, newest first. Start from zero. */
typedef struct Steadier {
    vec3s velocities[2], spins[2];
} Steadier;

/* Takes the jitter out of a tracked hand's motion, with no lag. */
void hands_steady(Steadier *steadier, Hand *hand, float seconds);
/* Smooths the motion of a mouse's, which comes in bursts. */
void hands_smooth(Steadier *steadier, Hand *hand, float seconds);
/* The curls of a hand round a controller. */
Fingers hands_fingers(const Controller *controller);
/* Rounds a curl, so that a recording need not note every tremor. */
float hands_curl(float share);
