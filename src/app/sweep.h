/* --sweep: a run in sim for each point of a grid, and their results as CSV on standard output. */
#pragma once

#include "app/cli/request.h"

/* Reports its own faults, and returns false if there was one, or if a signal cut it short. */
bool sweep_run(const Request *request);
