#include "daemon/server/pool.h"

#include "daemon/runtime/heap.h"
#include "daemon/server/thread.h"
#include "daemon/server/turns.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* The long lane runs up to this many jobs beyond `workers`, as memory allows. */
enum { EXTRA_JOBS_LEAST = 4, EXTRA_JOBS_MOST = 32 };
#define MEMORY_FOR_EXTRA_JOB (64 * MIB) /* four times what its stack and scratch may come to */

/* A user who runs less than a quarter of that may start a job even in a full lane, until the lane
 * holds four times as many. */
enum { OVERFLOW = 4 };

/* A search that idle workers may join. */
struct shared_task {
    bool (*task)(void *argument, struct workspace *workspace);
    void *argument;
    const struct worker *owner;
    size_t helper_count;
    bool is_open;
    struct shared_task *next;
};

/* The threads and jobs of one lane. */
struct crew {
    pthread_mutex_t lock;
    pthread_cond_t helper_left;
    enum queue id;
    struct fair_queue jobs;
    size_t most_jobs;
    LIST_HEAD(workers, worker) all, idle; /* the last to fall idle is first */
    size_t threads;
    struct shared_task *shared_tasks;
};

struct worker {
    struct helpers helpers; /* first, so that the worker can be found from it */
    struct pool *pool;
    struct crew *crew;
    struct runner runner;
    struct turn turn;
    pthread_t thread;

    /* The crew's lock guards these. */
    LIST_ENTRY(worker) in_all, in_idle;
    pthread_cond_t woken;
    struct job *job; /* the next to run */
    bool is_idle, was_idle_at_sweep, has_worked, is_dismissed;
};

struct pool {
    struct crew quick, slow;
    struct turns turns; /* of the long lane */
    enum kernel kernel;
    struct budget *budget;
    struct scratch_pool *scratch;
    struct stats *stats;
    size_t job_count; /* only the loop's thread touches this */
    _Atomic(struct job *) finished;
    int wake_fd;
};

static struct fair_flow *flow_of(const struct job *job, enum queue id)
{
    return &job->session->holder.flows[id];
}

/* The flow whose job may start now, or NULL. The crew is locked. */
static struct fair_flow *next_flow(const struct crew *crew)
{
    struct fair_flow *flow = fair_queue_next(&crew->jobs);
    const size_t running = crew->jobs.in_service;
    if (!flow || running < crew->most_jobs)
        return flow;
    return flow->user->in_service < crew->most_jobs / OVERFLOW &&
                   running < crew->most_jobs * OVERFLOW
               ? flow
               : NULL;
}

static struct job *take_job(struct crew *crew)
{
    struct fair_flow *flow = next_flow(crew);
    return flow ? (struct job *)fair_queue_pop(&crew->jobs, flow) : NULL;
}

/* The crew is locked. */
static void wake(struct worker *worker)
{
    assert(worker->is_idle);
    LIST_REMOVE(worker, in_idle);
    worker->is_idle = worker->was_idle_at_sweep = false;
    pthread_cond_signal(&worker->woken);
}

static void yield(struct helpers *helpers)
{
    struct worker *worker = (struct worker *)helpers;
    turns_yield(&worker->pool->turns, &worker->turn);
}

static void share(struct helpers *helpers,
                  bool (*task)(void *argument, struct workspace *workspace), void *argument,
                  struct workspace *workspace)
{
    struct worker *worker = (struct worker *)helpers;
    struct pool *pool = worker->pool;
    struct crew *crew = worker->crew;
    pthread_mutex_lock(&crew->lock);
    struct shared_task shared = {task, argument, worker, 0, true, crew->shared_tasks};
    crew->shared_tasks = &shared;
    for (size_t i = 1; i < pool->budget->workers && !LIST_EMPTY(&crew->idle); i++)
        wake(LIST_FIRST(&crew->idle));
    pthread_mutex_unlock(&crew->lock);

    while (task(argument, workspace))
        continue;

