/* A live display that a test drives by hand, on made-up time. */
#pragma once

#include "app/loop.h"
#include "math/random.h"

typedef struct StandIn {
    DisplayFrame frame; /* the loop gets this next */
    Command command;    /* and this, as if from the menu, if `has_command` */
    bool has_command;
    Display *renderer; /* optional: an offscreen display that then draws each frame */
    bool loading;      /* what the display says of its meshes */
    Showing shown;     /* the last that the loop gave */
    Loop *loop;
} StandIn;

/* `def` needs no display. Only one may be open at a time. */
void stand_in_open(StandIn *stand_in, LoopDef def);
/* Runs a frame, and ends the program if it fails. */
Outcome stand_in_frame(StandIn *stand_in, double seconds);
/* Gives a command, and runs frames until any scene that it calls for has been built. */
void stand_in_command(StandIn *stand_in, Command command);

/* Changes the controls as a restless user would: in a headset if `worn`, else with a mouse. */
void stand_in_fidget(StandIn *stand_in, Random *random);
typedef struct Checkpoint {
    int64_t step;
    uint64_t hash;
} Checkpoint;

Checkpoint stand_in_checkpoint(const StandIn *stand_in);
/* Plays a recording with no display. False, with a message, if it misses a checkpoint. */
bool stand_in_replay(const char *path, const Scene *scene, const Checkpoint *points, int count);
