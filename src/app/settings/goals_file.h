/* The goals that are met and the best scores, as a file. docs/goals.md gives its format. */
#pragma once

#include "core/error.h"
#include "scenes/record.h"

/* What a run has to add to the file, after emptying it if `cleared`. */
typedef struct GoalChanges {
    bool cleared;
    GoalRecord won;
} GoalChanges;

/* Never fails: a fault is a warning, and whatever can be read is. */
GoalRecord goals_file_recall(const char *path);
/* Keeps the file's other lines. If anything damaged would be lost, the old file is kept beside it.
 * One of a newer format is refused. */
bool goals_file_update(const char *path, const GoalChanges *changes, Error *error);
