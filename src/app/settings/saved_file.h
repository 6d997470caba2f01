/* What the files that are kept between runs share: how they are read, and safely replaced. */
#pragma once

#include "core/arena.h"
#include "core/output.h"

enum { SAVED_FILE_LIMIT_MIB = 1 };

/* Decoded. A file that is not there reads as empty, and one that is no text as NULL. */
const char *saved_file_read(Arena *arena, const char *path, Error *error);
/* Closes `output` once it is on the disk. If the old file is `damaged`, that is first set aside
 * under another name. `what` is for the message, such as "settings". */
bool saved_file_replace(Output *output, bool damaged, const char *what, Error *error);
