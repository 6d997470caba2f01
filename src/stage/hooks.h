/* What the stage calls at each step and each frame. A scene gives one set of hooks, and may attach
 * more with stage_attach: the hall, a sport, a model of magnetism. */
#pragma once

#include "core/digest.h"
#include "frame/cues.h"
#include "frame/draw.h"
#include "frame/input.h"
#include "physics/rigid/world.h"

/* The instant to draw. */
typedef struct Moment {
    float blend; /* from the step before last (0) to the last (1) */
    /* The last step's input, with the head, hands and grab goals moved on to the time at which the
     * frame will be seen. Draw what a hand holds from this. */
    const Input *input;
} Moment;

enum { MAX_RESULTS = 40 };

/* Figures for the report. NAN is written as null. */
typedef struct Results {
    struct {
        const char *name;
        double value;
    } items[MAX_RESULTS];
    int count;
} Results;

/* Takes the polylines of --export. */
typedef struct PolylineSink {
    void (*add)(void *user, const vec3s *points, int count);
    void *user;
} PolylineSink;

/* Any may be NULL. None allocates. */
typedef struct Hooks {
    /* Before any `prepare`: may take a trigger out of the input, for a button of its own. */
    void (*intercept)(void *state, Input *input, Cues *cues);
    /* Before the world advances by STEP_SECONDS, and after. */
    void (*prepare)(void *state, const Input *input, Cues *cues);
    void (*step)(void *state, const Input *input, Cues *cues);
    /* After the props and lamps, which draw themselves. The overlay is for view.maths. */
    void (*draw)(const void *state, const Moment *moment, DrawList *list);
    void (*overlay)(const void *state, const Moment *moment, DrawList *list);
    void (*report)(const void *state, Results *results);
    /* Adds all that later steps depend on, apart from the world, and no pointers. */
    void (*digest)(const void *state, Digest *digest);
    /* After its tour: what should have happened and has not, or NULL. */
    const char *(*check)(const void *state);
    /* Its latest arc or bolt, main channel first and from source to target; nothing if none yet. */
    void (*polylines)(const void *state, const PolylineSink *sink);

    /* For set-ups, between steps. A body has just been put somewhere by a script or a paused hand.
     */
    void (*placed)(void *state, BodyId id);
    /* Takes a body out of the world, and returns true, if it is one that play can lose. */
    bool (*lose)(void *state, BodyId id);
    /* Adds a body of a kind that play can make, anywhere, and returns it; or else zero. `tag` is
     * that of its BodyInfo, but may be any number from a script. */
    BodyId (*make)(void *state, const char *kind, int tag);
} Hooks;

void results_add(Results *results, const char *name, double value);
/* NAN if there is none of that name. */
double results_get(const Results *results, const char *name);
