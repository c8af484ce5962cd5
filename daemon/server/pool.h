/* The worker threads. Quick jobs and long jobs have a lane each, so that a short request never
 * waits behind a long one, however few the workers. In each lane `workers` threads work at once;
 * the long lane starts more as jobs come, and they take turns. */
#pragma once

#include "daemon/server/job.h"

size_t pool_most_threads(size_t workers);

/* As many threads work at once as the scratch pool's budget says. They use the stats' counters from
 * the second on. Returns NULL on failure. */
struct pool *pool_start(enum kernel kernel, struct scratch_pool *scratch, struct stats *stats,
                        struct error *error);

/* Waits for the jobs that were submitted. They must have been collected for nothing to leak. */
void pool_stop(struct pool *pool);

/* Takes a job of LANE_QUICK or LANE_LONG. */
void pool_submit(struct pool *pool, struct job *job);

/* How many jobs have been submitted and not collected. */
size_t pool_count_jobs(const struct pool *pool);

/* Becomes readable when there are finished jobs. */
int pool_descriptor(const struct pool *pool);

/* Returns the finished jobs, linked by `queued`. */
struct job *pool_collect(struct pool *pool);
