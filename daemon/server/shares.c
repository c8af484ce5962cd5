#include "daemon/server/shares.h"

#include "common/base/file.h"
#include "daemon/runtime/log.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#define SETTLE_TIME MILLISECOND
#define LONG_UNFINISHED (4 * KIB)

enum { SPARE_DESCRIPTORS = 32 }; /* for the daemon's own, a reload's, and root's connections */

static void note_refusal(struct account *account, enum resource resource)
{
    account->refused++;
    if (log_is_due(&account->last_logged[resource]))
        log_line(LEVEL_WARNING, "refusing %s of user %u, who holds %zu, at the limit %s (%zu)",
                 resource == RESOURCE_CONNECTIONS ? "clients" : "requests", account->user,
                 (size_t)account->held[resource], resource_limit_name(resource),
                 budget_limit(account->budget, resource));
}

static void note_reclaim(struct account *donor, const struct account *asker, enum resource resource)
{
    donor->reclaimed++;
    if (log_is_due(&donor->last_logged[resource]))
        log_line(LEVEL_WARNING,
                 "taking room for user %u from user %u, who holds %zu, at the limit %s (%zu)",
                 asker->user, donor->user, (size_t)donor->held[resource],
                 resource_limit_name(resource), budget_limit(donor->budget, resource));
}

static void send_busy(int fd, const struct error *error)
{
    char *line = format_string("err busy %s\n", error->message);
    file_write_all(fd, span_of(line));
    free(line);
}

/* Closes a connection. It is told why, unless that would land in the middle of a reply. */
static void evict(struct connection *connection, enum resource resource)
{
    struct error error;
    error_format(&error, ERROR_BUSY, "the connection is closed: " GAVE_WAY,
                 resource_limit_name(resource));
    if (!connection->is_stalled)
        send_busy(connection->fd, &error);
    connection->all->stats->dropped++;
    connection_abandon(connection);
    connection_advance(connection);
}

/* The user's connection that has been silent longest, and if possible one with no work. */
static struct connection *idlest_of(const struct connections *all, const struct account *account)
{
    struct connection *idlest = NULL;
    struct connection *connection = NULL;
    TAILQ_FOREACH(connection, &all->list, link)
    {
        if (connection_account(connection) != account || connection->is_gone)
            continue;
        if (!connection->jobs)
            return connection;
        idlest = idlest ? idlest : connection;
    }
    return idlest;
}

/* Every user who has no id in the daemon's user namespace appears as the kernel's overflow id, so
 * that id proves nothing. The one client of a private daemon is the program that started it. */
static bool is_privileged(const struct connections *all, uid_t user)
{
    enum { OVERFLOW_USER = 65534 };
    return user == 0 || (user == geteuid() && (user != OVERFLOW_USER || all->is_private));
}

static struct account *account_of_peer(struct connections *all, int fd)
{
    struct ucred peer = {.uid = (uid_t)-1};
    socklen_t size = sizeof peer;
    getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size);
    return budget_open_account(all->budget, peer.uid, is_privileged(all, peer.uid));
}

static bool has_descriptors(const struct budget *budget)
{
    struct rlimit files;
    return getrlimit(RLIMIT_NOFILE, &files) != 0 ||
           budget_held(budget, RESOURCE_CONNECTIONS) <
               files.rlim_cur - size_min(SPARE_DESCRIPTORS, files.rlim_cur / 2);
}

/* What the daemon lacks for one more connection, below the limit, or NULL. */
static const char *find_shortage(const struct budget *budget)
{
    if (!has_descriptors(budget))
        return "file descriptors";
    return reserve_is_whole() ? NULL : "memory";
}

/* `shortage` is NULL at the limit. */
static void turn_away(struct connections *all, struct account *account, int fd,
                      const char *shortage)
{
    struct error error;
    if (shortage) {
        error_format(&error, ERROR_BUSY, "the daemon has no %s for more connections", shortage);
        account->refused++;
        if (log_is_due(&account->last_logged[RESOURCE_CONNECTIONS]))
            log_line(LEVEL_WARNING, "refusing clients of user %u for lack of %s", account->user,
                     shortage);
    } else {
        error_format(&error, ERROR_BUSY, "the daemon has reached the limit connections (%zu)",
                     budget_limit(all->budget, RESOURCE_CONNECTIONS));
        note_refusal(account, RESOURCE_CONNECTIONS);
    }
    all->stats->refused++;
    send_busy(fd, &error);
    close(fd);
}

