/* ping, version, help and reload: the verbs about the daemon itself. */
#include "common/base/version.h"
#include "daemon/verbs/handler.h"

static bool answer_ping(struct request *request)
{
    buffer_add_text(request->out, "ok");
    return request_end(request);
}

static bool answer_version(struct request *request)
{
    const struct workspace *workspace = request->context->workspace;
    buffer_add_text(request->out, "ok");
    wire_add_field(request->out, FIELD_VERSION, span_of(BOGGLED_VERSION));
    wire_add_number(request->out, FIELD_PROTOCOL, BOGGLED_PROTOCOL);
    wire_add_number(request->out, FIELD_WORKERS, workspace->budget->workers);
    wire_add_field(request->out, FIELD_KERNEL, span_of(kernel_name(workspace->kernel)));
    return request_end(request);
}

static void add_verb(struct buffer *out, const struct verb_row *row)
{
    buffer_printf(out, "verb %s %s%s-- %s\n", row->name.data, row->arguments,
                  row->arguments[0] ? " " : "", row->summary);
}

static bool answer_help(struct request *request)
{
    if (request->argument_count == 0) {
        for (size_t i = 0; i < NUMBER_OF_VERBS; i++)
            add_verb(request->out, &verb_table[i]);
        return answer_ping(request);
    }
    enum verb verb = verb_of(request->first);
    if (verb == VERB_UNKNOWN)
        return verb_refuse(request->first, request->error);
    add_verb(request->out, &verb_table[verb]);
    for (const struct key *key = key_table; key < key_table + NUMBER_OF_KEYS; key++)
        if (key_suits(key, verb))
            buffer_printf(request->out, "key %s\n", key->name);
    return answer_ping(request);
}

/* The server does the work, and passes on a failure, before this is called. */
static bool answer_reload(struct request *request)
{
    if (!request->context->session->is_privileged)
        return FAIL(request->error, ERROR_DENIED, "only root and the daemon's owner may reload");
    buffer_add_text(request->out, "ok");
    const struct catalog *catalog = request->context->catalog;
    wire_add_number(request->out, FIELD_DICTS, catalog->config.source_count);
    if (catalog->restart_keys.size)
        wire_add_field(request->out, FIELD_RESTART, buffer_span(&catalog->restart_keys));
    return request_end(request);
}

const struct handler ping_handler = {answer_ping, .lane = LANE_LOOP};
const struct handler version_handler = {answer_version, .lane = LANE_LOOP};
const struct handler help_handler = {answer_help, .lane = LANE_LOOP};
const struct handler reload_handler = {answer_reload, .lane = LANE_RELOAD, .runs_alone = true};
