/* Lets running copies of the program take turns at the files in one folder. */
#pragma once

#include "core/base.h"

typedef struct FolderLock {
    bool held;
    intptr_t handle;
} FolderLock;

/* Gives up after two seconds, so that a copy that hangs cannot stop another from saving. The
 * system frees the lock of one that dies. */
FolderLock folder_lock(const char *folder);
void folder_unlock(FolderLock lock);
