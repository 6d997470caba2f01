/* Work on another thread. A Thread ends with exactly one of the two joins, which frees it. */
#pragma once

#include "core/arena.h"

typedef struct Thread Thread;

/* Calls work(user) on a new thread. NULL if the system has none to give: then call it yourself. */
Thread *thread_start(void (*work)(void *user), void *user);
/* Does not wait. Once it is true, all that the work wrote can be read. */
bool thread_is_done(const Thread *thread);
void thread_join(Thread *thread);
/* False if the work is still going after `seconds`. It is then left to run, so whatever it uses
 * must never be freed. */
bool thread_join_within(Thread *thread, double seconds);

typedef struct Mutex Mutex;

/* It holds nothing but its memory, so it needs no destroying. */
Mutex *mutex_create(Arena *arena);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);
