/* A batch of one connection's lines, and their replies. Handing a worker a batch, not a request,
 * is what lets a pipeline pass a million requests a second.
 *
 * The loop's thread owns a job, except while it is JOB_RUNNING. */
#pragma once

#include "daemon/verbs/dispatch.h"

struct job {
    struct job *next;   /* in its connection, in the order of the requests */
    struct job *queued; /* in a lane, or among those that are finished */
    struct connection *connection;
    enum { JOB_WAITING, JOB_RUNNING, JOB_DONE } state;
    enum lane lane;
    bool runs_alone;
    size_t held; /* the bytes that the connection counts for it */

    struct catalog *catalog;
    struct session *session;
    const atomic_bool *cancelled;
    uint64_t received;

    struct buffer input; /* whole lines */
    size_t taken;
    struct error *refusal; /* if set, the answer to the one line, whose start is in `input` */
    bool is_too_slow;      /* the line at `taken` needs a slower lane */
    struct buffer output;
    size_t sent;
};

/* What a thread brings to a job. */
struct runner {
    struct workspace workspace;
    const struct stats *stats;
    struct counters *counters;
};

/* Answers lines until none is left, or it has had its share of time or output. */
void job_run(struct job *job, struct runner *runner);

/* Takes the next line off `rest`, without its line end. */
struct span job_next_line(struct span *rest);

/* Moves the lines that a run left into new jobs after this one, and returns their number. */
size_t job_split(struct job *job);

void job_free(struct job *job);
