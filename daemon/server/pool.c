#include "daemon/server/pool.h"

#include "daemon/server/fair_semaphore.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define TURN (20 * MILLISECOND)

enum { WAITING_THREADS = 32 };

/* A search that idle workers may join. */
struct shared_task {
    bool (*task)(void *argument, struct workspace *workspace);
    void *argument;
    size_t helper_count;
    bool is_open;
    struct shared_task *next;
};

struct queue {
    pthread_mutex_t lock;
    pthread_cond_t has_work, helper_left;
    struct job *first, *last;
    atomic_size_t jobs; /* submitted and not finished */
    struct shared_task *shared_tasks;
    bool is_stopping;
    struct fair_semaphore turns;
    size_t threads; /* only the loop's thread touches this */
};

struct worker {
    struct helpers helpers; /* first, so that the worker can be found from it */
    struct pool *pool;
    struct queue *queue;
    struct runner runner;
    uint64_t turn_began;
    pthread_t thread;
};

struct pool {
    struct queue quick, slow;
    struct worker **workers;
    size_t worker_count;
    enum kernel kernel;
    struct scratch_pool *scratch;
    struct stats *stats;
    size_t job_count; /* only the loop's thread touches this */
    _Atomic(struct job *) finished;
    int wake_fd;
};

size_t pool_most_threads(size_t workers)
{
    return 2 * workers + WAITING_THREADS;
}

static void take_turn(struct worker *worker)
{
    fair_semaphore_acquire(&worker->queue->turns);
    worker->turn_began = clock_now();
}

static void yield(struct helpers *helpers)
{
    struct worker *worker = (struct worker *)helpers;
    if (fair_semaphore_has_waiters(&worker->queue->turns) &&
        clock_now() - worker->turn_began > TURN) {
        fair_semaphore_release(&worker->queue->turns);
        take_turn(worker);
    }
}

static void share(struct helpers *helpers,
                  bool (*task)(void *argument, struct workspace *workspace), void *argument,
                  struct workspace *workspace)
{
    struct worker *worker = (struct worker *)helpers;
    struct queue *queue = worker->queue;
    pthread_mutex_lock(&queue->lock);
    struct shared_task shared = {task, argument, 0, true, queue->shared_tasks};
    queue->shared_tasks = &shared;
    pthread_cond_broadcast(&queue->has_work);
    pthread_mutex_unlock(&queue->lock);

    while (task(argument, workspace))
        continue;

    fair_semaphore_release(&queue->turns); /* a helper may need it to finish */
    pthread_mutex_lock(&queue->lock);
    struct shared_task **link = &queue->shared_tasks;
    while (*link != &shared)
        link = &(*link)->next;
    *link = shared.next;
    while (shared.helper_count)
        pthread_cond_wait(&queue->helper_left, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
    take_turn(worker);
}

/* Does one part of another worker's search, if any has parts left. The lane is locked. */
static bool help(struct worker *worker)
{
    struct queue *queue = worker->queue;
    struct shared_task *shared = queue->shared_tasks;
    while (shared && !shared->is_open)
        shared = shared->next;
    if (!shared || !fair_semaphore_try(&queue->turns))
        return false;
    worker->turn_began = clock_now();
    shared->helper_count++;
    pthread_mutex_unlock(&queue->lock);
    bool has_more = shared->task(shared->argument, &worker->runner.workspace);
    workspace_return_scratch(&worker->runner.workspace);
    fair_semaphore_release(&queue->turns);
    pthread_mutex_lock(&queue->lock);
    shared->is_open &= has_more;
    shared->helper_count--;
    pthread_cond_broadcast(&queue->helper_left);
    return true;
}

/* Returns NULL when the pool is stopping. */
static struct job *wait_for_job(struct worker *worker)
{
    struct queue *queue = worker->queue;
    pthread_mutex_lock(&queue->lock);
    while (!queue->first && !queue->is_stopping)
        if (!help(worker))
            pthread_cond_wait(&queue->has_work, &queue->lock);
    struct job *job = queue->first;
    if (job)
        queue->first = job->queued;
    pthread_mutex_unlock(&queue->lock);
    return job;
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    struct pool *pool = worker->pool;
    for (struct job *job; (job = wait_for_job(worker));) {
        take_turn(worker);
        job_run(job, &worker->runner);
        fair_semaphore_release(&worker->queue->turns);
        worker->queue->jobs--;
        struct job *earlier = atomic_load(&pool->finished);
        do
            job->queued = earlier;
        while (!atomic_compare_exchange_weak(&pool->finished, &earlier, job));
        if (!earlier)
            eventfd_write(pool->wake_fd, 1);
    }
    return NULL;
}

static void queue_init(struct queue *queue, size_t workers)
{
    fair_semaphore_init(&queue->turns, workers);
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->has_work, NULL);
    pthread_cond_init(&queue->helper_left, NULL);
}

