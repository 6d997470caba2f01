/* How sound keeps time with the simulation, in one frame. */
#pragma once

#include "math/vec.h"

/* A source that stopped dead would click. It fades with this lag, in real s, until inaudible. */
#define PAUSE_LAG 0.01f
#define INAUDIBLE 0.001f

typedef struct AudioClock {
    float simulated; /* s in this frame */
    float real;      /* s in this frame, or a fair guess while paused */
    float speed;     /* of the simulation; zero while paused */
    float pitch;     /* the ratio that slow motion puts on every sound */
    vec3s listener;
} AudioClock;
