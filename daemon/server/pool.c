#include "daemon/server/pool.h"

#include "daemon/server/turns.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define TURN (20 * MILLISECOND)

enum { WAITING_THREADS = 32 };

/* A search that idle workers may join. */
struct invitation {
    bool (*task)(void *argument, struct workspace *workspace);
    void *argument;
    size_t guests;
    bool is_open;
    struct invitation *next;
};

struct lane {
    pthread_mutex_t lock;
    pthread_cond_t has_work, guest_left;
    struct job *first, *last;
    atomic_size_t jobs; /* submitted and not finished */
    struct invitation *invitations;
    bool is_stopping;
    struct turns turns;
    size_t threads; /* only the loop's thread touches this */
};

struct worker {
    struct crew crew; /* first, so that a crew is its worker */
    struct pool *pool;
    struct lane *lane;
    struct runner runner;
    uint64_t turn_began;
    pthread_t thread;
};

struct pool {
    struct lane quick, slow;
    struct worker **workers;
    size_t worker_count;
    const struct kernels *kernels;
    struct stats *stats;
    _Atomic(struct job *) finished;
    int wake_fd;
};

size_t pool_most_threads(size_t workers)
{
    return 2 * workers + WAITING_THREADS;
}

static void take_turn(struct worker *worker)
{
    turns_take(&worker->lane->turns);
    worker->turn_began = clock_now();
}

static void give_way(struct crew *crew)
{
    struct worker *worker = (struct worker *)crew;
    if (turns_are_awaited(&worker->lane->turns) && clock_now() - worker->turn_began > TURN) {
        turns_end(&worker->lane->turns);
        take_turn(worker);
    }
}

static void share(struct crew *crew, bool (*task)(void *argument, struct workspace *workspace),
                  void *argument, struct workspace *workspace)
{
    struct worker *worker = (struct worker *)crew;
    struct lane *lane = worker->lane;
    pthread_mutex_lock(&lane->lock);
    struct invitation invitation = {task, argument, 0, true, lane->invitations};
    lane->invitations = &invitation;
    pthread_cond_broadcast(&lane->has_work);
    pthread_mutex_unlock(&lane->lock);

    while (task(argument, workspace))
        continue;

    turns_end(&lane->turns); /* a guest may need it to finish */
    pthread_mutex_lock(&lane->lock);
    struct invitation **link = &lane->invitations;
    while (*link != &invitation)
        link = &(*link)->next;
    *link = invitation.next;
    while (invitation.guests)
        pthread_cond_wait(&lane->guest_left, &lane->lock);
    pthread_mutex_unlock(&lane->lock);
    take_turn(worker);
}

/* Does one part of another worker's search, if any has parts left. The lane is locked. */
static bool help(struct worker *worker)
{
    struct lane *lane = worker->lane;
    struct invitation *invitation = lane->invitations;
    while (invitation && !invitation->is_open)
        invitation = invitation->next;
    if (!invitation || !turns_try(&lane->turns))
        return false;
    worker->turn_began = clock_now();
    invitation->guests++;
    pthread_mutex_unlock(&lane->lock);
    bool has_more = invitation->task(invitation->argument, &worker->runner.workspace);
    turns_end(&lane->turns);
    pthread_mutex_lock(&lane->lock);
    invitation->is_open &= has_more;
    invitation->guests--;
    pthread_cond_broadcast(&lane->guest_left);
    return true;
}

/* Returns NULL when the pool is stopping. */
static struct job *wait_for_job(struct worker *worker)
{
    struct lane *lane = worker->lane;
    pthread_mutex_lock(&lane->lock);
    while (!lane->first && !lane->is_stopping)
        if (!help(worker))
            pthread_cond_wait(&lane->has_work, &lane->lock);
    struct job *job = lane->first;
    if (job)
        lane->first = job->queued;
    pthread_mutex_unlock(&lane->lock);
    return job;
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    struct pool *pool = worker->pool;
    for (struct job *job; (job = wait_for_job(worker));) {
        take_turn(worker);
        job_run(job, &worker->runner);
        turns_end(&worker->lane->turns);
        worker->lane->jobs--;
        struct job *earlier = atomic_load(&pool->finished);
        do
            job->queued = earlier;
        while (!atomic_compare_exchange_weak(&pool->finished, &earlier, job));
        if (!earlier)
            eventfd_write(pool->wake_fd, 1);
    }
    return NULL;
}

static void lane_init(struct lane *lane, size_t workers)
{
    turns_init(&lane->turns, workers);
    pthread_mutex_init(&lane->lock, NULL);
    pthread_cond_init(&lane->has_work, NULL);
    pthread_cond_init(&lane->guest_left, NULL);
}

static int add_worker(struct pool *pool, struct lane *lane)
{
    struct stats *stats = pool->stats;
    struct worker *worker = allocate_aligned(sizeof *worker);
    *worker = (struct worker){
        .crew = {share, give_way},
        .pool = pool,
        .lane = lane,
        .runner = {.stats = stats, .counters = &stats->threads[pool->worker_count + 1]}};
    workspace_init(&worker->runner.workspace, pool->kernels);
    worker->runner.workspace.crew = lane == &pool->slow ? &worker->crew : NULL;
    int failure = pthread_create(&worker->thread, NULL, work, worker);
    if (failure) {
        workspace_free(&worker->runner.workspace);
        free(worker);
    } else {
        pool->workers[pool->worker_count++] = worker;
        lane->threads++;
    }
    return failure;
}

struct pool *pool_start(size_t workers, const struct kernels *kernels, struct stats *stats,
                        struct error *error)
{
    struct pool *pool = allocate(1, sizeof *pool);
    pool->kernels = kernels;
    pool->stats = stats;
    lane_init(&pool->quick, workers);
    lane_init(&pool->slow, workers);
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
    struct lane *lanes[] = {&pool->quick, &pool->slow};
    for (size_t i = 0; i < COUNT_OF(lanes); i++) {
        pthread_mutex_lock(&lanes[i]->lock);
        lanes[i]->is_stopping = true;
        pthread_cond_broadcast(&lanes[i]->has_work);
        pthread_mutex_unlock(&lanes[i]->lock);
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
    struct lane *lane = job->pace == PACE_QUICK ? &pool->quick : &pool->slow;
    /* If no further thread can be started, the job just waits for one of the others. */
    if (++lane->jobs > lane->threads && lane == &pool->slow &&
        pool->worker_count < pool_most_threads(pool->stats->workers))
        add_worker(pool, lane);
    job->queued = NULL;
    pthread_mutex_lock(&lane->lock);
    *(lane->first ? &lane->last->queued : &lane->first) = job;
    lane->last = job;
    pthread_mutex_unlock(&lane->lock);
    pthread_cond_signal(&lane->has_work);
}

int pool_descriptor(const struct pool *pool)
{
    return pool->wake_fd;
}

struct job *pool_collect(struct pool *pool)
{
    eventfd_t count = 0;
    eventfd_read(pool->wake_fd, &count);
    return atomic_exchange(&pool->finished, NULL);
}