static int add_worker(struct pool *pool, struct queue *queue)
{
    struct stats *stats = pool->stats;
    struct worker *worker = allocate_aligned(sizeof *worker);
    *worker = (struct worker){
        .helpers = {share, yield},
        .pool = pool,
        .queue = queue,
        .runner = {.stats = stats, .counters = &stats->threads[pool->worker_count + 1]}};
    workspace_init(&worker->runner.workspace, pool->kernel, pool->scratch);
    worker->runner.workspace.helpers = queue == &pool->slow ? &worker->helpers : NULL;
    int failure = pthread_create(&worker->thread, NULL, work, worker);
    if (failure) {
        workspace_free(&worker->runner.workspace);
        free(worker);
    } else {
        pool->workers[pool->worker_count++] = worker;
        queue->threads++;
    }
    return failure;
}

struct pool *pool_start(enum kernel kernel, struct scratch_pool *scratch, struct stats *stats,
                        struct error *error)
{
    struct pool *pool = allocate(1, sizeof *pool);
    const size_t workers = scratch->budget->workers;
    pool->kernel = kernel;
    pool->scratch = scratch;
    pool->stats = stats;
    queue_init(&pool->quick, workers);
    queue_init(&pool->slow, workers);
    pool->workers = allocate(pool_most_threads(workers), sizeof(struct worker *));
    pool->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    int failure = pool->wake_fd < 0 ? errno : 0;
    for (size_t i = 0; !failure && i < 2 * workers; i++)
        failure = add_worker(pool, i < workers ? &pool->quick : &pool->slow);
    if (!failure)
        return pool;
    error_format(error, ERROR_BUSY, "cannot start %zu workers: %s", workers, strerror(failure));
    pool_stop(pool);
    return NULL;
}

void pool_stop(struct pool *pool)
{
    struct queue *queues[] = {&pool->quick, &pool->slow};
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        pthread_mutex_lock(&queues[i]->lock);
        queues[i]->is_stopping = true;
        pthread_cond_broadcast(&queues[i]->has_work);
        pthread_mutex_unlock(&queues[i]->lock);
    }
    for (size_t i = 0; i < pool->worker_count; i++) {
        pthread_join(pool->workers[i]->thread, NULL);
        workspace_free(&pool->workers[i]->runner.workspace);
        free(pool->workers[i]);
    }
    if (pool->wake_fd >= 0)
        close(pool->wake_fd);
    free(pool->workers);
    free(pool);
}

void pool_submit(struct pool *pool, struct job *job)
{
    struct queue *queue = job->lane == LANE_QUICK ? &pool->quick : &pool->slow;
    assert(job->lane == LANE_QUICK || job->lane == LANE_LONG);
    pool->job_count++;
    /* If no further thread can be started, the job just waits for one of the others. */
    if (++queue->jobs > queue->threads && queue == &pool->slow &&
        pool->worker_count < pool_most_threads(pool->scratch->budget->workers))
        add_worker(pool, queue);
    job->queued = NULL;
    pthread_mutex_lock(&queue->lock);
    *(queue->first ? &queue->last->queued : &queue->first) = job;
    queue->last = job;
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_signal(&queue->has_work);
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