void shares_admit(struct connections *all, int fd)
{
    struct account *account = account_of_peer(all, fd);
    const bool is_at_limit = !budget_has_room(all->budget, RESOURCE_CONNECTIONS, 1);
    const char *shortage = is_at_limit ? NULL : find_shortage(all->budget);
    if (is_at_limit || shortage) {
        struct account *donor = account_find_donor(account, RESOURCE_CONNECTIONS, 1);
        if (!donor && (is_at_limit || !account->is_privileged)) {
            turn_away(all, account, fd, shortage);
            return;
        }
        /* If there is none, the donor's connections are closing already. */
        struct connection *victim = donor ? idlest_of(all, donor) : NULL;
        if (victim) {
            note_reclaim(donor, account, RESOURCE_CONNECTIONS);
            evict(victim, RESOURCE_CONNECTIONS);
        }
    }
    all->stats->accepted++;
    connection_open(all, fd, account);
}

/* The user's connection that holds most, or NULL if none holds any. */
static struct connection *largest_of(const struct connections *all, const struct account *account,
                                     enum resource resource)
{
    struct connection *largest = NULL;
    struct connection *connection = NULL;
    size_t most = 0;
    TAILQ_FOREACH(connection, &all->list, link)
    {
        const size_t held = resource == RESOURCE_BUFFERS ? connection->counted
                                                         : connection->session.holder.request_bytes;
        if (connection_account(connection) == account && held > most) {
            largest = connection;
            most = held;
        }
    }
    return largest;
}

static bool has_long_unfinished_line(const struct connection *connection)
{
    return !connection->batcher.refusal &&
           batcher_unfinished(&connection->batcher) > LONG_UNFINISHED;
}

static void give_up_memory(struct connection *victim, const struct error *error)
{
    if (victim->running) {
        connection_halt(victim, RESOURCE_REQUEST_MEMORY);
        return;
    }
    struct job *job = victim->jobs;
    while (job && !job->granted[RESOURCE_REQUEST_MEMORY])
        job = job->next;
    if (job) {
        connection_refuse(victim, job, error);
    } else if (!session_give_way(&victim->session)) {
        /* Only its extra and banned words are left, and it must not go on without them. */
        evict(victim, RESOURCE_REQUEST_MEMORY);
        return;
    }
    connection_advance(victim);
}

static void give_up_buffers(struct connection *victim, const struct error *error)
{
    struct job *largest = NULL;
    for (struct job *job = victim->jobs; job; job = job->next)
        largest = !largest || job->held > largest->held ? job : largest;
    const bool is_one_request =
        largest && largest->state != JOB_DONE &&
        (largest->held > BATCH_BYTES_MAX || largest->granted[RESOURCE_BUFFERS]);
    if (has_long_unfinished_line(victim)) {
        batcher_refuse(&victim->batcher, error);
        connection_advance(victim);
    } else if (!is_one_request) {
        evict(victim, RESOURCE_BUFFERS);
    } else if (largest->state == JOB_RUNNING) {
        connection_halt(victim, RESOURCE_BUFFERS);
    } else {
        connection_refuse(victim, largest, error);
        connection_advance(victim);
    }
}

/* Takes one thing from the donor. Returns false if it must first wait for requests to end. */
static bool reclaim(struct connections *all, struct account *donor, const struct account *asker,
                    enum resource resource)
{
    struct connection *victim = largest_of(all, donor, resource);
    if (!victim || !budget_is_exceeded(all->budget, resource))
        return true; /* a request has just freed its memory */
    if (all->halted && (all->halted != victim || victim->running))
        return false;
    if (victim->is_gone) { /* its memory comes back when its requests end */
        connection_halt(victim, resource);
        return false;
    }
    struct error error;
    error_format(&error, ERROR_BUSY, "the request was dropped: " GAVE_WAY,
                 resource_limit_name(resource));
    note_reclaim(donor, asker, resource);
    if (resource == RESOURCE_BUFFERS)
        give_up_buffers(victim, &error);
    else
        give_up_memory(victim, &error);
    return true;
}

