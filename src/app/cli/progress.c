#include "app/cli/progress.h"

#include "core/clock.h"
#include "core/system.h"
#include "frame/input.h"

/* Work that is over sooner shows nothing. */
#define FIRST_SECONDS 0.5
#define EVERY_SECONDS 0.2

Progress progress_start(const char *label) {
    const double first = clock_seconds() + FIRST_SECONDS;
    return (Progress){.label = label, .wanted = system_has_terminal(), .first_time = first};
}

/* A line that was wiped comes back at once. */
static bool is_due(Progress *progress) {
    if (!progress->wanted ||
        clock_seconds() < (progress->width > 0 ? progress->next_time : progress->first_time)) {
        return false;
    }
    progress->next_time = clock_seconds() + EVERY_SECONDS;
    return true;
}

/* The cursor is left at the start, so that any message is written over the line. */
static void show(Progress *progress, double share, int done, int total, const char *unit) {
    static const char bar[] = "##############################";
    const int length = COUNT(bar) - 1;
    if (is_due(progress)) {
        progress->width =
            fprintf(stderr, "%s: [%-*.*s] %3d%% (%d of %d %s)\r", progress->label, length,
                    (int)(length * share), bar, (int)(100 * share), done, total, unit);
    }
}

void progress_update(Progress *progress, int64_t steps, int64_t total) {
    if (total > 0) {
        show(progress, (double)steps / (double)total, (int)(steps / STEPS_PER_SECOND),
             (int)((total + STEPS_PER_SECOND - 1) / STEPS_PER_SECOND), "s");
    }
}

void progress_bar(Progress *progress, double done, int total) {
    show(progress, done / total, (int)done, total, "runs");
}

void progress_end(Progress *progress) {
    if (progress->width > 0) {
        fprintf(stderr, "%*s\r", progress->width, "");
        progress->width = 0;
    }
}
