#include "core/clock.h"

#ifdef _WIN32

#include <windows.h>

double clock_seconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

double clock_thread_seconds(void) {
    return clock_seconds();
}

void clock_sleep(double seconds) {
    if (seconds > 0.0) {
        Sleep((DWORD)(seconds * 1000.0) + 1);
    }
}

#else

#include <time.h>

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double clock_seconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double clock_thread_seconds(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void clock_sleep(double seconds) {
    if (seconds > 0.0) {
        const time_t whole = (time_t)seconds;
        const struct timespec span = {whole, (long)((seconds - (double)whole) * 1e9)};
        nanosleep(&span, NULL);
    }
}

#endif
