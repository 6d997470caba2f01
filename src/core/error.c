#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

/* Formats into a copy, so that the arguments may include the error's present message. */
__attribute__((format(printf, 3, 0))) static void fill(Error *error, bool usage, const char *format,
                                                       va_list arguments) {
    Error filled = {.usage = usage};
    vsnprintf(filled.message, sizeof filled.message, format, arguments);
    /* What the user typed may be quoted in it, and it must stay one line. */
    for (char *at = filled.message; *at != '\0'; at++) {
        if ((unsigned char)*at < ' ') {
            *at = ' ';
        }
    }
    *error = filled;
}

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(error, false, format, arguments);
    va_end(arguments);
    return false;
}

bool error_usage(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(error, true, format, arguments);
    va_end(arguments);
    return false;
}
