/* The worker threads. Quick jobs and long jobs have a lane each, so that a short request never
 * waits behind a long one, however few the workers. In each lane `workers` threads work at once;
 * the long lane starts more as jobs come, and they take turns. Both serve users in rotation.
 *
 * Only the loop's thread calls these, apart from pool_sweep. */
#pragma once

#include "daemon/server/job.h"

/* How many counters the pool uses in the stats, from the second on. */
static inline size_t pool_count_counters(size_t workers)
{
    return workers + 1;
}

/* As many threads work at once as the scratch pool's budget says. Returns NULL on failure. */
struct pool *pool_start(const struct config *config, struct scratch_pool *scratch,
                        struct stats *stats, struct error *error);

/* Every job must have been collected. */
void pool_stop(struct pool *pool);

/* Takes a job of LANE_QUICK or LANE_LONG. */
void pool_submit(struct pool *pool, struct job *job);

/* For a connection that has been cancelled: lets its running jobs end without waiting for a turn,
 * and returns those that have not started, linked by `queued`. */
struct job *pool_recall(struct pool *pool, struct holder *holder);

/* How many jobs have been submitted, and neither collected nor recalled. */
size_t pool_count_jobs(const struct pool *pool);

/* Becomes readable when there are finished jobs. */
int pool_descriptor(const struct pool *pool);

/* Returns the finished jobs, linked by `queued`. */
struct job *pool_collect(struct pool *pool);

/* Ends the threads that have been idle since the sweep before this one, and so frees their stacks
 * and heaps. Fresh ones take their place, up to `workers` in each lane. */
void pool_sweep(struct pool *pool);
