/* The connection to a daemon. Requests are pipelined, and it reads while it writes, so neither side
 * can block the other. Its memory does not grow with the number of requests.
 *
 * A function here returns false when the connection is lost, which `failure` then describes, or
 * when a handler, a signal or the deadline has asked to stop. */
#pragma once

#include "common/protocol/reply_lines.h"

#include <signal.h>
#include <sys/types.h>

/* What to do with a reply, when its turn comes. The reply lasts until the link is next used. */
struct ticket {
    void (*handle)(const struct ticket *ticket, const struct reply *reply);
    void *context;
    size_t number;
    bool is_local;       /* it has no request, and just keeps its place in the order */
    struct error *error; /* of a local one, or NULL; the link frees it */
};

/* Set `before_wait` and `context`, and zero the rest. */
struct link {
    bool (*before_wait)(void *context); /* false stops the link */
    void *context;
    int fd;
    pid_t child;            /* a private daemon, or 0 */
    struct buffer requests; /* callers append a request, without its LF, and then submit it */
    size_t sent;
    bool cannot_send;
    struct buffer replies;
    size_t taken, scanned;
    struct ticket *tickets; /* a ring */
    size_t first_ticket, ticket_count;
    volatile sig_atomic_t is_stopped;
    uint64_t deadline; /* by clock_now, if it is not 0; the link then stops */
    struct error failure;
};

void link_open(struct link *link, int fd, pid_t child);

/* Ends a private daemon too. */
void link_close(struct link *link);

/* Queues the request that was appended. Handlers may be called from here. */
bool link_submit(struct link *link, struct ticket ticket);

/* The same, for use inside a handler, with only a few requests open. */
void link_queue(struct link *link, struct ticket ticket);

/* Handles replies until no request is open. */
bool link_drain(struct link *link);

/* Handles replies until `fd` can be read. */
bool link_await(struct link *link, int fd);

/* Submits the request that was appended, and waits for its reply. An "err" is false too, and is
 * copied to `error` like a lost connection. */
bool link_call(struct link *link, struct reply *reply, struct error *error);
