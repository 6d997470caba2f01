/* The command line. */
#pragma once

#include "app/cli/grid.h"
#include "core/system.h"

typedef enum Mode { MODE_AUTO, MODE_VR, MODE_DESKTOP, MODE_OFFSCREEN, MODE_SIM } Mode;

typedef enum Job {
    JOB_PLAY,
    JOB_SMOKE,
    JOB_DOCTOR,
    JOB_LIST_SCENES,
    JOB_LIST_SETTINGS,
    JOB_HELP,
    JOB_VERSION,
} Job;

typedef struct Arguments {
    const char *const *items; /* without the program's own name */
    int count;
} Arguments;

enum { MAX_TAPS = 10000 };

/* What was not given is NULL or zero, unless a default is noted. */
typedef struct Options {
    Job job;
    const Scene *scene;
    Mode mode;
    bool has_seconds, has_seed, has_size;
    double seconds, capture_from;
    uint64_t seed;
    double fps;        /* 60 */
    double fov;        /* 60 degrees */
    int width, height; /* 1280 by 720 */
    bool stereo, validate, tour;
    int64_t taps[MAX_TAPS]; /* steps, rising */
    int tap_count;
    Settings pinned; /* by --set */
    const char *sweeps[MAX_SWEEPS];
    int sweep_count; /* with any, the mode is MODE_SIM */
    const char *config, *script;
    const char *record, *save, *screenshot, *capture, *report, *trace, *export, *pictures, *video;
} Options;

/* Paths point into the arguments. */
bool options_parse(Options *options, Arguments arguments, Error *error);
/* Tells whether any output of a single run is asked for. */
bool options_want_outputs(const Options *options);
void options_print_help(FILE *file);
