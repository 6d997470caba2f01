/* Windows takes and gives text as UTF-16. For core's own use. */
#pragma once

#ifdef _WIN32

#include <errno.h>
#include <windows.h>

#include "core/file.h"

typedef struct Wide {
    wchar_t text[PATH_CAPACITY];
} Wide;

static inline bool wide_from_utf8(Wide *wide, const char *text) {
    if (MultiByteToWideChar(CP_UTF8, 0, text, -1, wide->text, PATH_CAPACITY) == 0) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

static inline bool wide_to_utf8(Path *path, const wchar_t *text) {
    if (WideCharToMultiByte(CP_UTF8, 0, text, -1, path->text, PATH_CAPACITY, NULL, NULL) == 0) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

#endif
