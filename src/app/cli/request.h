/* What the user asked for: the options, with the files that they name read and checked. */
#pragma once

#include "app/cli/options.h"
#include "app/director.h"
#include "display/display.h"

typedef struct Request {
    Options options;
    Settings config;      /* the layer that --config gives */
    Script script;        /* that of --script, or else with --tour the scene's */
    const Script *played; /* that, or NULL if there is neither */
    SweepGrid grid;
} Request;

/* Finds all that is wrong with the inputs and the output paths, before any run starts. */
bool request_prepare(Request *request, Arena *arena, Error *error);
/* `script` and `saved`, the layer of saved settings, may be NULL. The plan points into the request
 * and the script. */
Plan request_plan(const Request *request, const Script *script, const Settings *saved);
/* How long a run lasts. `script` may be NULL. With `warn`, it says if --fire-at goes on longer. */
int64_t request_steps(const Request *request, const Script *script, bool live, bool warn);
DisplayDef request_display(const Request *request, const Plan *plan);
