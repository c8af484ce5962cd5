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
    const unsigned sets = handler->resolves_itself ? 0 : verb_table[request->verb].sets;
    return (!(sets & WITH_DICTIONARY) || resolve_lexicon(request, handler->needs_no_words)) &&
           (!(sets & WITH_RULES) || resolve_rules(request, request_text(request, KEY_RULES)));
}

/* Sets the limits and runs the handler. */
static bool run(struct request *request, const struct slice *slice, bool *is_postponed)
{
    struct workspace *workspace = request->context->workspace;
    const struct handler *handler = handlers[request->verb];
    uint64_t milliseconds = 0;
    if (!request_timeout(request, &milliseconds) || !resolve(request, handler))
        return false;
    uint64_t deadline = slice->start + milliseconds * MILLISECOND;
    workspace->allowance = (struct allowance){
        .deadline = deadline < slice->end ? deadline : slice->end,
        .cancelled = slice->cancelled,
        .memory = request->limits->request_bytes,
    };
    bool ok = handler->answer(request);
    bool is_late = !ok && workspace->halt == HALT_TIME;
    workspace_reset(workspace);
    if (is_late && slice->cancelled && atomic_load(slice->cancelled))
        return FAIL(request->error, ERROR_BUSY, "the daemon is stopping");
    *is_postponed = is_late && slice->end < deadline;
    if (is_late && request->error->code == ERROR_TIMEOUT)
        return FAIL(request->error, ERROR_TIMEOUT, "the request ran past %s (%g s)",
                    milliseconds == request->limits->request_milliseconds
                        ? "the limit request_seconds"
                        : "its timeout",
                    (double)milliseconds / 1000);
    return ok;
}

static bool check_room(struct request *request, size_t size)
{
    const uint64_t limit = request->limits->total_buffer_bytes;
    if (size <= REPLY_ALWAYS_SENT)
        return true;
    if (size > request->limits->request_bytes)
        return FAIL(request->error, ERROR_TOO_LARGE,
                    "a reply of %zu bytes passes the limit request_bytes (%" PRIu64 ")", size,
                    request->limits->request_bytes);
    if (budget_held(request->context->workspace->budget, RESOURCE_BUFFERS) + size <= limit)
        return true;
    return FAIL(request->error, size > limit ? ERROR_TOO_LARGE : ERROR_BUSY,
                "a reply of %zu bytes does not fit within the limit total_buffer_bytes (%" PRIu64
                ")",
                size, limit);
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

    size_t start = context->out->size;
    bool is_postponed = false;
    *code = ERROR_NONE;
    if (request_parse(&request, context, verb, line, &error) &&
        run(&request, slice, &is_postponed) && check_room(&request, context->out->size - start))
        return true;
    buffer_cut(context->out, start);
    if (is_postponed)
        return false;
    *code = error.code;
    dispatch_refuse(context, verb, line, &error);
    return true;
}
