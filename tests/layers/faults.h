/* How a test speaks with a layer. It lists faults in the file $ARCLAB_FAULTS, as lines of NAME or
 * NAME=VALUE, and may change them at any time. The layer logs calls to $ARCLAB_CALLS, as lines of
 * JSON. A loader gives a layer no pointer of its own, so the layers keep their state in statics. */
#pragma once

#include <stdbool.h>

#define EXPORTED __attribute__((visibility("default")))

/* Reads the file again. */
void faults_refresh(void);
bool fault(const char *name);
/* The value, up to the end of its line, or NULL if the fault is not listed. */
const char *fault_text(const char *name);
/* Zero if the fault is not listed. */
long fault_number(const char *name);
/* Whether the fault's value has `word` in it. */
bool fault_names(const char *name, const char *word);

/* `fields` is a format for more members of the object, each with a comma before it. */
void log_call(const char *call, const char *fields, ...) __attribute__((format(printf, 2, 3)));
