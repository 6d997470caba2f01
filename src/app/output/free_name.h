/* Names for the files that a user saves without naming them. */
#pragma once

#include "core/error.h"
#include "core/file.h"

/* The first of STEM-001 onward, with `ending`, that no file has. False if that is too long. */
bool free_name_find(Path *path, const char *stem, const char *ending);
/* Has `write` save a file as arclab-SCENE-001 or the next that is free: in the current folder, or
 * if it fails there, in the user's pictures folder. */
bool free_name_save(const char *scene, const char *ending,
                    bool (*write)(const void *job, const char *path, Error *outcome),
                    const void *job, Error *outcome);
