/* What a scene gives the loop. A scene is one folder, a tour in assets/tours/NAME.txt, and a line
 * in table.c. Its state is plain memory in an arena, and a function of its seed, settings and
 * input. */
#pragma once

#include "stage/prop.h"

typedef struct Scene {
    const char *name, *title;
    /* What to try, in a dozen words, for the sign. {fire} and {grab} become the words for the
     * device in use, such as "Pull the trigger" and "Drag", and so begin a sentence. Any words
     * after a | replace the rest, for a mouse; and after a second, for a gamepad. */
    const char *hint;
    const Setting *settings;
    int setting_count;
    const Sound *const *sounds; /* all that it cues; ends with NULL */
    /* Names that scripts can aim at and reach for; ends with NULL. The first is the scene's
     * subject: --fire-at aims there, and the smoke run looks there for the action. */
    const char *const *targets;
    /* Optional: a set of stage/goals.h, or with a place_setting, one for each of its choices. */
    const struct GoalSet *const *goals;

    /* Furnishes the stage, and returns the state for the hooks. It may run on another thread. */
    void *(*create)(Stage *stage);
    Hooks hooks;

    /* Optional: a setting whose choices are each a place in the menu, and their titles. */
    const Setting *place_setting;
    const char *const *place_titles;
    bool held_by_menu; /* time stands still while the menu is open */
} Scene;

/* A stage with the scene on it, and its sign. */
Stage *scene_build(const Scene *scene, Arena *arena, StageDef def);
