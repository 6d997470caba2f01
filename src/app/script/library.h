/* The folder of set-ups that the menu lists, saves to and opens from. */
#pragma once

#include "app/director.h"
#include "app/settings/preferences.h"

/* Start from zero. */
typedef struct SetupLibrary {
    SetupList list; /* for the menu */
    Path folder;
    int64_t times[MAX_LISTED_SETUPS];
    Error outcome; /* of the latest command, good or bad */
    Arena arena;   /* holds the text of `script` */
    Script script; /* the one that was last opened */
} SetupLibrary;

/* Takes COMMAND_LIST_SETUPS, COMMAND_SAVE_SETUP or COMMAND_OPEN_SETUP. They use the disk, but only
 * in a run that has `preferences`. */
void library_apply(SetupLibrary *library, const Command *command, const Preferences *preferences,
                   const LoadedScene *loaded, Director *director);
void library_close(SetupLibrary *library);
