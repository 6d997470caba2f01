#include "app/output/saver.h"

#include <assert.h>

#include "core/log.h"

static void run_job(void *user) {
    Saver *saver = user;
    saver->saved = saver->work(saver->job, &saver->outcome);
}

void saver_start(Saver *saver, SaveWork work, const void *job) {
    assert(saver->thread == NULL);
    saver->work = work;
    saver->job = job;
    saver->thread = thread_start(run_job, saver);
}

bool saver_finish(Saver *saver, bool wait) {
    if (saver->thread == NULL || !(wait || thread_is_done(saver->thread))) {
        return false;
    }
    thread_join(saver->thread);
    saver->thread = NULL;
    arena_free(&saver->arena);
    log_line("%s", saver->outcome.message);
    return true;
}
