/* The goals at the ladder. It strikes and breaks by itself, so each needs more than that. */
#pragma once

#include "discharge/column.h"
#include "stage/goals.h"

struct Ladder;

extern const GoalSet ladder_goals;
/* At the end of each step, with what the column did in it. */
void ladder_goals_step(struct Ladder *ladder, ColumnEvent event);
