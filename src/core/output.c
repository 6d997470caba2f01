#include "core/output.h"

#include <errno.h>
#include <string.h>

#include "core/system.h"

bool output_fault(const char *name, Error *error) {
    return error_set(error, "cannot write %s: %s",
                     strcmp(name, "-") == 0 ? "standard output" : name, strerror(errno));
}

static bool is_standard_output(const char *name) {
    return strcmp(name, "-") == 0 || strcmp(name, "/dev/stdout") == 0;
}

static bool is_direct(const char *name) {
    return is_standard_output(name) || file_kind(name) == FILE_SPECIAL;
}

/* A rename would replace even a file that is marked read-only. */
static bool may_replace(const char *name) {
    const FileKind kind = file_kind(name);
    if (kind == FILE_FOLDER) {
        errno = EISDIR;
        return false;
    }
    FILE *file = kind == FILE_REGULAR ? file_open(name, "r+b") : NULL;
    return kind == FILE_NONE || (file != NULL && fclose(file) == 0);
}

bool output_open(Output *output, const char *name, Error *error) {
    *output = (Output){.name = name};
    if (is_direct(name)) {
        output->file = is_standard_output(name) ? stdout : file_open(name, "wb");
    } else if (may_replace(name) && path_resolve(&output->target, name) &&
               path_format(&output->draft, "%s.%u.part", output->target.text,
                           system_process_id())) {
        output->file = file_open(output->draft.text, "wb");
    }
    return output->file != NULL || output_fault(name, error);
}

bool output_is_sound(const Output *output, Error *error) {
    return !ferror(output->file) || output_fault(output->name, error);
}

static bool close_stream(Output *output) {
    FILE *file = output->file;
    output->file = NULL;
    const bool written = fflush(file) == 0 && !ferror(file);
    const int cause = errno;
    if (file != stdout && fclose(file) != 0) {
        return false;
    }
    errno = cause;
    return written;
}

bool output_close(Output *output, Error *error) {
    const bool drafted = output->draft.text[0] != '\0';
    if (close_stream(output) &&
        (!drafted || file_replace(output->draft.text, output->target.text))) {
        return true;
    }
    output_fault(output->name, error);
    if (drafted) {
        file_remove(output->draft.text);
    }
    return false;
}

void output_discard(Output *output) {
    if (output->file != NULL) {
        close_stream(output);
        if (output->draft.text[0] != '\0') {
            file_remove(output->draft.text);
        }
    }
}

bool output_check(const char *name, Error *error) {
    /* Opening a pipe to try it would tell its reader that the output had ended. */
    if (is_direct(name)) {
        return true;
    }
    Output output;
    const bool opened = output_open(&output, name, error);
    output_discard(&output);
    return opened;
}