static void explain_lack(const struct budget *budget, enum resource resource, struct error *error)
{
    error_format(error, ERROR_BUSY, "%s together have reached the limit %s (%zu)",
                 resource == RESOURCE_BUFFERS ? "all connections" : "requests and uploads",
                 resource_limit_name(resource), budget_limit(budget, resource));
}

/* Counts the room that a job needs as its own, so that nobody else takes what is freed for it. A
 * request that comes back for more gets up to twice as much, so that it seldom starts again. */
static bool grant(struct connection *connection, struct job *job)
{
    const struct account *account = connection_account(connection);
    const enum resource resource = job->need.resource;
    const size_t lacking = job->need.amount - job->granted[resource];
    size_t extra = job->granted[resource];
    while (extra && !account_may_have(account, resource, lacking + extra))
        extra /= 2;
    if (!account_may_have(account, resource, lacking + extra))
        return false;
    connection_grant(connection, job, resource, lacking + extra);
    return true;
}

/* Returns false if the job has to wait longer. */
static bool find_room(struct connection *connection, struct job *job, uint64_t deadline)
{
    struct connections *all = connection->all;
    struct account *account = connection_account(connection);
    const enum resource resource = job->need.resource;
    bool has_hope = job->granted[resource] >= job->need.amount || grant(connection, job);
    while (has_hope && budget_is_exceeded(all->budget, resource)) {
        struct account *donor = account_find_donor(account, resource, 0);
        has_hope = donor;
        if (donor && (clock_now() > deadline || !reclaim(all, donor, account, resource)))
            return false;
    }
    job->need.amount = 0;
    if (!has_hope) {
        struct error error;
        explain_lack(all->budget, resource, &error);
        connection_refuse(connection, job, &error);
        note_refusal(account, resource);
    }
    return true;
}

static void serve_needy(struct connections *all, uint64_t deadline)
{
    for (struct connection *connection; (connection = TAILQ_FIRST(&all->needy));) {
        for (struct job *job = connection->jobs; job; job = job->next)
            if (job->state == JOB_WAITING && job->need.amount &&
                !find_room(connection, job, deadline))
                return;
        connection_set_needy(connection, false);
        connection_advance(connection);
        if (clock_now() > deadline)
            return;
    }
}

/* The client with the longest line that has not ended, or NULL if none is long. */
static struct connection *worst_writer(const struct connections *all)
{
    struct connection *worst = NULL;
    struct connection *connection = NULL;
    TAILQ_FOREACH(connection, &all->list, link)
    if (has_long_unfinished_line(connection) &&
        (!worst || batcher_unfinished(&connection->batcher) > batcher_unfinished(&worst->batcher)))
        worst = connection;
    return worst;
}

/* This has no deadline, since each read would otherwise outrun it. */
static void limit_writers(struct connections *all)
{
    for (struct connection *writer;
         budget_is_exceeded(all->budget, RESOURCE_BUFFERS) && (writer = worst_writer(all));) {
        struct account *account = connection_account(writer);
        struct account *donor = account_find_donor(account, RESOURCE_BUFFERS, 0);
        struct error error;
        if (donor && !reclaim(all, donor, account, RESOURCE_BUFFERS))
            return;
        if (donor)
            continue;
        explain_lack(all->budget, RESOURCE_BUFFERS, &error);
        note_refusal(account, RESOURCE_BUFFERS);
        batcher_refuse(&writer->batcher, &error);
        connection_advance(writer);
    }
}

bool shares_settle(struct connections *all)
{
    if (TAILQ_EMPTY(&all->needy) && !all->halted &&
        !budget_is_exceeded(all->budget, RESOURCE_BUFFERS))
        return false;
    const uint64_t deadline = clock_now() + SETTLE_TIME;
    serve_needy(all, deadline);
    limit_writers(all);
    if (all->halted && !all->halted->running) {
        connection_resume(all->halted);
        return true;
    }
    return !TAILQ_EMPTY(&all->needy) && !all->halted;
}
