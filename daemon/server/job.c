#include "daemon/server/job.h"

#include <stdlib.h>

#define OUTPUT_SHARE (256 * KIB)

/* How long one request may take in each lane, before it starts again in the next. */
static const uint64_t slices[] = {[LANE_LOOP] = 300 * MICROSECOND, [LANE_QUICK] = 10 * MILLISECOND};

/* Whether a job has had its share of time and output. The loop's thread has little to spare, and so
 * has a daemon whose buffers are full. */
static bool has_had_share(const struct job *job, const struct budget *budget, uint64_t spent)
{
    if (spent >= (job->lane == LANE_LOOP ? 1 : 10) * MILLISECOND)
        return true;
    return job->output.size >= REPLY_ALWAYS_SENT &&
           (job->output.size >= OUTPUT_SHARE || budget_is_exceeded(budget, RESOURCE_BUFFERS));
}

struct span job_next_line(struct span *rest)
{
    struct span line = span_cut(rest, '\n');
    line.size -= line.size && line.data[line.size - 1] == '\r';
    return line;
}

static bool is_blank(struct span line)
{
    for (size_t i = 0; i < line.size; i++)
        if (line.data[i] != ' ' && line.data[i] != '\t')
            return false;
    return true;
}

static bool answer(struct job *job, struct context *context, enum verb verb, struct span line,
                   uint64_t now, enum error_code *code)
{
    static const struct error stopping = {ERROR_BUSY, "the daemon is stopping"};
    const struct error *refusal = job->refusal;
    if (!refusal && atomic_load_explicit(job->cancelled, memory_order_relaxed))
        refusal = &stopping;
    if (refusal) {
        *code = refusal->code;
        dispatch_refuse(context, verb, line, refusal);
        return true;
    }
    uint64_t end = job->lane < COUNT_OF(slices) ? now + slices[job->lane] : UINT64_MAX;
    return dispatch_answer(context, verb, line, &(struct slice){now, end, job->cancelled}, code);
}

void job_run(struct job *job, struct runner *runner)
{
    struct context context = {.catalog = job->catalog,
                              .session = job->session,
                              .stats = runner->stats,
                              .workspace = &runner->workspace,
                              .out = &job->output};
    const uint64_t start = clock_now();
    uint64_t now = start;
    struct span rest = buffer_span(&job->input);
    while (rest.size && !has_had_share(job, runner->workspace.budget, now - start)) {
        struct span line = job_next_line(&rest);
        if (!is_blank(line) || job->refusal) {
            enum verb verb = verb_of(line);
            enum error_code code = ERROR_NONE;
            job->is_too_slow = !answer(job, &context, verb, line, now, &code);
            if (job->is_too_slow)
                break;
            now = clock_now();
            if (!atomic_load_explicit(job->cancelled, memory_order_relaxed))
                stats_count(runner->counters, verb, code, now - job->received);
        }
        job->taken = job->input.size - rest.size;
    }
    context_free(&context);
    workspace_return_scratch(&runner->workspace);
}

static struct job *add_after(struct job *job, struct span lines, enum lane lane)
{
    struct job *next = allocate(1, sizeof *next);
    *next = (struct job){.next = job->next,
                         .connection = job->connection,
                         .lane = lane,
                         .runs_alone = job->runs_alone,
                         .catalog = catalog_hold(job->catalog),
                         .session = job->session,
                         .cancelled = job->cancelled,
                         .received = job->received};
    buffer_add_span(&next->input, lines);
    job->next = next;
    return next;
}

/* Halves, so that a batch of slow requests soon spreads over every worker. */
size_t job_split(struct job *job)
{
    struct span rest = span_after(buffer_span(&job->input), job->taken);
    bool moves_on = job->is_too_slow || job->lane == LANE_LOOP;
    enum lane lane = moves_on ? (enum lane)(job->lane + 1) : job->lane;
    size_t count = 0;
    if (rest.size) {
        struct span second = span_after(rest, rest.size / 2 - (rest.size > 1));
        span_cut(&second, '\n');
        struct job *first = add_after(job, (struct span){rest.data, rest.size - second.size}, lane);
        if (second.size)
            add_after(first, second, lane);
        count = second.size ? 2 : 1;
    }
    buffer_free(&job->input);
    catalog_release(job->catalog);
    job->catalog = NULL;
    return count;
}

void job_free(struct job *job)
{
    catalog_release(job->catalog);
    buffer_free(&job->input);
    buffer_free(&job->output);
    free(job->refusal);
    free(job);
}
