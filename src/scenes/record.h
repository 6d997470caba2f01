/* What has been achieved in all places: the goals that are met, and the best scores. */
#pragma once

#include "scenes/scene.h"
#include "stage/goal_state.h"

enum { MAX_GOAL_SETS = 32 };

/* Start from zero. */
typedef struct GoalRecord {
    Achieved places[MAX_GOAL_SETS]; /* in the order of record_set */
} GoalRecord;

/* The sets of all of the scene table's places, in turn; NULL after the last. */
const GoalSet *record_set(int index);
/* The inverse; -1 for a set that is not in the table. */
int record_index(const GoalSet *set);
void record_merge(GoalRecord *record, const GoalRecord *more);
