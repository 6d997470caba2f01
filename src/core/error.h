/* A function that can fail returns false (or NULL) and says why in an Error. */
#pragma once

#include "core/base.h"

typedef struct Error {
    char message[1024]; /* one line: the cause, and what to do about it */
    bool usage;         /* the user's input was wrong (exit status 2), not the run (1) */
} Error;

/* Both return false, so that a caller can write `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
bool error_usage(Error *error, const char *format, ...) PRINTF_LIKE(2);
