#include "daemon/server/job.h"

#include "common/base/reserve.h"

#include <stdlib.h>

/* So much fits a socket's usual buffer, and goes in one write. */
#define OUTPUT_SHARE (128 * KIB)

/* How long a job may take, and how long one request may before it starts again in the next lane. */
static uint64_t slice_of(const struct job *job, const struct runner *runner)
{
    if (job->lane == LANE_LOOP)
        return 300 * MICROSECOND;
    return runner->user_count && *runner->user_count > 1 ? 2 * MILLISECOND : 10 * MILLISECOND;
}

/* Whether a job has had its share of time and output. A daemon whose buffers are full has little to
 * spare, and one that lives on its reserves has less: every queued job draws on those. */
static bool has_had_share(const struct job *job, const struct runner *runner, uint64_t spent)
{
    if (spent >= (job->lane == LANE_LOOP ? LOOP_SHARE : slice_of(job, runner)))
        return true;
    if (job->output.size && !reserve_is_whole())
        return true;
    return job->output.size >= REPLY_ALWAYS_SENT &&
           (job->output.size >= OUTPUT_SHARE || budget_lacks_buffers(runner->workspace.budget));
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

/* Whether the client has left, or the daemon is stopping. */
static bool is_unwanted(const struct job *job)
{
    return atomic_load(job->cancelled) && !job->session->halted_for;
}

/* Whether it must stop for another user's sake. A reload that is done is still answered. */
static bool is_halted(const struct job *job)
{
    return job->session->halted_for && job->lane != LANE_RELOAD;
}

static bool answer(struct job *job, struct context *context, enum verb verb, struct span line,
                   const struct slice *slice, enum error_code *code)
{
    struct error cancel;
    const struct error *refusal = job->refusal;
    if (!refusal && atomic_load_explicit(job->cancelled, memory_order_relaxed)) {
        dispatch_explain_cancel(job->session, &cancel);
        refusal = &cancel;
    }
    if (!refusal)
        return dispatch_answer(context, verb, line, slice, code);
    *code = refusal->code;
    dispatch_refuse(context, verb, line, refusal);
    return true;
}

uint64_t job_run(struct job *job, struct runner *runner)
{
    struct workspace *workspace = &runner->workspace;
    struct context context = {.catalog = job->catalog,
                              .session = job->session,
                              .stats = runner->stats,
                              .workspace = workspace,
                              .out = &job->output,
                              .lane = job->lane};
    workspace->holder = &job->session->holder;
    workspace->prepaid = job->granted[RESOURCE_REQUEST_MEMORY];
    const uint64_t start = clock_now();
    uint64_t now = start;
    struct span rest = buffer_span(&job->input);
    /* A halt is for the request that is running. Those after it wait until the halt is over. */
    while (rest.size && !has_had_share(job, runner, now - start) && !is_halted(job)) {
        if (job->lane != LANE_LOOP)
            now = workspace_make_way(workspace, now);
        struct span line = job_next_line(&rest);
        if (!is_blank(line) || job->refusal) {
            const struct slice slice = {
                .start = now - job->spent,
                .end = job->lane < LANE_LONG ? now + slice_of(job, runner) : UINT64_MAX,
                .cancelled = job->cancelled,
                .reply_room = job->granted[RESOURCE_BUFFERS],
            };
            enum verb verb = verb_of(line);
            enum error_code code = ERROR_NONE;
            job->is_put_off = !answer(job, &context, verb, line, &slice, &code);
            now = clock_now();
            if (job->is_put_off) {
                job->need = context.need;
                job->spent = context.need.amount ? now - slice.start : job->spent;
                break;
            }
            if (!is_unwanted(job))
                stats_count(runner->counters, verb, code, now - job->received);
        }
        job->taken = job->input.size - rest.size;
    }
    job->granted[RESOURCE_REQUEST_MEMORY] = workspace->prepaid;
    workspace->holder = NULL;
    workspace->prepaid = 0;
    context_free(&context);
    workspace_return_scratch(workspace);
    return now - start;
}

static struct job *add_after(struct job *job, enum lane lane)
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
    job->next = next;
    return next;
}

static void give_back_room(struct job *job)
{
    if (job->granted[RESOURCE_REQUEST_MEMORY])
        holder_give_back(&job->session->holder, job->granted[RESOURCE_REQUEST_MEMORY]);
    memset(job->granted, 0, sizeof job->granted); /* the connection counts buffers anew */
}

/* Passes on what belongs to the first line that was left. A huge line is not copied. */
static void hand_over(struct job *job, struct job *heir, struct span lines)
{
    if (lines.size == job->input.size) {
        heir->input = job->input;
        job->input = (struct buffer){0};
    } else {
        buffer_add_span(&heir->input, lines);
    }
    heir->need = job->need;
    heir->spent = job->spent;
    heir->refusal = job->refusal;
    job->refusal = NULL;
    memcpy(heir->granted, job->granted, sizeof job->granted);
    memset(job->granted, 0, sizeof job->granted);
}

/* Halves, so that a batch of slow requests soon spreads over every worker. */
size_t job_split(struct job *job)
{
    struct span rest = span_after(buffer_span(&job->input), job->taken);
    enum lane lane = job->is_put_off ? job->need.lane : job->lane;
    lane = lane == LANE_LOOP ? LANE_QUICK : lane;
    size_t count = 0;
    if (rest.size) {
        struct span second =
            span_after(rest, job->need.amount ? 0 : rest.size / 2 - (rest.size > 1));
        span_cut(&second, '\n');
        if (second.size)
            buffer_add_span(&add_after(job, lane)->input, second);
        hand_over(job, add_after(job, lane), (struct span){rest.data, rest.size - second.size});
        count = second.size ? 2 : 1;
    }
    give_back_room(job);
    buffer_free(&job->input);
    catalog_release(job->catalog);
    job->catalog = NULL;
    return count;
}

void job_refuse(struct job *job, const struct error *error)
{
    assert(job->state == JOB_WAITING);
    if (!job->refusal)
        job->refusal = memcpy(allocate(1, sizeof *error), error, sizeof *error);
    buffer_cut(&job->input, size_min(job->input.size, KEPT_OF_REFUSED));
    give_back_room(job);
    job->need.amount = 0;
    job->lane = LANE_LOOP;
}

void job_free(struct job *job)
{
    give_back_room(job);
    catalog_release(job->catalog);
    buffer_free(&job->input);
    buffer_free(&job->output);
    free(job->refusal);
    free(job);
}
