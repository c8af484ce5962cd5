/* One client. Only the loop's thread calls these, and none of them waits.
 *
 * Lines become jobs, jobs run side by side, and their replies leave in order. Each stage stops when
 * the next is full, so a client that does not read ends up unable to write. */
#pragma once

#include "daemon/server/batcher.h"
#include "daemon/server/pool.h"
#include "daemon/server/reloader.h"

#include <sys/queue.h>

/* All the connections, and what they share. The server fills it in. */
struct connections {
    TAILQ_HEAD(, connection) list;  /* the one that has been silent longest is first */
    TAILQ_HEAD(, connection) needy; /* those with a job that waits for room */
    struct connection *halted;      /* the one that starts no job, so as to give way; or NULL */
    struct event_base *base;
    struct catalog *catalog; /* for the next request */
    struct budget *budget;
    struct stats *stats;
    struct runner runner; /* the loop's own */
    struct pool *pool;
    struct reloader *reloader;
    uint64_t round;  /* of the event loop */
    bool is_private; /* the daemon serves one connection, and ends with it */
    bool is_stopping, is_grace_over;

    /* Called when a connection has read, written, finished a job or closed. */
    void (*on_change)(void *argument);
    void *argument;

    char read_buffer[64 * KIB];
};

struct connection {
    TAILQ_ENTRY(connection) link, in_needy;
    struct connections *all;
    int fd;
    struct event *readable, *writable;
    bool is_reading, is_stalled; /* whether each event is added */
    uint64_t last_written;       /* when it last took some output, or began to stall */
    bool is_input_over;
    bool is_gone; /* it lives on only until the workers return its jobs */
    bool is_needy;
    bool has_old_words; /* its lexicons may be for dictionaries that a reload has replaced */
    atomic_bool cancelled;

    struct batcher batcher;
    struct session session;
    struct job *jobs;
    size_t job_count, running, running_long;
    size_t job_bytes; /* the sum of the jobs' `held` */
    size_t counted;   /* what the budget has for this connection */
};

static inline struct account *connection_account(const struct connection *connection)
{
    return connection->session.holder.account;
}

/* Takes the descriptor, and counts it whatever the limit. */
void connection_open(struct connections *all, int fd, struct account *account);

/* Takes back a job that a worker has run. This can close the connection. */
void connection_finish(struct job *job);

/* Answers a job of LANE_RELOAD, with `failure` unless that is NULL. */
void connection_finish_reload(struct job *job, const struct error *failure);

/* Does all that can be done now, and then waits for the right events, or closes and frees. */
void connection_advance(struct connection *connection);

/* Lets go of the dictionaries that a reload has replaced, as soon as no request uses them. */
void connections_note_reload(struct connections *all);

void connection_set_needy(struct connection *connection, bool is_needy);

/* Counts room as a waiting job's own, whatever the limit. */
void connection_grant(struct connection *connection, struct job *job, enum resource resource,
                      size_t amount);

/* Answers a waiting job of one line with an error. Call connection_advance next. */
void connection_refuse(struct connection *connection, struct job *job, const struct error *error);

/* Makes the running requests fail for this limit, and starts no others until connection_resume.
 * Only one connection is halted at a time. */
void connection_halt(struct connection *connection, enum resource resource);

/* No request may be running. This can close the connection. */
void connection_resume(struct connection *connection);

/* Gives up on the client, and cancels its work. Call connection_advance next. */
void connection_abandon(struct connection *connection);
