#include "daemon/server/request.h"

#include "common/text.h"
#include "daemon/server/selection.h"
#include "daemon/server/verbs.h"

#include <inttypes.h>

void context_free(struct context *context)
{
    lexicon_close(&context->lexicon);
    word_forms_free(&context->forms);
}

struct span request_value(const struct request *request, const char *key)
{
    for (size_t i = 0; i < request->field_count; i++)
        if (span_is(request->fields[i].key, key))
            return request->fields[i].value;
    return (struct span){0};
}

bool request_number(struct request *request, const char *key, uint64_t least, uint64_t most,
                    uint64_t *number)
{
    struct span value = request_value(request, key);
    return !value.data || (span_to_number(value, number) && *number >= least && *number <= most) ||
           FAIL(request->error, ERROR_BAD_VALUE,
                "%s takes a number from %" PRIu64 " to %" PRIu64 ", not \"%.*s\"", key, least, most,
                SHOWN(value));
}

bool request_boolean(struct request *request, const char *key, bool *boolean)
{
    struct span value = request_value(request, key);
    return !value.data || span_to_boolean(value, boolean) ||
           FAIL(request->error, ERROR_BAD_VALUE, "%s takes true or false, not \"%.*s\"", key,
                SHOWN(value));
}

bool request_choice(struct request *request, const char *key, const char *choices, size_t *choice)
{
    struct span value = request_value(request, key);
    if (!value.data)
        return true;
    struct span rest = span_of(choices);
    for (*choice = 0; rest.size; ++*choice)
        if (span_equal(span_cut(&rest, ','), value))
            return true;
    return FAIL(request->error, ERROR_BAD_VALUE, "%s takes one of %s, not \"%.*s\"", key, choices,
                SHOWN(value));
}

bool request_timeout(struct request *request, uint64_t *milliseconds)
{
    const struct session *session = request->context->session;
    const uint64_t limit = request->limits->request_milliseconds;
    struct span value = request_value(request, "timeout");
    *milliseconds = session->timeout_milliseconds ? session->timeout_milliseconds : limit;
    if (value.data && (!span_to_thousandths(value, milliseconds) || *milliseconds == 0))
        return FAIL(request->error, ERROR_BAD_VALUE,
                    "timeout takes seconds, such as 5 or 0.25, not \"%.*s\"", SHOWN(value));
    if (*milliseconds <= limit || session->is_privileged)
        return true;
    *milliseconds = limit;
    return !value.data ||
           FAIL(request->error, ERROR_DENIED,
                "only root and the daemon's owner may pass the limit request_seconds (%g)",
                (double)limit / 1000);
}

bool request_board(struct request *request, struct board *board)
{
    board_init(board, &request->lexicon->base->folding, request->rules,
               request->context->workspace);
    return board_parse(board, request->first, request->limits->board_cells, request->error);
}

struct span request_rest(const struct request *request)
{
    return span_after(request->words,
                      (size_t)(request->first.data - request->words.data) + request->first.size);
}

bool request_halted(struct request *request)
{
    return workspace_explain(request->context->workspace, request->error);
}

bool request_end(struct request *request)
{
    buffer_add_byte(request->out, '\n');
    return true;
}

static bool add_field(struct request *request, struct field field)
{
    if (!verb_check_key(request->verb, field.key, request->error))
        return false;
    for (size_t i = 0; i < request->field_count; i++)
        if (span_equal(request->fields[i].key, field.key))
            return FAIL(request->error, ERROR_BAD_REQUEST, "%.*s is given twice", SHOWN(field.key));
    request->fields[request->field_count++] = field; /* no verb has more keys than fit */
    return true;
}

static bool split(struct request *request, struct span line)
{
    size_t printable = text_printable_size(line);
    if (printable < line.size)
        return FAIL(request->error, ERROR_BAD_ENCODING,
                    "byte %zu (0x%02x) is a control character or is not UTF-8", printable + 1,
                    (uint8_t)line.data[printable]);
    struct span word;
    wire_next(&line, &word);
    if (!request->verb)
        return verb_refuse(word, request->error);
    request->words = line;
    while (wire_next(&line, &word)) {
        struct span value = word;
        struct span key = span_cut(&value, '=');
        if (value.data && !add_field(request, (struct field){key, value}))
            return false;
        if (!value.data && request->argument_count++ == 0)
            request->first = word;
    }
    return (request->argument_count >= request->verb->least &&
            request->argument_count <= request->verb->most) ||
           FAIL(request->error, ERROR_BAD_REQUEST, "usage: %s%s%s", request->verb->name,
                request->verb->arguments[0] ? " " : "", request->verb->arguments);
}

/* Sets the limits and runs the handler. */
static bool run(struct request *request, const struct slice *slice, bool *is_postponed)
{
    struct workspace *workspace = request->context->workspace;
    uint64_t milliseconds = 0;
    if (!request_timeout(request, &milliseconds) || !selection_resolve(request))
        return false;
    uint64_t deadline = slice->start + milliseconds * MILLISECOND;
    workspace->allowance = (struct allowance){
        .deadline = deadline < slice->end ? deadline : slice->end,
        .cancelled = slice->cancelled,
        .memory = request->limits->request_bytes,
        .total_memory = &request->context->stats->request_memory,
    };
    bool ok = request->verb->handle(request);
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
    if (request->context->stats->buffer_bytes + size <= limit)
        return true;
    return FAIL(request->error, size > limit ? ERROR_TOO_LARGE : ERROR_BUSY,
                "a reply of %zu bytes does not fit within the limit total_buffer_bytes (%" PRIu64
                ")",
                size, limit);
}

void request_refuse(struct context *context, const struct verb *verb, struct span line,
                    const struct error *error)
{
    if (verb && verb->fail)
        verb->fail(context->session, line, error->code);
    /* The failed line may have been meant as a part of the upload. */
    session_close_upload(context->session);
    buffer_printf(context->out, "err %s %s\n", error_token(error->code), error->message);
}

bool request_answer(struct context *context, const struct verb *verb, struct span line,
                    const struct slice *slice, enum error_code *code)
{
    /* Set field by field, since most of both structures is seldom needed. */
    struct error error;
    struct request request;
    request.verb = verb;
    request.argument_count = request.field_count = 0;
    request.first = (struct span){0};
    request.context = context;
    request.out = context->out;
    request.error = &error;
    request.limits = &context->catalog->config.limits;

    size_t start = context->out->size;
    bool is_postponed = false;
    *code = ERROR_NONE;
    if (split(&request, line) && run(&request, slice, &is_postponed) &&
        check_room(&request, context->out->size - start))
        return true;
    buffer_cut(context->out, start);
    if (is_postponed)
        return false;
    *code = error.code;
    request_refuse(context, verb, line, &error);
    return true;
}
