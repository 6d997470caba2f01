#include "core/system.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The one mutable global: a signal handler has no other way to speak. */
static atomic_bool interrupted;

bool system_interrupted(void) {
    return atomic_load(&interrupted);
}

#ifdef _WIN32

#include <io.h>

#include "core/wide.h"

#include <shellapi.h>

#define NULL_DEVICE "NUL"

static BOOL WINAPI on_console_event(DWORD event) {
    const bool again = atomic_exchange(&interrupted, true);
    if (event == CTRL_CLOSE_EVENT) {
        Sleep(INFINITE); /* Windows ends the process when this returns, or after five seconds */
    }
    return !again; /* a second Ctrl-C ends it at once */
}

Arguments system_start(Arena *arena, int argc, char **argv) {
    (void)argv; /* it is in the system's code page, which cannot hold every name */
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCtrlHandler(on_console_event, TRUE);

    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &argc);
    const int count = wide != NULL ? int_max(argc - 1, 0) : 0;
    const char **items = ARENA_ARRAY(arena, const char *, count);
    for (int i = 0; i < count; i++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[i + 1], -1, NULL, 0, NULL, NULL);
        char *item = ARENA_ARRAY(arena, char, size + 1);
        WideCharToMultiByte(CP_UTF8, 0, wide[i + 1], -1, item, size, NULL, NULL);
        items[i] = item;
    }
    LocalFree(wide);
    return (Arguments){items, count};
}

bool system_variable(Path *value, const char *name) {
    Wide wide;
    const wchar_t *found = wide_from_utf8(&wide, name) ? _wgetenv(wide.text) : NULL;
    return found != NULL && *found != L'\0' && wide_to_utf8(value, found);
}

bool system_config_folder(Path *path) {
    return system_variable(path, "APPDATA");
}

bool system_has_terminal(void) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

unsigned system_process_id(void) {
    return (unsigned)GetCurrentProcessId();
}

#else

#include <signal.h>
#include <unistd.h>

#define NULL_DEVICE "/dev/null"

static void on_signal(int number) {
    atomic_store(&interrupted, true);
    if (number == SIGINT) {
        signal(SIGINT, SIG_DFL); /* a second Ctrl-C ends it at once */
    }
}

Arguments system_start(Arena *arena, int argc, char **argv) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* A hang-up that nohup has us ignore stays ignored. */
    struct sigaction before;
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &action, NULL);
    }
    /* A dead runtime's socket, a closed pipe and a file past its quota then give errors, which can
     * be reported, rather than end the program with its outputs unwritten. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    const int count = int_max(argc - 1, 0);
    const char **items = ARENA_ARRAY(arena, const char *, count);
    for (int i = 0; i < count; i++) {
        items[i] = argv[i + 1];
    }
    return (Arguments){items, count};
}

bool system_variable(Path *value, const char *name) {
    const char *found = getenv(name);
    return found != NULL && *found != '\0' && path_format(value, "%s", found);
}

bool system_config_folder(Path *path) {
    Path home;
    return system_variable(path, "XDG_CONFIG_HOME") ||
           (system_variable(&home, "HOME") && path_format(path, "%s/.config", home.text));
}

bool system_has_terminal(void) {
    return isatty(STDERR_FILENO) == 1;
}

unsigned system_process_id(void) {
    return (unsigned)getpid();
}

#endif

int system_mute_errors(void) {
    FILE *nowhere = file_open(NULL_DEVICE, "w");
    if (nowhere == NULL) {
        return -1;
    }
    fflush(stderr);
    const int saved = dup(fileno(stderr));
    if (saved >= 0) {
        dup2(fileno(nowhere), fileno(stderr));
    }
    fclose(nowhere);
    return saved;
}

void system_restore_errors(int saved) {
    if (saved >= 0) {
        fflush(stderr);
        dup2(saved, fileno(stderr));
        close(saved);
    }
}
