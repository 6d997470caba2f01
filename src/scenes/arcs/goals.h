/* The goals among the arcs. */
#pragma once

#include "stage/goals.h"

struct Arcs;

extern const GoalSet arcs_goals;
/* Watches the scene after each step. */
void arcs_goals_attach(const struct Arcs *arcs);
