/* Another program, which reads what we write. */
#pragma once

#include <stdio.h>

#include "core/base.h"

typedef struct Process {
    FILE *input; /* its standard input */
    intptr_t id;
} Process;

/* Runs the first of `arguments`, which end with NULL, from the PATH and with no shell. On Windows
 * none may hold a quote or end with a backslash. Its messages go to our standard error. Ctrl-C does
 * not reach it, so it can finish its work. A failure leaves the cause in errno. */
bool process_start(Process *process, const char *const *arguments);
/* Ends its input and waits for it. Tells whether it took all of that, and succeeded. */
bool process_finish(Process *process);
