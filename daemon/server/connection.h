/* One client. Only the loop's thread calls these, and none of them waits.
 *
 * Lines become jobs, jobs run side by side, and their replies leave in order. Each stage stops when
 * the next is full, so a client that does not read ends up unable to write. */
#pragma once

#include "daemon/server/intake.h"

struct server;

/* Takes the descriptor. */
void connection_open(struct server *server, int fd);

/* Takes back a job that a worker has run. This can close the connection. */
void connection_finish(struct job *job);

/* Answers a job of PACE_RELOAD, with `failure` unless that is NULL. */
void connection_finish_reload(struct job *job, const struct error *failure);

/* Cancels the work of clients that have hung up, which reading cannot tell from a half-close, and
 * drops those that hold scarce memory and do not read. Returns whether memory is still scarce. */
bool connections_check(struct server *server);

/* The three stages of stopping. */
enum stop_stage {
    STOP_NONE,
    STOP_READING, /* what has been sent is still answered */
    STOP_WORKING, /* and now with errors */
    STOP_WRITING,
};

void connections_stop(struct server *server, enum stop_stage stage);
