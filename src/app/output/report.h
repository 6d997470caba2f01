/* --report: what a run did and what it cost, as JSON. */
#pragma once

#include "app/loop.h"

/* Copies, since a lost display may be closed before the report is written. Empty is null. */
typedef struct Platform {
    char mode[16], runtime[256], device[256];
} Platform;

/* With NULL, that of a run with no display. */
Platform report_platform(const Display *display);
/* A finite figure, as the report gives it. */
NumberText report_number(double value, int digits);
bool report_write(const Loop *loop, const Platform *platform, bool interrupted, const char *path,
                  Error *error);
