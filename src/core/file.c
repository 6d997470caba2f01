#include "core/file.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32

#include <direct.h>
#include <io.h>

#include "core/wide.h"

#define SEPARATORS "/\\"

bool path_resolve(Path *path, const char *name) {
    Wide given;
    Wide full;
    return wide_from_utf8(&given, name) &&
           _wfullpath(full.text, given.text, PATH_CAPACITY) != NULL &&
           wide_to_utf8(path, full.text);
}

FileKind file_kind(const char *path) {
    Wide given;
    Wide full;
    if (!wide_from_utf8(&given, path) || _wfullpath(full.text, given.text, PATH_CAPACITY) == NULL) {
        return FILE_NONE;
    }
    /* NUL, CON and named pipes all resolve to this prefix. */
    if (wcsncmp(full.text, L"\\\\.\\", 4) == 0) {
        return FILE_SPECIAL;
    }
    const DWORD attributes = GetFileAttributesW(full.text);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        errno = ENOENT;
        return FILE_NONE;
    }
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FILE_FOLDER : FILE_REGULAR;
}

FILE *file_open(const char *path, const char *mode) {
    Wide wide_path;
    Wide wide_mode;
    return wide_from_utf8(&wide_path, path) && wide_from_utf8(&wide_mode, mode)
               ? _wfopen(wide_path.text, wide_mode.text)
               : NULL;
}

bool file_sync(FILE *file) {
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool file_replace(const char *from, const char *to) {
    Wide wide_from;
    Wide wide_to;
    if (!wide_from_utf8(&wide_from, from) || !wide_from_utf8(&wide_to, to)) {
        return false;
    }
    if (!MoveFileExW(wide_from.text, wide_to.text, MOVEFILE_REPLACE_EXISTING)) {
        errno = GetLastError() == ERROR_FILE_NOT_FOUND ? ENOENT : EACCES;
        return false;
    }
    return true;
}

bool file_remove(const char *path) {
    Wide wide;
    return wide_from_utf8(&wide, path) && _wremove(wide.text) == 0;
}

static bool make_one_folder(const char *path) {
    Wide wide;
    return wide_from_utf8(&wide, path) && _wmkdir(wide.text) == 0;
}

#else

#include <unistd.h>

#define SEPARATORS "/"

static bool resolve_existing(Path *path, const char *name) {
    char *full = realpath(name, NULL);
    const bool found = full != NULL && path_format(path, "%s", full);
    free(full);
    return found;
}

bool path_resolve(Path *path, const char *name) {
    if (resolve_existing(path, name)) {
        return true;
    }
    const char *slash = strrchr(name, '/');
    const char *leaf = slash != NULL ? slash + 1 : name;
    Path given;
    Path folder;
    return errno == ENOENT && *leaf != '\0' &&
           path_format(&given, "%.*s.", (int)(leaf - name), name) &&
           resolve_existing(&folder, given.text) && path_format(path, "%s/%s", folder.text, leaf);
}

FileKind file_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return FILE_NONE;
    }
    if (S_ISDIR(status.st_mode)) {
        return FILE_FOLDER;
    }
    return S_ISREG(status.st_mode) ? FILE_REGULAR : FILE_SPECIAL;
}

FILE *file_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool file_sync(FILE *file) {
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool file_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool file_remove(const char *path) {
    return unlink(path) == 0;
}

static bool make_one_folder(const char *path) {
    return mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) == 0;
}

#endif

bool path_format(Path *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    if (length < 0 || length >= PATH_CAPACITY) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

bool folder_create(const char *path) {
    Path above;
    if (!path_format(&above, "%s", path)) {
        return false;
    }
    /* Most of these exist already. A real fault shows again in the last call. */
    for (char *at = strpbrk(above.text, SEPARATORS); at != NULL; at = strpbrk(at + 1, SEPARATORS)) {
        *at = '\0';
        make_one_folder(above.text);
        *at = '/';
    }
    return file_kind(path) == FILE_FOLDER || make_one_folder(path);
}
