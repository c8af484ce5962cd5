/* Cuts the bytes that arrive on a connection into jobs, and keeps each line within its limit. */
#pragma once

#include "daemon/server/job.h"

#define BATCH_BYTES_MAX (64 * KIB) /* a job that holds more is a single line */

/* Start from a zeroed one. An idle one holds no memory. */
struct batcher {
    struct buffer bytes;
    size_t taken;                /* by jobs */
    size_t whole;                /* the end of the last whole line */
    size_t batch_size;           /* in bytes; 0 for the largest */
    struct error *refusal;       /* of the unfinished line, which then counts as whole */
    bool is_skipping;            /* the rest of a refused line */
    struct buffer after_refusal; /* what arrived together with that line's end */
};

/* Call only when there are no whole lines waiting. */
void batcher_add(struct batcher *batcher, struct span bytes, const struct limits *limits);

/* At the end of input: the last line needs no line end, unless it may have been cut short. */
void batcher_end(struct batcher *batcher, bool is_cut_short);

/* Answers the unfinished line with an error, and frees its memory. */
void batcher_refuse(struct batcher *batcher, const struct error *error);

static inline bool batcher_has_lines(const struct batcher *batcher)
{
    return batcher->taken < batcher->whole || batcher->refusal;
}

static inline size_t batcher_unfinished(const struct batcher *batcher)
{
    return batcher->bytes.size - batcher->whole;
}

/* Makes a job of the next lines that go in one lane. `is_idle` says that the connection has no
 * other work, so that a lone request can be tried at once. */
struct job *batcher_take(struct batcher *batcher, const struct limits *limits, bool is_idle);

/* Sizes later batches by whether a job got through its lines. */
void batcher_learn(struct batcher *batcher, bool got_through);

void batcher_free(struct batcher *batcher);
