/* What it takes to start the OpenXR loader: finding its runtime, and setting its options. */
#pragma once

#include "core/file.h"

/* The manifest that the OpenXR loader will read, by the loader's own rules. False if none is named;
 * one that is named need not exist. */
bool host_find_openxr_manifest(Path *manifest);

/* Sets an environment variable, unless the user has. Both strings are ASCII. */
void host_default_variable(const char *name, const char *value);
