/* A line that shows how far long work has come, on a terminal only. */
#pragma once

#include "core/base.h"

typedef struct Progress {
    const char *label;
    bool wanted;
    double first_time, next_time;
    int width; /* of the line that is showing */
} Progress;

Progress progress_start(const char *label);
/* May be called as often as is handy. */
void progress_update(Progress *progress, int64_t steps, int64_t total);
/* The same, for `done` of `total` runs. */
void progress_bar(Progress *progress, double done, int total);
/* Wipes the line. */
void progress_end(Progress *progress);
