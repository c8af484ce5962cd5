/* Cuts the bytes that arrive on a connection into jobs, and keeps each line within its limit. */
#pragma once

#include "daemon/server/job.h"

/* Start from a zeroed one. An idle one holds no memory. */
struct intake {
    struct buffer bytes;
    size_t taken;          /* by jobs */
    size_t whole;          /* the end of the last whole line */
    size_t batch_size;     /* in bytes; 0 for the largest */
    struct error *refusal; /* of the unfinished line, which then counts as whole */
    bool is_skipping;      /* the rest of a refused line */
};

/* Call only when there are no whole lines waiting. */
void intake_add(struct intake *intake, struct span bytes, const struct limits *limits);

/* At the end of input: the last line needs no line end, unless it may have been cut short. */
void intake_end(struct intake *intake, bool is_cut_short);

/* Answers the unfinished line with an error, and frees its memory. */
void intake_refuse(struct intake *intake, const struct error *error);

static inline bool intake_has_lines(const struct intake *intake)
{
    return intake->taken < intake->whole || intake->refusal;
}

static inline size_t intake_unfinished(const struct intake *intake)
{
    return intake->bytes.size - intake->whole;
}

/* Makes a job of the next lines that go at one pace. `is_idle` says that the connection has no
 * other work, so that a lone request can be tried at once. */
struct job *intake_take(struct intake *intake, const struct limits *limits, bool is_idle);

/* Sizes later batches by whether a job got through its lines. */
void intake_learn(struct intake *intake, bool got_through);

void intake_free(struct intake *intake);
