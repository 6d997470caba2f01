/* The script format of docs/scripts.md. A script is checked whole before a run, and then read again
 * a line at a time as it plays, so that a long recording needs no memory beyond its text. */
#pragma once

#include "app/settings/settings.h"
#include "core/text_file.h"
#include "ui/command.h"

enum { SCRIPT_VERSION = 2, SCRIPT_LIMIT_MIB = 512 };
/* The most that any time, in seconds, and any other number may be. */
#define MAX_SECONDS 1e6
#define MAX_MAGNITUDE 1e5f

enum { PART_HEAD = HAND_COUNT, PART_COUNT }; /* after the hands */
extern const char *const script_parts[];     /* their names; ends with NULL */

enum { NO_TARGET = -1 };

typedef enum Verb {
    VERB_TAP,
    VERB_HOLD,
    VERB_RELEASE,
    VERB_AIM,
    VERB_LOOK,
    VERB_MOVE,
    VERB_TURN,
    VERB_HIDE,
    VERB_POSE,
    VERB_SET,
    VERB_SCENE,
    VERB_RESET,
    VERB_BEST,
    VERB_END,
    VERB_TELEPORT,
    VERB_PLACE,
    VERB_FINGERS,
    VERB_ADD,
    VERB_REMOVE,
    VERB_SEED,
    VERB_PRESS,
} Verb;

/* A point, or an offset from one of the scene's targets. */
typedef struct Place {
    int target;
    vec3s offset;
} Place;

/* One timed line. Each verb fills the fields that it needs. */
typedef struct ScriptAction {
    int64_t step;
    Verb verb;
    int part;
    bool grip;     /* the button, which is otherwise fire */
    Place place;   /* a turn's degrees are its offset */
    bool relative; /* "by" and not "to" */
    int duration;  /* in steps */
    bool evenly;
    Hand pose;   /* the head's is in its `pose`, and so is a body's, with its velocities */
    BodyId body; /* to place, remove or press, unless that is the target of `place` */
    char thing[THING_BYTES]; /* the kind of body to add */
    int tag;
    uint64_t seed;
    int setting;
    double value;
    const Scene *scene;
} ScriptAction;

typedef struct ScriptReader {
    Lines lines;
    const Scene *scene; /* whose targets can be named */
    double seconds;     /* of the last timed line */
    int cut_line;       /* the number of a line that was cut short, or zero */
} ScriptReader;

typedef struct Script {
    const Scene *scene;
    bool has_seed;
    uint64_t seed;
    Settings settings;
    bool full_flashes; /* somewhere it sets comfort.flashes=full */
    bool recorded;
    bool setup;        /* it changes only the settings that script_setup_has */
    bool cut_short;    /* a recording with no end */
    int64_t steps;     /* its length */
    int64_t best_step; /* halfway, if none is marked */
    ScriptReader body; /* before the first timed line */
} Script;

/* `text` is decoded, and must outlive the script. `scene`, if given, wins over the header's. */
bool script_parse(Script *script, const char *name, const char *text, const Scene *scene,
                  Error *error);
bool script_read(Script *script, Arena *arena, const char *path, const Scene *scene, Error *error);
/* A scene's tour; or tours/SCENE-CHOICE.txt, if there is one for a choice that restarts the scene.
 * `chosen` is a layer of settings over the defaults. */
bool script_tour(Script *script, const Scene *scene, const Settings *chosen, Error *error);

/* Reads on from a copy of a script's `body`. False when no action is left. */
bool script_next(ScriptReader *reader, ScriptAction *action);

/* Whether a set-up of a scene holds a setting. */
bool script_setup_has(const Scene *scene, int id);
/* The step nearest to a time. */
int64_t script_step_at(double seconds);
/* Finds a scene in any letter case. An error names the nearest. */
bool script_find_scene(const char *name, const Scene **scene, Error *error);