    pthread_mutex_lock(&crew->lock);
    struct shared_task **link = &crew->shared_tasks;
    while (*link != &shared)
        link = &(*link)->next;
    *link = shared.next;
    const bool must_wait = shared.helper_count;
    if (must_wait)
        turns_end(&pool->turns, &worker->turn); /* a helper may need it to finish */
    while (shared.helper_count)
        pthread_cond_wait(&crew->helper_left, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
    if (must_wait)
        turns_take(&pool->turns, &worker->turn);
}

/* Does one part of another worker's search, if any has parts left. The crew is locked. */
static bool help(struct worker *worker)
{
    struct crew *crew = worker->crew;
    struct workspace *workspace = &worker->runner.workspace;
    struct shared_task *shared = crew->shared_tasks;
    while (shared && !shared->is_open)
        shared = shared->next;
    if (!shared)
        return false;
    worker->turn.flow = shared->owner->turn.flow;
    worker->turn.cancelled = shared->owner->turn.cancelled;
    workspace->user = shared->owner->runner.workspace.user;
    if (!turns_try(&worker->pool->turns, &worker->turn))
        return false;
    shared->helper_count++;
    worker->has_worked = true;
    pthread_mutex_unlock(&crew->lock);
    bool has_more = shared->task(shared->argument, workspace);
    workspace->halt = HALT_NONE;
    workspace_return_scratch(workspace);
    turns_end(&worker->pool->turns, &worker->turn);
    pthread_mutex_lock(&crew->lock);
    shared->is_open &= has_more;
    shared->helper_count--;
    pthread_cond_broadcast(&crew->helper_left);
    return true;
}

/* Returns NULL if the worker is dismissed. The crew is locked. */
static struct job *wait_for_job(struct worker *worker)
{
    struct crew *crew = worker->crew;
    while (!worker->job && !worker->is_dismissed && !(worker->job = take_job(crew))) {
        if (help(worker))
            continue;
        LIST_INSERT_HEAD(&crew->idle, worker, in_idle);
        for (worker->is_idle = true; worker->is_idle;)
            pthread_cond_wait(&worker->woken, &crew->lock);
    }
    struct job *job = worker->job;
    worker->job = NULL;
    return job;
}

static void run(struct worker *worker, struct job *job)
{
    struct turns *turns = &worker->pool->turns;
    const bool takes_turns = job->lane == LANE_LONG;
    worker->turn.flow = flow_of(job, QUEUE_TURN);
    worker->turn.cancelled = job->cancelled;
    worker->runner.workspace.user = job->session->holder.account;
    if (takes_turns)
        turns_take(turns, &worker->turn);
    job_run(job, &worker->runner);
    if (takes_turns)
        turns_end(turns, &worker->turn);
}

/* From here on the job, and its connection, may be freed. */
static void hand_back(struct pool *pool, struct job *job)
{
    struct job *earlier = atomic_load(&pool->finished);
    do
        job->queued = earlier;
    while (!atomic_compare_exchange_weak(&pool->finished, &earlier, job));
    if (!earlier)
        eventfd_write(pool->wake_fd, 1);
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    struct crew *crew = worker->crew;
    pthread_mutex_lock(&crew->lock);
    for (struct job *job; (job = wait_for_job(worker));) {
        worker->has_worked = true;
        pthread_mutex_unlock(&crew->lock);
        run(worker, job);
        pthread_mutex_lock(&crew->lock);
        fair_queue_finish(&crew->jobs, flow_of(job, crew->id));
        worker->job = take_job(crew);
        pthread_mutex_unlock(&crew->lock);
        hand_back(worker->pool, job);
        pthread_mutex_lock(&crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
    if (worker->has_worked)
        heap_trim_own();
    return NULL;
}

static void free_worker(struct worker *worker)
{
    workspace_free(&worker->runner.workspace);
    pthread_cond_destroy(&worker->woken);
    pthread_cond_destroy(&worker->turn.is_due);
    free(worker);
}

/* Returns NULL, and sets errno, on failure. The crew is locked. */
static struct worker *add_worker(struct pool *pool, struct crew *crew, struct counters *counters)
{
    struct worker *worker = allocate_aligned(sizeof *worker);
    *worker = (struct worker){.helpers = {share, yield},
                              .pool = pool,
                              .crew = crew,
                              .runner = {.stats = pool->stats,
                                         .counters = counters,
                                         .user_count = &crew->jobs.user_count}};
    pthread_cond_init(&worker->woken, NULL);
    pthread_cond_init(&worker->turn.is_due, NULL);
    workspace_init(&worker->runner.workspace, pool->kernel, pool->scratch);
    worker->runner.workspace.helpers = crew == &pool->quick ? NULL : &worker->helpers;
    int failure = thread_start(&worker->thread, work, worker);
    if (failure) {
        free_worker(worker);
        errno = failure;
        return NULL;
    }
    LIST_INSERT_HEAD(&crew->all, worker, in_all);
    crew->threads++;
    pool->budget->threads++;
    return worker;
}

/* Moves a worker that has no job to a list for join_workers. The crew is locked. */
static void dismiss(struct worker *worker, struct workers *dismissed)
{
    worker->is_dismissed = true;
    if (worker->is_idle)
        wake(worker);
    worker->crew->threads--;
    LIST_REMOVE(worker, in_all);
    LIST_INSERT_HEAD(dismissed, worker, in_all);
}

static void join_workers(struct pool *pool, const struct workers *dismissed)
{
    for (struct worker *next = LIST_FIRST(dismissed); next;) {
        struct worker *worker = next;
        next = LIST_NEXT(worker, in_all);
        pthread_join(worker->thread, NULL);
        free_worker(worker);
        pool->budget->threads--;
    }
}

static void crew_init(struct crew *crew, enum queue id, size_t most_jobs)
{
    *crew = (struct crew){.id = id, .most_jobs = most_jobs};
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->helper_left, NULL);
}

/* Each quick thread has counters of its own, and the long lane shares one set. */
static struct counters *next_counters(const struct pool *pool, const struct crew *crew)
{
    return &pool->stats->threads[crew == &pool->quick ? 2 + crew->threads : 1];
}

static bool crew_start(struct pool *pool, struct crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    while (crew->threads < pool->budget->workers &&
           add_worker(pool, crew, next_counters(pool, crew)))
        continue;
    const bool ok = crew->threads == pool->budget->workers;
    pthread_mutex_unlock(&crew->lock);
    return ok;
}

static void crew_stop(struct pool *pool, struct crew *crew)
{
    struct workers dismissed = {0};
    pthread_mutex_lock(&crew->lock);
    while (!LIST_EMPTY(&crew->all))
        dismiss(LIST_FIRST(&crew->all), &dismissed);
    pthread_mutex_unlock(&crew->lock);
    join_workers(pool, &dismissed);
}

struct pool *pool_start(const struct config *config, struct scratch_pool *scratch,
                        struct stats *stats, struct error *error)
{
    const size_t workers = scratch->budget->workers;
    const size_t extra = size_min(config->capacity.memory / MEMORY_FOR_EXTRA_JOB, EXTRA_JOBS_MOST);
    struct pool *pool = allocate(1, sizeof *pool);
    *pool = (struct pool){.kernel = config->kernel,
                          .budget = scratch->budget,
                          .scratch = scratch,
                          .stats = stats,
                          .wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
    stats->threads[1].is_shared = true;
    turns_init(&pool->turns, workers);
    crew_init(&pool->quick, QUEUE_QUICK_THREAD, workers);
    crew_init(&pool->slow, QUEUE_LONG_THREAD, workers + size_max(extra, EXTRA_JOBS_LEAST));
    if (pool->wake_fd >= 0 && crew_start(pool, &pool->quick) && crew_start(pool, &pool->slow))
        return pool;
    error_format(error, ERROR_BUSY, "cannot start %zu workers: %s", workers, strerror(errno));
    pool_stop(pool);
    return NULL;
}

void pool_stop(struct pool *pool)
{
    crew_stop(pool, &pool->quick);
    crew_stop(pool, &pool->slow);
    if (pool->wake_fd >= 0)
        close(pool->wake_fd);
    free(pool);
}

void pool_submit(struct pool *pool, struct job *job)
{
    struct crew *crew = job->lane == LANE_QUICK ? &pool->quick : &pool->slow;
    assert(job->lane == LANE_QUICK || job->lane == LANE_LONG);
    pool->job_count++;
    pthread_mutex_lock(&crew->lock);
    fair_queue_push(&crew->jobs, flow_of(job, crew->id), &job->item);
    if (next_flow(crew)) {
        struct worker *worker = LIST_FIRST(&crew->idle);
        /* If no further thread can be started, the job just waits for one of the others. */
        if (worker)
            wake(worker);
        else if (crew == &pool->slow && crew->threads < crew->most_jobs * OVERFLOW)
            worker = add_worker(pool, crew, next_counters(pool, crew));
        if (worker)
            worker->job = take_job(crew);
    }
    pthread_mutex_unlock(&crew->lock);
}

struct job *pool_recall(struct pool *pool, struct holder *holder)
{
    struct crew *crews[] = {&pool->quick, &pool->slow};
    struct job *recalled = NULL;
    for (size_t i = 0; i < COUNT_OF(crews); i++) {
        struct fair_flow *flow = &holder->flows[crews[i]->id];
        pthread_mutex_lock(&crews[i]->lock);
        for (struct job *job; (job = (struct job *)fair_queue_pop(&crews[i]->jobs, flow));) {
            fair_queue_finish(&crews[i]->jobs, flow);
            job->queued = recalled;
            recalled = job;
            pool->job_count--;
        }
        pthread_mutex_unlock(&crews[i]->lock);
    }
    turns_hasten(&pool->turns, &holder->flows[QUEUE_TURN]);
    return recalled;
}

size_t pool_count_jobs(const struct pool *pool)
{
    return pool->job_count;
}

int pool_descriptor(const struct pool *pool)
{
    return pool->wake_fd;
}

struct job *pool_collect(struct pool *pool)
{
    eventfd_t count = 0;
    eventfd_read(pool->wake_fd, &count);
    struct job *finished = atomic_exchange(&pool->finished, NULL);
    for (const struct job *job = finished; job; job = job->queued)
        pool->job_count--;
    return finished;
}

/* A worker that has been idle since the last sweep, and that is extra or has worked, or NULL. */
static struct worker *find_stale(const struct pool *pool, const struct crew *crew)
{
    struct worker *worker = NULL;
    LIST_FOREACH (worker, &crew->idle, in_idle)
        if (worker->was_idle_at_sweep &&
            (worker->has_worked || crew->threads > pool->budget->workers))
            break;
    return worker;
}

/* Returns false if there is none to end. The lock is held for one at a time, for the loop's sake.
 */
static bool retire_one(struct pool *pool, struct crew *crew, struct workers *dismissed)
{
    pthread_mutex_lock(&crew->lock);
    struct worker *worker = find_stale(pool, crew);
    const bool retires = worker && (crew->threads > pool->budget->workers ||
                                    add_worker(pool, crew, worker->runner.counters));
    if (retires) {
        if (LIST_EMPTY(dismissed))
            heap_begin_trim();
        dismiss(worker, dismissed);
    }
    pthread_mutex_unlock(&crew->lock);
    return retires;
}

void pool_sweep(struct pool *pool)
{
    struct crew *crews[] = {&pool->quick, &pool->slow};
    struct workers dismissed = {0};
    for (size_t i = 0; i < COUNT_OF(crews); i++) {
        while (retire_one(pool, crews[i], &dismissed))
            continue;
        struct worker *worker = NULL;
        pthread_mutex_lock(&crews[i]->lock);
        LIST_FOREACH (worker, &crews[i]->idle, in_idle)
            worker->was_idle_at_sweep = true;
        pthread_mutex_unlock(&crews[i]->lock);
    }
    if (!LIST_EMPTY(&dismissed)) {
        join_workers(pool, &dismissed);
        heap_end_trim();
    }
}
