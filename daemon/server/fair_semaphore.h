/* Lets a fixed number of threads work at once, and the others in the order in which they asked.
 * Long requests take turns by this, so that none has to wait for another to end. */
#pragma once

#include "common/base/base.h"

#include <pthread.h>
#include <stdatomic.h>

struct fair_semaphore {
    pthread_mutex_t lock;
    pthread_cond_t one_ended;
    atomic_size_t asked, allowed; /* turns are numbered; those below `allowed` may start */
};

void fair_semaphore_init(struct fair_semaphore *turns, size_t at_once);

/* Waits for a turn. */
void fair_semaphore_acquire(struct fair_semaphore *turns);

/* Takes one only if that needs no wait. */
bool fair_semaphore_try(struct fair_semaphore *turns);

void fair_semaphore_release(struct fair_semaphore *turns);

static inline bool fair_semaphore_has_waiters(const struct fair_semaphore *turns)
{
    return atomic_load(&turns->asked) > atomic_load(&turns->allowed);
}
