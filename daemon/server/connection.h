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
    LIST_HEAD(, connection) list;
    struct event_base *base;
    struct catalog *catalog; /* for the next request */
    struct budget *budget;
    struct runner runner; /* the loop's own */
    struct pool *pool;
    struct reloader *reloader;
    bool is_stopping;

    /* Called when a connection has read, written, finished a job or closed. */
    void (*on_change)(void *argument);
    void *argument;

    char read_buffer[64 * KIB];
};

struct connection {
    LIST_ENTRY(connection) link;
    struct connections *all;
    int fd;
    struct event *readable, *writable;
    bool is_reading, is_stalled; /* whether each event is added */
    uint64_t last_written;       /* when it last took some output, or began to stall */
    bool is_input_over;
    bool is_gone; /* it lives on only until the workers return its jobs */
    atomic_bool cancelled;

    struct batcher batcher;
    struct session session;
    struct job *jobs;
    size_t job_count, running, running_long;
    size_t job_bytes; /* the sum of the jobs' `held` */
    size_t counted;   /* what the budget has for this connection */
};

/* Takes the descriptor, and a place in the budget that the caller has got for it. */
void connection_open(struct connections *all, int fd);

/* Takes back a job that a worker has run. This can close the connection. */
void connection_finish(struct job *job);

/* Answers a job of LANE_RELOAD, with `failure` unless that is NULL. */
void connection_finish_reload(struct job *job, const struct error *failure);

/* Does all that can be done now, and then waits for the right events, or closes and frees. */
void connection_advance(struct connection *connection);

/* Gives up on the client, and cancels its work. Call connection_advance next. */
void connection_abandon(struct connection *connection);
