/* Percentiles of any number of times in fixed memory: a histogram whose bins are 1% wide.
 * Start from zero. */
#pragma once

#include "core/base.h"

enum { TIMING_BINS = 2048 }; /* from 0.1 µs to over a minute */

typedef struct Timing {
    int64_t bins[TIMING_BINS];
    int64_t count;
    double max;
} Timing;

/* NAN, for a time that was not measured, is left out. */
void timing_add(Timing *timing, double ms);
/* The time that `share` of all do not exceed, within 0.5%; exact for 1. NAN if there are none. */
double timing_percentile(const Timing *timing, double share);
