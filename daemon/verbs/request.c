#include "daemon/verbs/request.h"

#include "common/base/utf8.h"

void context_free(struct context *context)
{
    word_forms_free(&context->forms);
}

static bool add_key(struct request *request, struct span name, struct span value)
{
    enum key_id id = key_find(request->verb, name);
    if (id == NUMBER_OF_KEYS) {
        struct suggestion suggestion = {.typed = name};
        key_suggest(request->verb, &suggestion);
        return FAIL(request->error, ERROR_UNKNOWN_KEY, "%s has no key \"%.*s\"%s",
                    verb_table[request->verb].name.data, SHOWN(name), suggestion.text);
    }
    if (request->has_key[id])
        return FAIL(request->error, ERROR_BAD_REQUEST, "%s is given twice", key_table[id].name);
    request->has_key[id] = true;
    request->has_rule_keys |= id >= FIRST_RULE;
    request->values[id].text = value;
    if (id == KEY_MAX_TIER && value.size == 0) { /* it lifts that of `use` */
        request->values[id].number = 0;
        return true;
    }
    return id >= FIRST_RULE || /* rules_set reads those */
           key_parse(&key_table[id], value, &request->values[id].number, request->error);
}

bool request_parse(struct request *request, struct context *context, enum verb verb,
                   struct span line, struct error *error)
{
    /* Set field by field, since most of the structure is seldom needed. */
    request->verb = verb;
    request->first = (struct span){0};
    request->argument_count = 0;
    memset(request->has_key, 0, sizeof request->has_key);
    request->has_rule_keys = false;
    request->context = context;
    request->out = context->out;
    request->error = error;
    request->limits = &context->catalog->config.limits;

    size_t printable = utf8_printable_size(line);
    if (printable < line.size)
        return FAIL(error, ERROR_BAD_ENCODING,
                    "byte %zu (0x%02x) is a control character or is not UTF-8", printable + 1,
                    (uint8_t)line.data[printable]);
    struct span word;
    wire_next(&line, &word);
    if (verb == VERB_UNKNOWN)
        return verb_refuse(word, error);
    request->words = line;
    while (wire_next(&line, &word)) {
        struct span value = word;
        struct span name = span_cut(&value, '=');
        if (value.data && !add_key(request, name, value))
            return false;
        if (!value.data && request->argument_count++ == 0)
            request->first = word;
    }
    const struct verb_row *row = &verb_table[verb];
    return (request->argument_count >= row->least && request->argument_count <= row->most) ||
           FAIL(error, ERROR_BAD_REQUEST, "usage: %s%s%s", row->name.data,
                row->arguments[0] ? " " : "", row->arguments);
}

bool request_timeout(struct request *request, uint64_t *milliseconds)
{
    const struct session *session = request->context->session;
    const uint64_t limit = request->limits->request_milliseconds;
    *milliseconds =
        request_number_or(request, KEY_TIMEOUT,
                          session->timeout_milliseconds ? session->timeout_milliseconds : limit);
    if (*milliseconds <= limit || session->is_privileged)
        return true;
    *milliseconds = limit;
    return !request_has(request, KEY_TIMEOUT) ||
           FAIL(request->error, ERROR_DENIED,
                "only root and the daemon's owner may pass the limit request_seconds (%g)",
                (double)limit / 1000);
}

bool request_needs_lane(struct request *request, enum lane lane)
{
    if (request->context->lane >= lane)
        return true;
    request->context->need.lane = lane;
    return false;
}

struct span request_rest(const struct request *request)
{
    assert(request->argument_count > 0);
    return span_after(request->words,
                      (size_t)(request->first.data - request->words.data) + request->first.size);
}

bool request_halted(struct request *request)
{
    return workspace_explain(request->context->workspace, request->error);
}

bool request_halt(struct request *request, enum halt halt)
{
    workspace_halt(request->context->workspace, halt);
    return request_halted(request);
}

bool request_end(struct request *request)
{
    buffer_add_byte(request->out, '\n');
    return true;
}

bool request_keep_text(struct request *request, const struct buffer *text, struct span *kept)
{
    char *copy = workspace_allocate(request->context->workspace, text->size, 1);
    if (!copy)
        return request_halted(request);
    *kept = (struct span){memcpy(copy, text->data, text->size), text->size};
    return true;
}
