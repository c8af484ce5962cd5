#include "daemon/server/connection.h"

#include "daemon/server/events.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

enum { JOBS_FOR_EACH_WORKER = 4, WRITES_AT_ONCE = 64, SHORT_READ = 4096 };

static const struct limits *limits_of(const struct connection *connection)
{
    return &connection->all->catalog->config.limits;
}

static void recount(struct connection *connection, struct job *job)
{
    assert(job->state != JOB_RUNNING);
    connection->job_bytes -= job->held;
    job->held = job->input.size + job->output.size + job->granted[RESOURCE_BUFFERS];
    connection->job_bytes += job->held;
}

static void remove_job(struct connection *connection, struct job **link)
{
    struct job *job = *link;
    *link = job->next;
    connection->job_count--;
    connection->job_bytes -= job->held;
    job_free(job);
}

/* Brings the budget up to date with the connection's buffers. */
static void count_buffers(struct connection *connection)
{
    struct account *account = connection_account(connection);
    const size_t bytes = connection->batcher.bytes.size + connection->job_bytes;
    if (bytes > connection->counted)
        account_add(account, RESOURCE_BUFFERS, bytes - connection->counted);
    else if (bytes < connection->counted)
        account_give_back(account, RESOURCE_BUFFERS, connection->counted - bytes);
    connection->counted = bytes;
}

static enum resource resource_of(const struct job *job)
{
    return job->lane == LANE_LONG ? RESOURCE_LONG_JOBS : RESOURCE_QUICK_JOBS;
}

static void take_back(struct connection *connection, struct job *job)
{
    assert(job->state == JOB_RUNNING);
    job->state = JOB_WAITING;
    connection->running--;
    connection->running_long -= job->lane == LANE_LONG;
    account_give_back(connection_account(connection), resource_of(job), 1);
}

static void cancel(struct connection *connection)
{
    atomic_store(&connection->cancelled, true);
    if (!connection->running)
        return;
    for (struct job *job = pool_recall(connection->all->pool, &connection->session.holder); job;
         job = job->queued)
        take_back(connection, job);
}

void connection_halt(struct connection *connection, enum resource resource)
{
    struct connections *all = connection->all;
    assert(!all->halted);
    all->halted = connection;
    connection->session.halted_for = resource_limit_name(resource);
    cancel(connection);
}

void connection_resume(struct connection *connection)
{
    assert(connection->all->halted == connection && !connection->running);
    connection->all->halted = NULL;
    connection->session.halted_for = NULL;
    atomic_store(&connection->cancelled, connection->is_gone || connection->all->is_grace_over);
    connection_advance(connection);
}

void connection_set_needy(struct connection *connection, bool is_needy)
{
    if (is_needy && !connection->is_needy)
        TAILQ_INSERT_TAIL(&connection->all->needy, connection, in_needy);
    else if (!is_needy && connection->is_needy)
        TAILQ_REMOVE(&connection->all->needy, connection, in_needy);
    connection->is_needy = is_needy;
}

void connection_grant(struct connection *connection, struct job *job, enum resource resource,
                      size_t amount)
{
    job->granted[resource] += amount;
    if (resource == RESOURCE_REQUEST_MEMORY)
        holder_add(&connection->session.holder, amount);
    recount(connection, job);
    count_buffers(connection);
}

void connection_refuse(struct connection *connection, struct job *job, const struct error *error)
{
    job_refuse(job, error);
    recount(connection, job);
    count_buffers(connection);
}

void connection_abandon(struct connection *connection)
{
    connection->is_gone = connection->is_input_over = true;
    cancel(connection);
    shutdown(connection->fd, SHUT_RDWR);
    batcher_free(&connection->batcher);
    for (struct job **link = &connection->jobs; *link;) {
        if ((*link)->state == JOB_RUNNING)
            link = &(*link)->next;
        else
            remove_job(connection, link);
    }
}

static void complete(struct connection *connection, struct job *job)
{
    job->state = JOB_DONE;
    size_t added = job_split(job);
    if (job->lane == LANE_QUICK)
        batcher_learn(&connection->batcher, added == 0);
    connection->job_count += added;
    if (job->need.amount)
        connection_set_needy(connection, true);
    for (size_t i = 0; i <= added; i++, job = job->next)
        recount(connection, job);
}

