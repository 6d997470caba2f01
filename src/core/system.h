/* What the program asks of the process that it runs in. */
#pragma once

#include "core/arena.h"
#include "core/file.h"

typedef struct Arguments {
    const char *const *items; /* UTF-8, without the program's own name */
    int count;
} Arguments;

/* Call first. Sets up UTF-8 output, and has Ctrl-C raise a flag rather than end the program. */
Arguments system_start(Arena *arena, int argc, char **argv);
/* Ctrl-C was pressed, or the system asked the program to end. */
bool system_interrupted(void);

/* An environment variable, as UTF-8. False if it is not set, or empty. */
bool system_variable(Path *value, const char *name);
/* Where programs keep their settings: $XDG_CONFIG_HOME or ~/.config; %APPDATA% on Windows. */
bool system_config_folder(Path *path);
/* A person is reading standard error. */
bool system_has_terminal(void);
unsigned system_process_id(void);

/* Silences standard error for the whole process, while a library that chatters starts up. Give what
 * it returns to system_restore_errors. */
int system_mute_errors(void);
void system_restore_errors(int saved);
