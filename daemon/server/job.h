/* A batch of one connection's lines, and their replies. Handing a worker a batch, not a request,
 * is what lets a pipeline pass a million requests a second.
 *
 * The loop's thread owns a job, except while it is JOB_RUNNING. */
#pragma once

#include "daemon/verbs/dispatch.h"

/* The time that one user's requests may have of the loop's thread, in each round of the loop. */
#define LOOP_SHARE MILLISECOND

enum { KEPT_OF_REFUSED = 256 }; /* bytes of a refused line, which show its verb */

struct job {
    struct fair_item item; /* in a lane; first, so that the job can be found from it */
    struct job *next;      /* in its connection, in the order of the requests */
    struct job *queued;    /* among those that are finished, or that wait for a reload */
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
    struct buffer output;
    size_t sent;

    /* The line at `taken` may have been put off. If that was for room, it gets a job to itself,
     * which cannot start while `need` has an amount. */
    bool is_put_off;
    struct need need;
    size_t granted[NUMBER_OF_RESOURCES]; /* room that is counted as the job's before it runs */
    uint64_t spent;                      /* on earlier tries for which there was no room */
};

/* What a thread brings to a job. */
struct runner {
    struct workspace workspace;
    const struct stats *stats;
    struct counters *counters;
    const atomic_size_t *user_count; /* of those with jobs in its lane; NULL for the loop */
};

/* Answers lines until none is left, or it has had its share of time or output. Returns the time
 * that it took. */
uint64_t job_run(struct job *job, struct runner *runner);

/* Takes the next line off `rest`, without its line end. */
struct span job_next_line(struct span *rest);

/* Moves the lines that a run left into new jobs after this one, and returns their number. */
size_t job_split(struct job *job);

/* Makes `error` the answer to a waiting job of one line, and gives back the room that it holds. */
void job_refuse(struct job *job, const struct error *error);

void job_free(struct job *job);
