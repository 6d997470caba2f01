/* The goals in the storm. A flash that nobody called meets none, unless it is timed by hand. */
#pragma once

#include "stage/goals.h"

struct Lightning;

extern const GoalSet lightning_goals;
/* At the end of each step. */
void lightning_goals_step(const struct Lightning *lightning);
