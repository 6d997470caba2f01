/* Keeps the settings that are changed in the menu, the lessons that have been done, and the goals
 * and scores, for the next run. Saving waits for the disk, so it is done on a thread. */
#pragma once

#include "app/settings/settings.h"
#include "core/file.h"
#include "scenes/record.h"

typedef struct Preferences Preferences;

/* Where they are kept. False if the user has no folder for that. */
bool preferences_path(Path *path);
/* Of the log beside it. Makes their folder. */
bool preferences_log_path(Path *path);
/* Lays the saved settings over `layer`. Never fails: at worst it warns, and saves nothing. */
Preferences *preferences_open(Arena *arena, Settings *layer);
/* These take NULL. */
void preferences_note(Preferences *preferences, int id, double value);
/* As player_taught gives them. */
unsigned preferences_taught(const Preferences *preferences);
void preferences_note_taught(Preferences *preferences, unsigned taught);
/* As they were when it was opened. */
GoalRecord preferences_goals(const Preferences *preferences);
void preferences_note_goals(Preferences *preferences, const GoalRecord *won);
void preferences_clear_goals(Preferences *preferences);
/* Once a frame: saves when the changes have come to rest. */
void preferences_update(Preferences *preferences, double seconds);
/* Saves what is left, and waits for that. */
void preferences_close(Preferences *preferences);
