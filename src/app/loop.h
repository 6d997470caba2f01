/* The one loop, for every mode:
 *
 *     display_begin -> player -> director -> steps -> audio -> draw list -> display_end
 *
 * A live display paces it by real time. Otherwise it runs on a frame clock, and with no display at
 * all it draws nothing. */
#pragma once

#include "app/director.h"
#include "app/measures.h"
#include "app/settings/preferences.h"
#include "audio/audio.h"
#include "display/display.h"

/* All but the plan are optional, and stay the caller's. */
typedef struct LoopDef {
    const Plan *plan;
    Display *display;
    bool live;
    Audio *audio;
    Preferences *preferences;
    Recorder *recorder;
    Trace *trace;
} LoopDef;

typedef enum Keep {
    KEEP_NONE,  /* a frame that nobody watches is then not rendered */
    KEEP_LATER, /* the caller may call display_read after it */
    KEEP_NOW,
} Keep;

typedef struct Outcome {
    Picture picture; /* has pixels if one was read */
    bool snapshot;   /* the user asked for that picture */
    bool save_graph; /* the user pressed Save on the scene's board */
    bool reached;    /* the frame shows step `until` */
    bool accepted;   /* the user pressed Enter, as a notice may have asked */
    bool quit;
} Outcome;

typedef struct Loop Loop;

/* Builds the first scene. */
Loop *loop_create(const LoopDef *def);
void loop_destroy(Loop *loop);
/* Carries on with another display. */
void loop_use_display(Loop *loop, Display *display);
/* A line to show over the view from now on, or NULL. */
void loop_show_notice(Loop *loop, const char *notice);

/* Runs a frame, but no step beyond number `until`. After a false, the display is lost. */
bool loop_frame(Loop *loop, int64_t until, Keep keep, Outcome *outcome, Error *error);
/* Renders the present state, and takes no step. Given an `onlooker`, it is seen from there and with
 * no hands. */
bool loop_still(Loop *loop, const Pose *onlooker, Picture *picture, Error *error);
/* Completes any change of scene that is under way. Call before reading the final state. */
void loop_finish(Loop *loop);

const Simulation *loop_simulation(const Loop *loop);
const Measures *loop_measures(const Loop *loop);
/* As the last frame showed them. */
Person loop_person(const Loop *loop);
int loop_view_count(const Loop *loop);
FieldOfView loop_field_of_view(const Loop *loop); /* of the first view */
