#include "app/settings/saved_file.h"

#include "core/log.h"
#include "core/text_file.h"

enum { MAX_COPIES = 1000 };

const char *saved_file_read(Arena *arena, const char *path, Error *error) {
    const FileKind kind = file_kind(path);
    const bool absent = kind == FILE_NONE || kind == FILE_SPECIAL;
    return absent ? "" : text_file_read(arena, path, SAVED_FILE_LIMIT_MIB, error);
}

static bool set_aside(const char *path, const char *what, Error *error) {
    Path copy;
    for (int i = 1; i <= MAX_COPIES && path_format(&copy, "%s.damaged-%d", path, i); i++) {
        if (file_kind(copy.text) == FILE_NONE) {
            if (!file_replace(path, copy.text)) {
                return output_fault(copy.text, error);
            }
            log_line("the damaged %s file is kept as %s", what, copy.text);
            return true;
        }
    }
    return error_set(error, "%s is damaged, and there is no name left to keep it under", path);
}

bool saved_file_replace(Output *output, bool damaged, const char *what, Error *error) {
    const bool good = (file_sync(output->file) || output_fault(output->name, error)) &&
                      (!damaged || set_aside(output->target.text, what, error)) &&
                      output_close(output, error);
    output_discard(output);
    return good;
}
