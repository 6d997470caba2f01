/* What a scene gives the loop. A scene is one folder, a tour in assets/tours/NAME.txt, and a line
 * in table.c. Its state is plain memory in an arena, and a function of its seed, settings and
 * input. */
#pragma once

#include "core/digest.h"
#include "frame/common_settings.h"
#include "frame/cues.h"
#include "frame/draw.h"
#include "frame/input.h"

struct World;

/* All of it outlives the scene, which may keep a copy. Setting values change between steps. */
typedef struct SceneContext {
    uint64_t seed;
    SettingGroup settings; /* the scene's own */
    SettingGroup common;   /* never let render.*, audio.* or view.* change the state */
    MeshSet *meshes;       /* to add to, in `create` only */
} SceneContext;

/* The instant to draw. */
typedef struct Moment {
    float blend; /* from the step before last (0) to the last (1) */
    /* The last step's input, with the head, hands and grab goals moved on to the time at which the
     * frame will be seen. Draw what a hand holds from this. */
    const Input *input;
} Moment;

enum { MAX_RESULTS = 24 };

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

/* Where things are, for the player. */
typedef struct Layout {
    vec3s gaze;               /* what the flat view looks at, at first, from (0, EYE_HEIGHT, 0) */
    Pose sign;                /* the centre of the sign, which is read from its +z side */
    vec2s roam_min, roam_max; /* x and z of the floor that can be walked and teleported on */
} Layout;

enum { MAX_GRABBABLES = 1024 };

typedef struct Scene {
    const char *name, *title;
    /* What to try, for the sign. {fire} and {grab} become the words for the device in use, such as
     * "Pull the trigger" and "Drag", and so begin a sentence. */
    const char *hint;
    const Setting *settings;
    int setting_count;
    const Sound *const *sounds; /* all that it cues; ends with NULL */
    /* Names that scripts can aim at and reach for; ends with NULL. The first is the scene's
     * subject:
     * --fire-at aims there, and the smoke run looks there for the action. */
    const char *const *targets;

    /* May run on another thread than the rest. */
    void *(*create)(Arena *arena, const SceneContext *context);
    /* Advances by STEP_SECONDS. Allocates nothing. */
    void (*step)(void *state, const Input *input, Cues *cues);
    void (*draw)(const void *state, const Moment *moment, DrawList *list);
    void (*draw_maths)(const void *state, const Moment *moment, DrawList *list);
    Layout (*layout)(const void *state);
    /* Where targets[index] is now. */
    vec3s (*locate)(const void *state, int index);
    void (*report)(const void *state, Results *results);
    /* Adds all that later steps depend on, but no pointers. */
    void (*digest)(const void *state, Digest *digest);
    /* After its tour: what should have happened and has not, or NULL. */
    const char *(*check)(const void *state);

    /* The rest may be NULL. */
    /* Writes at most MAX_GRABBABLES, and returns the count. */
    int (*grabbables)(const void *state, Grabbable *out);
    /* Its rigid bodies, for --trace. */
    const struct World *(*world)(const void *state);
    /* Its latest arc or bolt, main channel first and from source to target; nothing if none yet. */
    void (*polylines)(const void *state, const PolylineSink *sink);
} Scene;

void results_add(Results *results, const char *name, double value);
/* NAN if there is none of that name. */
double results_get(const Results *results, const char *name);
