#include "daemon/verbs/dispatch.h"

#include "daemon/verbs/resolve.h"

#include <inttypes.h>

static const struct handler no_handler = {.lane = LANE_LOOP};

const struct handler *const handlers[NUMBER_OF_VERBS + 1] = {
#define VERB(ID, name, ...) &name##_handler,
#include "common/protocol/verbs.def"
#undef VERB
    &no_handler,
};

static bool resolve(struct request *request, const struct handler *handler)
{
    const uint64_t sets = handler->resolves_itself ? 0 : verb_table[request->verb].sets;
    return (!(sets & WITH_DICTIONARY) || resolve_lexicon(request, handler->needs_no_words)) &&
           (!(sets & WITH_RULES) ||
            (resolve_rules(request, request_text(request, KEY_RULES)) &&
             (!(sets & WITH_DICTIONARY) || resolve_rules_for_words(request)) &&
             rules_check_served(request->rules, handler->rules,
                                request->verb == VERB_CLASSES ? "a proof"
                                                              : verb_table[request->verb].name.data,
                                request->error)));
}

static enum lane first_lane(const struct request *request, const struct handler *handler)
{
    return handler->cost ? handler->cost(request) : handler->lane;
}

void dispatch_explain_cancel(const struct session *session, struct error *error)
{
    const char *limit = session->halted_for;
    if (limit)
        error_format(error, ERROR_BUSY, "the request was halted: " GAVE_WAY, limit);
    else
        error_format(error, ERROR_BUSY, "the daemon is stopping");
}

/* After a request has failed: puts it off if it can do better, or else makes its error precise. */
static void review_halt(struct request *request, const struct slice *slice, uint64_t milliseconds)
{
    struct context *context = request->context;
    const struct workspace *workspace = context->workspace;
    if (workspace->halt == HALT_TOTAL_MEMORY && workspace->wanted)
        context->need = (struct need){context->lane, RESOURCE_REQUEST_MEMORY, workspace->wanted};
    if (workspace->halt != HALT_TIME)
        return;
    if (slice->cancelled && atomic_load(slice->cancelled))
        dispatch_explain_cancel(context->session, request->error);
    else if (slice->end < slice->start + milliseconds * MILLISECOND)
        context->need.lane = context->lane + 1;
    else if (request->error->code == ERROR_TIMEOUT)
        error_format(request->error, ERROR_TIMEOUT, "the request ran past %s (%g s)",
                     milliseconds == request->limits->request_milliseconds
                         ? "the limit request_seconds"
                         : "its timeout",
                     (double)milliseconds / 1000);
}

/* Sets the limits and runs the handler. */
static bool run(struct request *request, const struct slice *slice)
{
    struct workspace *workspace = request->context->workspace;
    const struct handler *handler = handlers[request->verb];
    uint64_t milliseconds = 0;
    if (!request_timeout(request, &milliseconds))
        return false;
    uint64_t deadline = slice->start + milliseconds * MILLISECOND;
    workspace->allowance = (struct allowance){
        .deadline = deadline < slice->end ? deadline : slice->end,
        .cancelled = slice->cancelled,
        .memory = request->limits->request_bytes,
    };
    bool ok = resolve(request, handler) &&
              (handler->lane != LANE_QUICK ||
               request_needs_lane(request, first_lane(request, handler))) &&
              handler->answer(request);
    if (!ok)
        review_halt(request, slice, milliseconds);
    resolve_release(request);
    workspace_reset(workspace);
    return ok;
}

static bool check_reply_size(struct request *request, size_t size)
{
    const struct limits *limits = request->limits;
    const bool is_own = size > limits->request_bytes;
    return (!is_own && size <= limits->total_buffer_bytes) ||
           FAIL(request->error, ERROR_TOO_LARGE,
                "a reply of at least %zu bytes passes the limit %s (%" PRIu64 ")", size,
                is_own ? "request_bytes" : "total_buffer_bytes",
                is_own ? limits->request_bytes : limits->total_buffer_bytes);
}

static bool find_reply_room(struct context *context, const struct slice *slice, size_t size)
{
    if (size <= slice->reply_room ||
        budget_has_room(context->workspace->budget, RESOURCE_BUFFERS, size - slice->reply_room))
        return true;
    context->need = (struct need){context->lane, RESOURCE_BUFFERS, size};
    return false;
}

/* Runs a request whose reply may outgrow its limits, or the system's memory. */
static bool run_guarded(struct request *request, const struct slice *slice)
{
    const struct limits *limits = request->limits;
    struct buffer_guard guard = {
        .buffer = request->out,
        .start = request->out->size,
        .most = size_max(size_min(limits->request_bytes, limits->total_buffer_bytes),
                         REPLY_ALWAYS_SENT),
    };
    buffer_guard = &guard;
    bool ok = run(request, slice);
    buffer_guard = NULL;
    const size_t size = guard.lost + request->out->size - guard.start;
    if (guard.has_failed) {
        request->context->need = (struct need){0};
        return (size <= REPLY_ALWAYS_SENT || check_reply_size(request, size)) &&
               FAIL_NO_MEMORY(request->error);
    }
    return ok && (size <= REPLY_ALWAYS_SENT || (check_reply_size(request, size) &&
                                                find_reply_room(request->context, slice, size)));
}

void dispatch_refuse(struct context *context, enum verb verb, struct span line,
                     const struct error *error)
{
    if (handlers[verb]->note_failure)
        handlers[verb]->note_failure(context->session, line, error->code);
    /* The failed line may have been meant as a part of the upload. */
    session_close_upload(context->session);
    buffer_printf(context->out, "err %s %s\n", error_token(error->code), error->message);
}

bool dispatch_answer(struct context *context, enum verb verb, struct span line,
                     const struct slice *slice, enum error_code *code)
{
    struct error error;
    struct request request;
    const size_t start = context->out->size;
    context->need = (struct need){0};
    *code = ERROR_NONE;
    if (request_parse(&request, context, verb, line, &error) && run_guarded(&request, slice))
        return true;
    buffer_cut(context->out, start);
    if (context->need.lane > context->lane || context->need.amount)
        return false;
    *code = error.code;
    dispatch_refuse(context, verb, line, &error);
    return true;
}
