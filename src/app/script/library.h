/* The folder of set-ups that the menu lists, saves to and opens from. */
#pragma once

#include "app/director.h"
#include "app/output/saver.h"
#include "app/settings/preferences.h"

/* Start from zero. */
typedef struct SetupLibrary {
    SetupList list; /* for the menu */
    Path folder;
    int64_t times[MAX_LISTED_SETUPS];
    Error outcome; /* of the latest command, good or bad */
    Arena arena;   /* holds the text of `script` */
    Script script; /* the one that was last opened */
    Saver saver;
} SetupLibrary;

/* Takes COMMAND_LIST_SETUPS, COMMAND_SAVE_SETUP or COMMAND_OPEN_SETUP. They use the disk, but only
 * in a run that has `preferences`. */
void library_apply(SetupLibrary *library, const Command *command, const Preferences *preferences,
                   const LoadedScene *loaded, Director *director);
/* Once a frame: lists a set-up when it has been written. */
void library_update(SetupLibrary *library);
/* Waits for one that is being written. */
void library_close(SetupLibrary *library);
