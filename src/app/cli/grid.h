/* The values that --sweep goes through. */
#pragma once

#include "app/settings/settings.h"
#include "core/arena.h"

enum { MAX_SWEEPS = 8, MAX_SWEEP_RUNS = 10000 };

typedef struct SweepAxis {
    int setting;
    double *values;
    int count;
} SweepAxis;

/* Start from zero. */
typedef struct SweepGrid {
    SweepAxis axes[MAX_SWEEPS];
    int axis_count;
    int runs;
} SweepGrid;

/* Adds KEY=FROM:TO:STEP or KEY=A,B,C, having checked every value and the size of the whole. */
bool grid_add(SweepGrid *grid, Arena *arena, const char *text, Error *error);
/* An axis's value in a run. The last axis changes fastest. */
double grid_value(const SweepGrid *grid, int run, int axis);
