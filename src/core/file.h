/* Files and folders. Paths are UTF-8 on every system. A call that fails leaves the cause in errno.
 */
#pragma once

#include <stdio.h>

#include "core/base.h"

enum { PATH_CAPACITY = 4096 }; /* bytes, with the NUL */

typedef struct Path {
    char text[PATH_CAPACITY];
} Path;

/* FILE_SPECIAL is a device or a pipe. */
typedef enum FileKind { FILE_NONE, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

/* False if it does not fit. */
bool path_format(Path *path, const char *format, ...) PRINTF_LIKE(2);
/* The full path of the file that `name` leads to, through any links. The file need not exist, but
 * its folder must. */
bool path_resolve(Path *path, const char *name);

FileKind file_kind(const char *path);
/* As fopen. */
FILE *file_open(const char *path, const char *mode);
/* Returns once all that was written is on the disk. */
bool file_sync(FILE *file);
/* Renames `from` over `to` in one step. */
bool file_replace(const char *from, const char *to);
bool file_remove(const char *path);
/* Makes the folder and any missing above it. One that exists is no fault. */
bool folder_create(const char *path);
