#include "daemon/server/batcher.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    BATCH_LEAST = 256,
    BATCH_MOST = 16384,
    LOOP_LINE = 512, /* the longest that the loop's thread reads to estimate its cost */
    QUICK_LINE = 4096,
    QUICK_LIST_LINE = 32768, /* for a verb that only stores words */
};

static bool check_length(struct span line, const struct limits *limits, struct error *error)
{
    if (line.size <= size_min(WIRE_SHORT_LINE, limits->line_bytes))
        return true;
    enum verb verb = verb_of((struct span){line.data, size_min(line.size, 64)});
    if (line.size > limits->line_bytes)
        return FAIL(error, ERROR_LINE_TOO_LONG,
                    "the line is longer than the limit line_bytes (%" PRIu64 ")",
                    limits->line_bytes);
    return verb_table[verb].sets & WITH_BOARD ||
           FAIL(error, ERROR_LINE_TOO_LONG,
                "the line is longer than the limit for a request without a board (%" PRIu64 ")",
                WIRE_SHORT_LINE);
}

static struct error *copy_of(const struct error *error)
{
    return memcpy(allocate(1, sizeof *error), error, sizeof *error);
}

void batcher_refuse(struct batcher *batcher, const struct error *error)
{
    struct buffer kept = {0};
    size_t end = batcher->whole + size_min(batcher_unfinished(batcher), KEPT_OF_REFUSED);
    buffer_add(&kept, batcher->bytes.data + batcher->taken, end - batcher->taken);
    buffer_free(&batcher->bytes);
    batcher->bytes = kept;
    batcher->whole -= batcher->taken;
    batcher->taken = 0;
    batcher->refusal = copy_of(error);
    batcher->is_skipping = true;
}

void batcher_add(struct batcher *batcher, struct span bytes, const struct limits *limits)
{
    assert(!batcher_has_lines(batcher));
    if (batcher->is_skipping) {
        span_cut(&bytes, '\n');
        batcher->is_skipping = !bytes.data;
    }
    if (bytes.size == 0)
        return;
    buffer_drop(&batcher->bytes, batcher->taken);
    batcher->taken = batcher->whole = 0;
    struct error error;
    /* Only a long line needs much, so it is the one to be refused. */
    if (batcher->bytes.size > BATCH_BYTES_MAX && !buffer_try_reserve(&batcher->bytes, bytes.size)) {
        (void)FAIL_NO_MEMORY(&error);
        batcher_refuse(batcher, &error);
        span_cut(&bytes, '\n');
        batcher->is_skipping = !bytes.data;
        buffer_add_span(&batcher->after_refusal, bytes);
        return;
    }
    const char *last_end = memrchr(bytes.data, '\n', bytes.size);
    if (last_end)
        batcher->whole = batcher->bytes.size + (size_t)(last_end - bytes.data) + 1;
    buffer_add_span(&batcher->bytes, bytes);

    struct span unfinished = span_after(buffer_span(&batcher->bytes), batcher->whole);
    unfinished.size -= span_ends(unfinished, "\r");
    if (!check_length(unfinished, limits, &error))
        batcher_refuse(batcher, &error);
}

void batcher_end(struct batcher *batcher, bool is_cut_short)
{
    if (is_cut_short)
        batcher->bytes.size = batcher->whole;
    batcher->whole = batcher->bytes.size;
}

struct schedule {
    enum lane lane;
    bool runs_alone;
};

/* Whether a line holds nothing but its verb and spaces. */
static bool is_bare(struct span line, enum verb verb)
{
    return line.size - span_count(line, ' ') == verb_table[verb].name.size;
}

