/* A thread that gives idle threads, scratch and heap back to the system, which takes too long for
 * the loop's. It sleeps when there is nothing left to give back. */
#pragma once

#include "daemon/server/pool.h"

struct janitor {
    struct pool *pool; /* NULL unless it is running */
    struct scratch_pool *scratch;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t woken;
    atomic_bool has_work;
    bool is_stopping;
};

bool janitor_start(struct janitor *janitor, struct pool *pool, struct scratch_pool *scratch,
                   struct error *error);

/* Says that the daemon has been at work. This is cheap enough to call for each request. */
void janitor_notify(struct janitor *janitor);

/* Does nothing to a zeroed one. */
void janitor_stop(struct janitor *janitor);
