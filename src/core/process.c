#include "core/process.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "core/file.h"

#ifdef _WIN32

#include <windows.h>

enum { LINE_BYTES = 2 * PATH_CAPACITY, PIPE_BYTES = 1 << 20 };

bool process_start(Process *process, const char *const *arguments) {
    char line[LINE_BYTES];
    int used = 0;
    for (; *arguments != NULL && used < LINE_BYTES; arguments++) {
        used += snprintf(line + used, (size_t)(LINE_BYTES - used), "\"%s\" ", *arguments);
    }
    int ends[2];
    errno = E2BIG;
    if (used >= LINE_BYTES || _pipe(ends, PIPE_BYTES, _O_BINARY | _O_NOINHERIT) != 0) {
        return false;
    }
    STARTUPINFOA streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = GetStdHandle(STD_ERROR_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    const intptr_t input = _get_osfhandle(ends[0]);
    streams.hStdInput = (HANDLE)input; /* NOLINT(performance-no-int-to-ptr) */
    SetHandleInformation(streams.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    PROCESS_INFORMATION child;
    const bool started = CreateProcessA(NULL, line, NULL, NULL, TRUE, CREATE_NEW_PROCESS_GROUP,
                                        NULL, NULL, &streams, &child) != 0;
    const int cause = GetLastError() == ERROR_FILE_NOT_FOUND ? ENOENT : ENOEXEC;
    close(ends[0]);
    if (!started) {
        close(ends[1]);
        errno = cause;
        return false;
    }
    CloseHandle(child.hThread);
    *process = (Process){.input = fdopen(ends[1], "wb"), .id = (intptr_t)child.hProcess};
    return true;
}

static bool succeeds(intptr_t id) {
    HANDLE child = (HANDLE)id; /* NOLINT(performance-no-int-to-ptr) */
    DWORD status = 1;
    WaitForSingleObject(child, INFINITE);
    GetExitCodeProcess(child, &status);
    CloseHandle(child);
    return status == 0;
}

#else

#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

bool process_start(Process *process, const char *const *arguments) {
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, STDERR_FILENO, STDOUT_FILENO);
    posix_spawnattr_t own_group;
    posix_spawnattr_init(&own_group);
    posix_spawnattr_setflags(&own_group, POSIX_SPAWN_SETPGROUP);
    char *const *words = NULL; /* posix_spawn changes none of them */
    memcpy(&words, &arguments, sizeof words);
    pid_t child = 0;
    const int cause = posix_spawnp(&child, *arguments, &streams, &own_group, words, environ);
    posix_spawnattr_destroy(&own_group);
    posix_spawn_file_actions_destroy(&streams);
    close(ends[0]);
    if (cause != 0) {
        close(ends[1]);
        errno = cause;
        return false;
    }
    *process = (Process){.input = fdopen(ends[1], "wb"), .id = child};
    return true;
}

static bool succeeds(intptr_t id) {
    int status = 0;
    return waitpid((pid_t)id, &status, 0) > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

#endif

bool process_finish(Process *process) {
    const bool written = !ferror(process->input);
    const bool closed = fclose(process->input) == 0;
    return succeeds(process->id) && written && closed;
}
