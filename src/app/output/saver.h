/* Writes a file on a thread, since that can take many frames. One at a time. Start from zero. */
#pragma once

#include "core/arena.h"
#include "core/error.h"
#include "core/thread.h"

/* Leaves a line for the user in `outcome`, whether or not it succeeds. */
typedef bool (*SaveWork)(const void *job, Error *outcome);

typedef struct Saver {
    Arena arena; /* for the next job: a copy of what is to be saved */
    Thread *thread;
    SaveWork work;
    const void *job;
    /* Of the last job; the thread's, until saver_finish has returned true. */
    Error outcome;
    bool saved;
} Saver;

/* Only after saver_finish has seen the end of any earlier job. */
void saver_start(Saver *saver, SaveWork work, const void *job);
/* True once for each job, when it is over: it has then logged the outcome and freed the arena. */
bool saver_finish(Saver *saver, bool wait);