/* Writes at once, without waiting to hear that the socket is writable: it nearly always is. */
static bool write_replies(struct connection *connection)
{
    struct iovec parts[WRITES_AT_ONCE];
    int count = 0;
    for (struct job *job = connection->jobs;
         job && job->state == JOB_DONE && count < WRITES_AT_ONCE; job = job->next)
        if (job->sent < job->output.size)
            parts[count++] =
                (struct iovec){job->output.data + job->sent, job->output.size - job->sent};
    ssize_t written = 0;
    if (count)
        written = count == 1 ? send(connection->fd, parts[0].iov_base, parts[0].iov_len, 0)
                             : writev(connection->fd, parts, count);
    if (written < 0 && errno != EAGAIN && errno != EINTR) {
        connection_abandon(connection);
        return false;
    }

    if (written > 0 && connection->is_stalled)
        connection->last_written = clock_now();
    bool has_removed = false;
    size_t left = written > 0 ? (size_t)written : 0;
    for (struct job *job; (job = connection->jobs) && job->state == JOB_DONE; has_removed = true) {
        size_t size = size_min(left, job->output.size - job->sent);
        job->sent += size;
        left -= size;
        if (job->sent < job->output.size)
            break;
        remove_job(connection, &connection->jobs);
    }
    return has_removed;
}

/* Runs a job on this thread, unless its user has had enough of that in this round of the loop. */
static bool run_here(struct connection *connection, struct job *job)
{
    struct connections *all = connection->all;
    struct account *account = connection_account(connection);
    if (account->loop_round != all->round) {
        account->loop_round = all->round;
        account->loop_time = 0;
    }
    if (account->loop_time >= LOOP_SHARE)
        return false;
    account->loop_time += job_run(job, &all->runner);
    complete(connection, job);
    return true;
}

static void start(struct connection *connection, struct job *job)
{
    struct connections *all = connection->all;
    if (job->lane == LANE_RELOAD && !connection->session.is_privileged)
        job->lane = LANE_LOOP; /* the handler refuses it */
    if (job->lane == LANE_LOOP) {
        if (run_here(connection, job))
            return;
        job->lane = LANE_QUICK;
    }
    job->state = JOB_RUNNING;
    connection->running++;
    connection->running_long += job->lane == LANE_LONG;
    account_add(connection_account(connection), resource_of(job), 1);
    if (job->lane == LANE_RELOAD)
        reloader_ask(all->reloader, job);
    else
        pool_submit(all->pool, job);
}

static size_t unsent_bytes(const struct connection *connection)
{
    size_t bytes = 0;
    for (const struct job *job = connection->jobs; job; job = job->next)
        bytes += job->state == JOB_DONE ? job->held : 0;
    return bytes;
}

/* A failure ends an open upload, so then every request runs alone. So does the request that will
 * compile the extra words again, so that no other does the same. */
static bool needs_solitude(const struct session *session)
{
    return session->collection || (session_has_changes(session) && !session->lexicons);
}

/* Starts the waiting jobs that may start. Returns whether one of them is done already. */
static bool start_jobs(struct connection *connection)
{
    if (!connection->jobs || connection->all->halted == connection)
        return false;
    const size_t workers = connection->all->budget->workers;
    const struct limits *limits = limits_of(connection);
    const bool is_full = unsent_bytes(connection) >= limits->output_bytes ||
                         budget_lacks_buffers(connection->all->budget);
    bool is_first = true; /* of those that are not done */
    for (struct job *job = connection->jobs; job; job = job->next) {
        if (job->state == JOB_DONE)
            continue;
        bool runs_alone = job->runs_alone || (is_first && !connection->running &&
                                              needs_solitude(&connection->session));
        if (job->state == JOB_WAITING) {
            if (job->need.amount || (is_full && job != connection->jobs) ||
                (runs_alone && !is_first) ||
                connection->running >= JOBS_FOR_EACH_WORKER * workers ||
                (job->lane == LANE_LONG && connection->running_long >= workers))
                return false;
            job->runs_alone = runs_alone;
            start(connection, job);
        }
        if (job->state == JOB_DONE || runs_alone)
            return job->state == JOB_DONE;
        is_first = false;
    }
    return false;
}

/* Returns false if that must wait for running requests. None of them may be one that runs alone. */
static bool drop_old_words(struct connection *connection)
{
    if (session_has_changes(&connection->session)) {
        if (connection->running)
            return false;
        session_drop_lexicons(&connection->session);
    }
    connection->has_old_words = false;
    return true;
}

/* Takes lines only when they could start, so that they meet the newest catalog. */
static bool add_job(struct connection *connection)
{
    struct connections *all = connection->all;
    struct job **link = &connection->jobs;
    const bool has_lines = batcher_has_lines(&connection->batcher);
    if (!has_lines && !connection->has_old_words)
        return false;
    for (; *link; link = &(*link)->next)
        if ((*link)->state == JOB_WAITING || ((*link)->state == JOB_RUNNING && (*link)->runs_alone))
            return false;
    if ((connection->has_old_words && !drop_old_words(connection)) || !has_lines)
        return false;
    if (connection->job_count >= (size_t)2 * JOBS_FOR_EACH_WORKER * all->budget->workers)
        return false;
    struct job *job = batcher_take(&connection->batcher, limits_of(connection), !connection->jobs);
    job->connection = connection;
    job->catalog = catalog_hold(all->catalog);
    job->session = &connection->session;
    job->cancelled = &connection->cancelled;
    job->received = clock_now();
    *link = job;
    connection->job_count++;
    recount(connection, job);
    return true;
}

