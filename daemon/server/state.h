/* What the parts of the server share. Only the loop's thread touches it, apart from the stats. */
#pragma once

#include "daemon/server/connection.h"
#include "daemon/server/listener.h"
#include "daemon/server/oversight.h"
#include "daemon/server/pool.h"
#include "daemon/server/reloader.h"

#include <event2/event.h>
#include <sys/queue.h>

struct server {
    const struct flags *flags;
    struct catalog *catalog;
    struct stats stats;
    struct runner runner; /* the loop's own */
    struct pool *pool;
    size_t submitted; /* jobs that the pool has */
    struct listener listener;
    struct reloader reloader;
    LIST_HEAD(, connection) connections;
    enum stop_stage stage;
    bool is_private; /* it serves one connection, and ends with it */
    uint64_t last_drop_logged;

    struct event_base *base;
    struct event *finished, *check, *next_stage, *watchdog, *signals[3];
    char read_buffer[64 * KIB];
};

/* Never fails. */
struct event *server_new_event(struct server *server, int fd, short events,
                               event_callback_fn callback, void *argument);
void server_set_timer(struct event *timer, uint64_t nanoseconds);

/* Has oversight_check called soon. */
void server_schedule_check(struct server *server);

void server_submit(struct server *server, struct job *job);

/* Takes the caller's reference. */
void server_set_catalog(struct server *server, struct catalog *catalog);

/* Tells systemd that the daemon is serving, after a reload that failed unless that is NULL. */
void server_announce(const struct server *server, const struct error *failure);

void server_note_closed(struct server *server);
