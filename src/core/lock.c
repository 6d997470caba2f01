#include "core/lock.h"

#include "core/clock.h"
#include "core/file.h"

#define PATIENCE_SECONDS 2.0
#define RETRY_SECONDS 0.005

#ifdef _WIN32

#include <windows.h>

/* Returns false if another has it. Where there can be no lock, that is no reason to wait. */
static bool try_lock(const char *folder, FolderLock *lock) {
    Path path;
    path_format(&path, "%s/lock", folder);
    HANDLE file = CreateFileA(path.text, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS,
                              FILE_FLAG_DELETE_ON_CLOSE, NULL);
    *lock = (FolderLock){file != INVALID_HANDLE_VALUE, (intptr_t)file};
    return lock->held || GetLastError() != ERROR_SHARING_VIOLATION;
}

void folder_unlock(FolderLock lock) {
    if (lock.held) {
        CloseHandle((HANDLE)lock.handle);
    }
}

#else

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* Returns false if another has it. Where there can be no lock, that is no reason to wait. */
static bool try_lock(const char *folder, FolderLock *lock) {
    const int file = open(folder, O_RDONLY | O_CLOEXEC);
    *lock = (FolderLock){file >= 0 && flock(file, LOCK_EX | LOCK_NB) == 0, file};
    const bool busy = !lock->held && errno == EWOULDBLOCK;
    if (!lock->held && file >= 0) {
        close(file);
    }
    return !busy;
}

void folder_unlock(FolderLock lock) {
    if (lock.held) {
        close((int)lock.handle);
    }
}

#endif

FolderLock folder_lock(const char *folder) {
    const double end = clock_seconds() + PATIENCE_SECONDS;
    FolderLock lock;
    while (!try_lock(folder, &lock) && clock_seconds() < end) {
        clock_sleep(RETRY_SECONDS);
    }
    return lock;
}
