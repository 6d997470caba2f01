/* Taking, holding and throwing. It runs in the fixed step, so that recordings and scripts grab as
 * hands do. It only reads the stage: Grab.goal says where each thing should go. */
#pragma once

#include "frame/input.h"

struct Stage;

/* What one hand remembers between steps. Start from zero. */
typedef struct Grabber {
    Pose taken, seat;     /* values of Grab.offset, at the start and the end of a pull */
    float pulled, pull;   /* s: how long that has taken, and will */
    vec3s velocity, spin; /* of the hand, in the last step */
    float standoff;       /* m that the wheel has drawn an instrument back from the surface */
} Grabber;

/* Moves `input` on by `seconds` to `person`: its head, hands, `fired` and `grabs`. */
void grab_step(const struct Stage *stage, Grabber grabbers[HAND_COUNT], Input *input,
               const Person *person, float seconds);

/* `input` with the head, hands and grab goals of a newer `person`, for drawing. */
Input grab_predict(const Input *input, const Person *person);
