#include "daemon/server/intake.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    BATCH_LEAST = 256,
    BATCH_MOST = 16384,
    INSTANT_LINE = 512, /* the longest that the loop's thread tries itself */
    QUICK_LINE = 4096,
    KEPT_OF_REFUSED = 256,
};

static bool check_length(struct span line, const struct limits *limits, struct error *error)
{
    if (line.size <= size_min(WIRE_SHORT_LINE, limits->line_bytes))
        return true;
    const struct verb *verb = verb_of((struct span){line.data, size_min(line.size, 64)});
    if (line.size > limits->line_bytes)
        return FAIL(error, ERROR_LINE_TOO_LONG,
                    "the line is longer than the limit line_bytes (%" PRIu64 ")",
                    limits->line_bytes);
    return (verb && verb->takes & TAKES_BOARD) ||
           FAIL(error, ERROR_LINE_TOO_LONG,
                "the line is longer than the limit for a request without a board (%" PRIu64 ")",
                WIRE_SHORT_LINE);
}

static struct error *copy_of(const struct error *error)
{
    return memcpy(allocate(1, sizeof *error), error, sizeof *error);
}

void intake_refuse(struct intake *intake, const struct error *error)
{
    struct buffer kept = {0};
    size_t end = intake->whole + size_min(intake_unfinished(intake), KEPT_OF_REFUSED);
    buffer_add(&kept, intake->bytes.data + intake->taken, end - intake->taken);
    buffer_free(&intake->bytes);
    intake->bytes = kept;
    intake->whole -= intake->taken;
    intake->taken = 0;
    intake->refusal = copy_of(error);
    intake->is_skipping = true;
}

void intake_add(struct intake *intake, struct span bytes, const struct limits *limits)
{
    if (intake->is_skipping) {
        span_cut(&bytes, '\n');
        intake->is_skipping = !bytes.data;
    }
    if (bytes.size == 0)
        return;
    buffer_drop(&intake->bytes, intake->taken);
    intake->taken = intake->whole = 0;
    const char *last_end = memrchr(bytes.data, '\n', bytes.size);
    if (last_end)
        intake->whole = intake->bytes.size + (size_t)(last_end - bytes.data) + 1;
    buffer_add_span(&intake->bytes, bytes);

    struct error error;
    struct span unfinished = span_after(buffer_span(&intake->bytes), intake->whole);
    unfinished.size -= span_ends(unfinished, "\r");
    if (!check_length(unfinished, limits, &error))
        intake_refuse(intake, &error);
}

void intake_end(struct intake *intake, bool is_cut_short)
{
    if (is_cut_short)
        intake->bytes.size = intake->whole;
    intake->whole = intake->bytes.size;
}

struct manner {
    enum pace pace;
    bool runs_alone;
};

static struct manner manner_of(struct span line)
{
    const struct verb *verb = verb_of(line);
    struct manner manner = {verb ? verb->pace : PACE_INSTANT, verb && verb->runs_alone};
    if (line.size > QUICK_LINE && manner.pace < PACE_LONG)
        manner.pace = manner.runs_alone || !verb ? PACE_QUICK : PACE_LONG;
    struct span word;
    if (manner.pace == PACE_RELOAD && wire_next(&line, &word) && wire_next(&line, &word))
        manner.pace = PACE_INSTANT; /* it takes no arguments, and will be refused */
    return manner;
}

/* Takes off `rest` the lines that can join a job of this manner. Instant ones can join any. */
static void extend_batch(struct span *rest, struct manner *manner, size_t room,
                         const struct limits *limits)
{
    const size_t start = rest->size;
    while (rest->size && manner->pace <= PACE_QUICK && start - rest->size < room) {
        struct span after = *rest;
        struct span line = job_next_line(&after);
        struct manner next = manner_of(line);
        if (next.pace > PACE_QUICK || next.runs_alone != manner->runs_alone ||
            line.size > size_min(room, limits->line_bytes))
            return;
        manner->pace = next.pace > manner->pace ? next.pace : manner->pace;
        *rest = after;
    }
}

/* A huge line is not copied: the job takes the whole buffer, and gives back what follows. */
static void move_lines(struct intake *intake, struct job *job, size_t size)
{
    if (intake->taken > 0 || size < intake->bytes.size / 2) {
        buffer_add(&job->input, intake->bytes.data + intake->taken, size);
        intake->taken += size;
    } else {
        job->input = intake->bytes;
        intake->bytes = (struct buffer){0};
        buffer_add_span(&intake->bytes, span_after(buffer_span(&job->input), size));
        intake->whole -= size;
        job->input.size = size;
    }
    if (intake->taken == intake->bytes.size) {
        buffer_free(&intake->bytes);
        intake->taken = intake->whole = 0;
    }
}

struct job *intake_take(struct intake *intake, const struct limits *limits, bool is_idle)
{
    struct job *job = allocate(1, sizeof *job);
    struct error error;
    if (intake->taken == intake->whole) {
        job->refusal = intake->refusal;
        intake->refusal = NULL;
        intake->whole = intake->bytes.size;
    }
    const size_t size = intake->whole - intake->taken;
    struct span rest = {intake->bytes.data + intake->taken, size};
    struct span line = job_next_line(&rest);
    struct manner manner = manner_of(line);
    if (!job->refusal && !check_length(line, limits, &error))
        job->refusal = copy_of(&error);

    bool is_lone = is_idle && rest.size == 0 && line.size <= INSTANT_LINE;
    if (job->refusal || (is_lone && manner.pace == PACE_QUICK))
        manner.pace = PACE_INSTANT;
    else
        extend_batch(&rest, &manner, intake->batch_size ? intake->batch_size : BATCH_MOST, limits);
    job->pace = manner.pace;
    job->runs_alone = manner.runs_alone;
    move_lines(intake, job, size - rest.size);
    return job;
}

void intake_learn(struct intake *intake, bool got_through)
{
    size_t size = intake->batch_size ? intake->batch_size : BATCH_MOST;
    intake->batch_size =
        got_through ? size_min(size + size / 16, BATCH_MOST) : size_max(size / 2, BATCH_LEAST);
}

void intake_free(struct intake *intake)
{
    buffer_free(&intake->bytes);
    free(intake->refusal);
    *intake = (struct intake){0};
}
