/* What it takes to start someone else's library: finding the OpenXR runtime, and keeping it quiet.
 */
#pragma once

#include "core/file.h"

/* The manifest that the OpenXR loader will read, by the loader's own rules. False if none is named;
 * one that is named need not exist. */
bool host_find_openxr_manifest(Path *manifest);

/* Sets an environment variable, unless the user has. Both strings are ASCII. */
void host_default_variable(const char *name, const char *value);

/* Discards all that is written to standard error, until host_unmute is given the result. */
int host_mute(void);
void host_unmute(int muted);
