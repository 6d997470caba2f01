/* A live display that a test drives by hand, on made-up time. */
#pragma once

#include "app/loop.h"
#include "math/random.h"

typedef struct FakeDisplay {
    DisplayFrame frame; /* the loop gets this next */
    Command command;    /* and this, as if from the menu, if `has_command` */
    bool has_command;
    Display *renderer;       /* optional: an offscreen display that then draws each frame */
    bool loading;            /* what the display says of its meshes */
    FrameSubmit shown;       /* the last that the loop gave */
    const SetupList *setups; /* as the menu sees them */
    Loop *loop;
} FakeDisplay;

/* `def` needs no display. Only one may be open at a time. */
void fake_display_open(FakeDisplay *fake_display, LoopDef def);
/* Runs a frame, and ends the program if it fails. */
Outcome fake_display_frame(FakeDisplay *fake_display, double seconds);
/* Gives a command, and runs frames until any scene that it calls for has been built. */
void fake_display_command(FakeDisplay *fake_display, Command command);

/* Changes the controls as a restless user would: in a headset if `worn`, else with a mouse. */
void fake_display_fidget(FakeDisplay *fake_display, Random *random);
typedef struct Checkpoint {
    int64_t step;
    uint64_t hash;
} Checkpoint;

Checkpoint fake_display_checkpoint(const FakeDisplay *fake_display);
/* Plays a recording with no display. False, with a message, if it misses a checkpoint. */
bool fake_display_replay(const char *path, const Scene *scene, const Checkpoint *points, int count);
