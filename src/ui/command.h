/* What the menu is shown of the program, and what it asks of it. */
#pragma once

#include "frame/controls.h"
#include "frame/view.h"
#include "scenes/record.h"

enum { MAX_LISTED_SETUPS = 120, SETUP_NAME_BYTES = 256, THING_BYTES = 24 };

#define SLOWEST_SPEED (1.0 / 64.0)

/* The files in the folder of set-ups, newest first. */
typedef struct SetupList {
    char names[MAX_LISTED_SETUPS][SETUP_NAME_BYTES];
    int count;
    const char *folder, *message; /* either may be NULL; the second is of the latest command */
    bool failed;
} SetupList;

/* How the program stands, for the menu to show. */
typedef struct Status {
    const Scene *scene;
    SettingGroup settings, common;
    const Stage *stage;
    const GoalRecord *record; /* what the user has achieved; or NULL */
    vec3s subject;            /* where the scene's first target is */
    const Input *input;       /* of the last step */
    bool paused;
    float speed;              /* simulated seconds in a real one */
    float cpu_ms, gpu_ms;     /* of recent frames; NAN if not measured */
    bool bare;                /* a picture for a file: no cursor, and no hand for the mouse */
    bool scripted;            /* a script drives the person, so a flat view follows `input` */
    const char *notice;       /* a passing line for the user; or NULL */
    const char *sound_output; /* the name of the device in use; or NULL */
    const SetupList *setups;  /* or NULL */
    KeyLabels key_labels;
    vec2s half_view; /* of a flat view, 1 m ahead; zero if there is none */
} Status;

/* How much larger than usual a flat view's field is. What lies over it grows to match. */
static inline float status_zoom(const Status *status) {
    const float usual = tanf(glm_rad(USUAL_FOV_DEGREES / 2.0f));
    return status->half_view.y > 0.0f ? status->half_view.y / usual : 1.0f;
}

static inline const char *status_hint(const Status *status) {
    const char *hint = status->stage->layout.hint;
    return hint != NULL ? hint : status->scene->hint;
}

/* Which of its scene's places this is. */
static inline int status_place(const Status *status) {
    const Setting *setting = status->scene->place_setting;
    return setting != NULL ? setting_int(&status->settings, (int)(setting - status->settings.table))
                           : 0;
}

static inline const char *status_title(const Status *status) {
    const Scene *scene = status->scene;
    return scene->place_setting != NULL ? scene->place_titles[status_place(status)] : scene->title;
}

typedef enum CommandKind {
    COMMAND_SET,
    COMMAND_SCENE,
    COMMAND_RESET,
    COMMAND_PLACE,
    COMMAND_ADD,
    COMMAND_REMOVE,
    COMMAND_SEED, /* of the scenes that are built from now on */
    COMMAND_LIST_SETUPS,
    COMMAND_SAVE_SETUP,
    COMMAND_OPEN_SETUP, /* by its place in the list, which is the value */
    COMMAND_PRESS,      /* the button of an instrument */
    COMMAND_CLEAR_GOALS,
    COMMAND_PAUSE, /* or resume */
    COMMAND_STEP,  /* pauses, or if paused takes one step */
    COMMAND_SPEED,
    COMMAND_SCREENSHOT,
    COMMAND_QUIT,
    COMMAND_ASK_TO_QUIT, /* an onlooker would end the wearer's game */
} CommandKind;

typedef struct Command {
    CommandKind kind;
    const Setting *setting;
    const Scene *scene;
    double value; /* of the setting, where NAN is "auto"; or the speed */
    BodyId body;  /* to press; or to place, and how */
    Pose pose;
    vec3s velocity, spin;
    char thing[THING_BYTES]; /* the kind of body to add, and its tag */
    int tag;
    uint64_t seed;
} Command;

enum { MAX_COMMANDS = 8 };

/* What the user wants of this frame. */
typedef struct Intent {
    Person person; /* buttons that the menu took are not down here; `reel` is the whole frame's */
    Command commands[MAX_COMMANDS];
    int command_count;
} Intent;

/* Adds a command, unless the frame has its fill. */
static inline void intent_add(Intent *intent, Command command) {
    if (intent->command_count < MAX_COMMANDS) {
        intent->commands[intent->command_count++] = command;
    }
}
