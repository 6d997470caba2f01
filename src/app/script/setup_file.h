/* A set-up: a scene's settings and where its bodies are, as a script that ends at time 0. */
#pragma once

#include "app/loaded_scene.h"
#include "core/error.h"

/* A copy of all that the file needs, which any thread may then write. */
typedef struct SetupCapture SetupCapture;

const SetupCapture *setup_capture(Arena *arena, const LoadedScene *loaded);
/* Whether a set-up could be saved under this name without the loss of a file. */
bool setup_name_is_free(const char *name);
/* Writes it whole or not at all. If `name` is not free, it goes beside that file, and says so. */
bool setup_write(const SetupCapture *capture, const char *name, Error *error);