static struct schedule schedule_of(struct span line)
{
    enum verb verb = verb_of(line);
    struct schedule schedule = {handlers[verb]->lane, handlers[verb]->runs_alone};
    if (line.size > QUICK_LINE && schedule.lane < LANE_LONG)
        schedule.lane =
            verb == VERB_UNKNOWN || (schedule.runs_alone && line.size <= QUICK_LIST_LINE)
                ? LANE_QUICK
                : LANE_LONG;
    if (handlers[verb]->lane == LANE_RELOAD && !is_bare(line, verb))
        schedule.lane = line.size > QUICK_LINE ? LANE_QUICK : LANE_LOOP; /* it will be refused */
    return schedule;
}

/* Takes off `rest` the lines that can join a job of this schedule. Those for the loop's thread can
 * join any. */
static void extend_batch(struct span *rest, struct schedule *schedule, size_t room,
                         const struct limits *limits)
{
    const size_t start = rest->size;
    while (rest->size && schedule->lane <= LANE_QUICK && start - rest->size < room) {
        struct span after = *rest;
        struct span line = job_next_line(&after);
        struct schedule next = schedule_of(line);
        if (next.lane > LANE_QUICK || next.runs_alone != schedule->runs_alone ||
            line.size > size_min(room, limits->line_bytes))
            return;
        schedule->lane = next.lane > schedule->lane ? next.lane : schedule->lane;
        *rest = after;
    }
}

/* A huge line is not copied: the job takes the whole buffer, and gives back what follows. */
static void move_lines(struct batcher *batcher, struct job *job, size_t size)
{
    if (batcher->taken > 0 || size < batcher->bytes.size / 2) {
        buffer_add(&job->input, batcher->bytes.data + batcher->taken, size);
        batcher->taken += size;
    } else {
        job->input = batcher->bytes;
        batcher->bytes = (struct buffer){0};
        buffer_add_span(&batcher->bytes, span_after(buffer_span(&job->input), size));
        batcher->whole -= size;
        job->input.size = size;
    }
    if (batcher->taken == batcher->bytes.size) {
        buffer_free(&batcher->bytes);
        batcher->taken = batcher->whole = 0;
    }
}

struct job *batcher_take(struct batcher *batcher, const struct limits *limits, bool is_idle)
{
    assert(batcher_has_lines(batcher));
    struct job *job = allocate(1, sizeof *job);
    struct error error;
    if (batcher->taken == batcher->whole) {
        job->refusal = batcher->refusal;
        batcher->refusal = NULL;
        batcher->whole = batcher->bytes.size;
    }
    const size_t size = batcher->whole - batcher->taken;
    struct span rest = {batcher->bytes.data + batcher->taken, size};
    struct span line = job_next_line(&rest);
    struct schedule schedule = schedule_of(line);
    if (!job->refusal && !check_length(line, limits, &error))
        job->refusal = copy_of(&error);

    bool is_lone = is_idle && rest.size == 0 && line.size <= LOOP_LINE;
    if (job->refusal || (is_lone && schedule.lane == LANE_QUICK))
        schedule.lane = LANE_LOOP;
    else if (line.size <= BATCH_MOST) /* so that a batch stays within BATCH_BYTES_MAX */
        extend_batch(&rest, &schedule, batcher->batch_size ? batcher->batch_size : BATCH_MOST,
                     limits);
    job->lane = schedule.lane;
    job->runs_alone = schedule.runs_alone;
    move_lines(batcher, job, size - rest.size);
    if (UNLIKELY(batcher->after_refusal.size)) {
        struct buffer following = batcher->after_refusal;
        batcher->after_refusal = (struct buffer){0};
        batcher_add(batcher, buffer_span(&following), limits);
        buffer_free(&following);
    }
    return job;
}

void batcher_learn(struct batcher *batcher, bool got_through)
{
    size_t size = batcher->batch_size ? batcher->batch_size : BATCH_MOST;
    batcher->batch_size =
        got_through ? size_min(size + size / 16, BATCH_MOST) : size_max(size / 2, BATCH_LEAST);
}

void batcher_free(struct batcher *batcher)
{
    buffer_free(&batcher->bytes);
    buffer_free(&batcher->after_refusal);
    free(batcher->refusal);
    *batcher = (struct batcher){0};
}