static void set_event(struct event *event, bool *is_added, bool is_wanted)
{
    if (is_wanted && !*is_added)
        event_add(event, NULL);
    else if (!is_wanted && *is_added)
        event_del(event);
    *is_added = is_wanted;
}

static void close_connection(struct connection *connection)
{
    struct connections *all = connection->all;
    struct account *account = connection_account(connection);
    TAILQ_REMOVE(&all->list, connection, link);
    connection_set_needy(connection, false);
    if (all->halted == connection)
        all->halted = NULL;
    account_give_back(account, RESOURCE_CONNECTIONS, 1);
    account_give_back(account, RESOURCE_BUFFERS, connection->counted);
    event_free(connection->readable);
    event_free(connection->writable);
    close(connection->fd);
    batcher_free(&connection->batcher);
    session_free(&connection->session);
    free(connection);
}

void connection_advance(struct connection *connection)
{
    while (start_jobs(connection) || add_job(connection) || write_replies(connection))
        continue;
    bool has_lines = batcher_has_lines(&connection->batcher);
    if (connection->is_input_over && !has_lines && !connection->jobs) {
        close_connection(connection);
        return;
    }
    count_buffers(connection);
    /* Reading on with much in hand would only pile up huge lines. */
    set_event(connection->readable, &connection->is_reading,
              !connection->is_input_over && !has_lines &&
                  connection->job_bytes < limits_of(connection)->line_bytes + MIB);
    bool is_stalled = connection->jobs && connection->jobs->state == JOB_DONE;
    if (is_stalled && !connection->is_stalled)
        connection->last_written = clock_now();
    set_event(connection->writable, &connection->is_stalled, is_stalled);
}

void connections_note_reload(struct connections *all)
{
    for (struct connection *next = TAILQ_FIRST(&all->list); next;) {
        struct connection *connection = next;
        next = TAILQ_NEXT(connection, link);
        connection->has_old_words = true;
        if (connection->session.lexicons)
            connection_advance(connection);
    }
}

static void proceed(struct connection *connection)
{
    struct connections *all = connection->all;
    connection_advance(connection);
    all->on_change(all->argument);
}

static void on_readable(evutil_socket_t fd, short events, void *argument)
{
    (void)events;
    struct connection *connection = argument;
    struct connections *all = connection->all;
    const size_t most = budget_lacks_buffers(all->budget) ? SHORT_READ : sizeof all->read_buffer;
    ssize_t size = recv(fd, all->read_buffer, most, 0);
    if (size > 0) {
        TAILQ_REMOVE(&all->list, connection, link);
        TAILQ_INSERT_TAIL(&all->list, connection, link);
        batcher_add(&connection->batcher, (struct span){all->read_buffer, (size_t)size},
                    limits_of(connection));
    } else if (size == 0) {
        batcher_end(&connection->batcher, all->is_stopping);
        connection->is_input_over = true;
    } else if (errno != EAGAIN && errno != EINTR) {
        connection_abandon(connection);
    }
    proceed(connection);
}

static void on_writable(evutil_socket_t fd, short events, void *connection)
{
    (void)fd;
    (void)events;
    proceed(connection);
}

void connection_open(struct connections *all, int fd, struct account *account)
{
    struct connection *connection = allocate(1, sizeof *connection);
    *connection = (struct connection){
        .all = all,
        .fd = fd,
        .readable = events_new(all->base, fd, EV_READ | EV_PERSIST, on_readable, connection),
        .writable = events_new(all->base, fd, EV_WRITE | EV_PERSIST, on_writable, connection),
        .session = {.is_privileged = account->is_privileged},
    };
    holder_init(&connection->session.holder, account);
    account_add(account, RESOURCE_CONNECTIONS, 1);
    TAILQ_INSERT_TAIL(&all->list, connection, link);
    connection_advance(connection);
}

void connection_finish(struct job *job)
{
    struct connection *connection = job->connection;
    take_back(connection, job);
    complete(connection, job);
    if (connection->is_gone)
        connection_abandon(connection);
    proceed(connection);
}

void connection_finish_reload(struct job *job, const struct error *failure)
{
    struct connections *all = job->connection->all;
    if (failure) {
        job->refusal = allocate(1, sizeof *job->refusal);
        error_format(job->refusal, ERROR_RELOAD_FAILED, "%s", failure->message);
    }
    catalog_release(job->catalog);
    job->catalog = catalog_hold(all->catalog);
    job_run(job, &all->runner);
    connection_finish(job);
}
