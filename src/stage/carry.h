/* Moving things by other means than the world's step: along with a teleport, and while paused. */
#pragma once

#include "stage/stage.h"

#define SNUG 0.002f /* m of overlap that still count as fitting */

enum { MAX_CARRIED = 256 };

/* A body and all that hangs from it or rests on it, itself first. If any of that touches something
 * fixed, it is the body alone. */
typedef struct Bundle {
    BodyId bodies[MAX_CARRIED];
    int count;
} Bundle;

/* Brings what the hands hold or carry to where they now are. `before` is the last step's input. */
void carry_along(Stage *stage, const Input *before);
/* For a `prepare` hook, when Input.teleported: brings along a body that hangs from a tool. */
void carry_body(const Stage *stage, int side, BodyId id);

/* The hands while time stands still. They change the stage only through `place`, which should call
 * stage_place and may record that. */
typedef struct Arranger {
    Input input;
    Grabber grabbers[HAND_COUNT];
    Bundle bundles[HAND_COUNT];
    void (*place)(void *user, BodyId id, Pose pose);
    void *user;
} Arranger;

/* Takes over the stage's hands as they are, leaving `place` and `user` alone. */
void arranger_start(Arranger *arranger, const Stage *stage);
void arranger_update(Arranger *arranger, const Stage *stage, const Person *person, float seconds);
