#include "daemon/server/janitor.h"

#include "daemon/runtime/heap.h"
#include "daemon/server/thread.h"

#include <time.h>

/* What is idle from one sweep to the next is given back. */
enum { SWEEP_SECONDS = 1 };

/* Waits until a sweep is due. Returns false if the janitor is to stop. */
static bool wait_for_sweep(struct janitor *janitor, bool has_leftovers)
{
    struct timespec due;
    pthread_mutex_lock(&janitor->lock);
    while (!janitor->is_stopping && !janitor->has_work && !has_leftovers)
        pthread_cond_wait(&janitor->woken, &janitor->lock);
    clock_gettime(CLOCK_MONOTONIC, &due);
    due.tv_sec += SWEEP_SECONDS;
    while (!janitor->is_stopping &&
           pthread_cond_timedwait(&janitor->woken, &janitor->lock, &due) == 0)
        continue;
    const bool goes_on = !janitor->is_stopping;
    pthread_mutex_unlock(&janitor->lock);
    return goes_on;
}

static void *sweep(void *argument)
{
    struct janitor *janitor = argument;
    for (bool was_busy = false; wait_for_sweep(janitor, was_busy);) {
        was_busy = atomic_exchange(&janitor->has_work, false);
        pool_sweep(janitor->pool);
        if (!was_busy)
            heap_trim();
        scratch_pool_sweep(janitor->scratch);
    }
    return NULL;
}

bool janitor_start(struct janitor *janitor, struct pool *pool, struct scratch_pool *scratch,
                   struct error *error)
{
    pthread_condattr_t attributes;
    *janitor = (struct janitor){.pool = pool, .scratch = scratch};
    pthread_mutex_init(&janitor->lock, NULL);
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&janitor->woken, &attributes);
    pthread_condattr_destroy(&attributes);
    int failure = thread_start(&janitor->thread, sweep, janitor);
    if (!failure)
        return true;
    janitor->pool = NULL;
    return FAIL(error, ERROR_BUSY, "cannot start a thread: %s", strerror(failure));
}

void janitor_notify(struct janitor *janitor)
{
    if (janitor->has_work)
        return;
    pthread_mutex_lock(&janitor->lock);
    janitor->has_work = true;
    pthread_cond_signal(&janitor->woken);
    pthread_mutex_unlock(&janitor->lock);
}

void janitor_stop(struct janitor *janitor)
{
    if (!janitor->pool)
        return;
    pthread_mutex_lock(&janitor->lock);
    janitor->is_stopping = true;
    pthread_cond_signal(&janitor->woken);
    pthread_mutex_unlock(&janitor->lock);
    pthread_join(janitor->thread, NULL);
}
