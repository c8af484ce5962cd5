/* The verbs that change what a connection remembers. */
#include "daemon/server/verbs.h"

#include "daemon/dictionary/compile.h"
#include "daemon/server/selection.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    UPLOADS_MAX = 32,
    BYTES_TO_COMPILE = 8,  /* at the peak, for each byte of the collection */
    EXTRA_WORD_BYTES = 32, /* on average */
};

static bool is_dictionary_key(struct span key)
{
    return span_is(key, "dict") || span_is(key, "fingerprint") || span_is(key, "extra") ||
           span_is(key, "ban");
}

static bool is_rules_key(struct span key)
{
    return span_is(key, "rules") || rule_key_find(key);
}

/* A failed use spoils whichever defaults it might have been meant to set. */
void fail_use(struct session *session, struct span line, enum error_code code)
{
    bool is_unclear =
        code == ERROR_LINE_TOO_LONG || code == ERROR_BUSY || code == ERROR_BAD_ENCODING;
    struct span word;
    wire_next(&line, &word);
    while (wire_next(&line, &word)) {
        struct span key = span_cut(&word, '=');
        session->dictionary_failed |= is_dictionary_key(key);
        session->rules_failed |= is_rules_key(key);
        is_unclear |= !is_dictionary_key(key) && !is_rules_key(key) && !span_is(key, "timeout");
    }
    session->dictionary_failed |= is_unclear;
    session->rules_failed |= is_unclear;
}

/* Keeps the setting if the key is missing, and clears it if the value is empty. */
static void remember(char **setting, struct span value)
{
    if (!value.data)
        return;
    free(*setting);
    *setting = value.size ? span_duplicate(value) : NULL;
}

static bool refuse_memory(struct request *request)
{
    workspace_halt(request->context->workspace, HALT_TOTAL_MEMORY);
    return request_halted(request);
}

static bool prepare_lexicon(struct request *request, const struct dictionary *dictionary,
                            struct span extra, struct span ban)
{
    const uint64_t limit = request->limits->extra_words;
    size_t count = span_count(extra, ',') + span_count(ban, ',') + !!extra.size + !!ban.size;
    if (count > limit || extra.size + ban.size > limit * EXTRA_WORD_BYTES)
        return FAIL(request->error, ERROR_TOO_LARGE,
                    "more extra and banned words than the limit extra_words (%" PRIu64 ")", limit);
    struct lexicon lexicon;
    if (!lexicon_open(&lexicon, dictionary, extra, ban, request->error))
        return false;
    return session_keep_lexicon(request->context->session, &lexicon, extra.size + ban.size) ||
           refuse_memory(request);
}

static struct span value_or(const struct request *request, const char *key, const char *earlier)
{
    struct span value = request_value(request, key);
    return value.data ? value : span_or_none(earlier);
}

/* Nothing that can fail may follow this, since it keeps the lexicon that it makes. */
static bool prepare_dictionary(struct request *request)
{
    const struct session *session = request->context->session;
    bool is_named = request_value(request, "dict").data;
    if (!is_named && (session->dictionary_failed || session->upload_failed))
        return FAIL(request->error, ERROR_USE_FAILED,
                    "an earlier use or upload failed; give dict=NAME as well");
    struct span fingerprint = request_value(request, "fingerprint");
    const struct dictionary *dictionary =
        selection_dictionary(request, value_or(request, "dict", session->dictionary),
                             fingerprint.size ? fingerprint : (struct span){0});
    return dictionary &&
           prepare_lexicon(request, dictionary, value_or(request, "extra", session->extra),
                           value_or(request, "ban", session->ban));
}

bool handle_use(struct request *request)
{
    struct session *session = request->context->session;
    bool sets_dictionary = false;
    bool sets_rules = false;
    for (size_t i = 0; i < request->field_count; i++) {
        sets_dictionary |= is_dictionary_key(request->fields[i].key);
        sets_rules |= is_rules_key(request->fields[i].key);
    }
    if ((sets_rules && !selection_rules(request, request_value(request, "rules"))) ||
        (sets_dictionary && !prepare_dictionary(request)))
        return false;

    if (request_value(request, "timeout").data)
        request_timeout(request, &session->timeout_milliseconds);
    if (sets_dictionary) {
        struct span name = request_value(request, "dict");
        if (name.data && !span_is(name, selection_default_name(request->context)))
            remember(&session->fingerprint, span_of(""));
        remember(&session->dictionary, request_value(request, "dict"));
        remember(&session->fingerprint, request_value(request, "fingerprint"));
        remember(&session->extra, request_value(request, "extra"));
        remember(&session->ban, request_value(request, "ban"));
        session->dictionary_failed = session->upload_failed = false;
        lexicon_close(&request->context->lexicon);
    }
    if (sets_rules) {
        session->rules = reallocate(session->rules, 1, sizeof *session->rules);
        *session->rules = *request->rules;
        session->rules_failed = false;
    }
    buffer_add_text(request->out, "ok");
    return request_end(request);
}

static bool has_room_for(const struct session *session, struct span name)
{
    size_t count = 0;
    for (const struct upload *upload = session->uploads; upload; upload = upload->next)
        count++;
    return count < UPLOADS_MAX || session_find_upload(session, name);
}

/* The name is spoilt too, so that it does not lead to an earlier dictionary of that name. */
void fail_upload(struct session *session, struct span line, enum error_code code)
{
    (void)code;
    struct span name;
    session_close_upload(session);
    wire_next(&line, &name);
    if (wire_next_argument(&line, &name) && wire_is_name(name) && has_room_for(session, name))
        session_add_upload(session, name);
    session->upload_failed = true;
}

bool handle_upload(struct request *request)
{
    static const char *const keys[] = {LIST_OPTIONS};
    struct session *session = request->context->session;
    struct list_options options = {0};
    if (!wire_is_name(request->first))
        return FAIL(request->error, ERROR_BAD_VALUE, WIRE_NAME_RULE);
    if (!has_room_for(session, request->first))
        return FAIL(request->error, ERROR_TOO_LARGE,
                    "more than the limit of %d uploads on one connection", UPLOADS_MAX);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        struct span value = request_value(request, keys[i]);
        if (value.data && !list_options_set(&options, span_of(keys[i]), value, request->error))
            return false;
    }
    session_close_upload(session);
    lexicon_close(&request->context->lexicon);
    session_add_upload(session, request->first);
    session->collection = allocate(1, sizeof *session->collection);
    session->collection->options = options;
    buffer_add_text(request->out, "ok");
    return request_end(request);
}

static bool check_open(struct request *request)
{
    return request->context->session->collection ||
           FAIL(request->error, ERROR_UPLOAD_FAILED,
                "no upload is open; it has failed, or was not started");
}

static bool charge(struct request *request, size_t size)
{
    struct session *session = request->context->session;
    const struct limits *limits = request->limits;
    size_t held = size;
    for (const struct upload *upload = session->uploads->next; upload; upload = upload->next)
        held += upload->charged;
    if (held > limits->request_bytes || held > limits->total_request_bytes)
        return FAIL(request->error, ERROR_TOO_LARGE,
                    "this connection's uploads need more memory than the limit %s",
                    held > limits->request_bytes ? "request_bytes" : "total_request_bytes");
    return session_charge(session, session->uploads, size) || refuse_memory(request);
}

bool handle_append(struct request *request)
{
    struct session *session = request->context->session;
    if (!check_open(request))
        return false;
    size_t entries = session->uploads->entries += request->argument_count;
    for (const struct upload *upload = session->uploads->next; upload; upload = upload->next)
        entries += upload->entries;
    if (entries > request->limits->upload_words)
        return FAIL(request->error, ERROR_TOO_LARGE,
                    "this connection's uploads pass the limit upload_words (%" PRIu64 ")",
                    request->limits->upload_words);
    for (struct span rest = request->words, word; wire_next(&rest, &word);)
        collection_add(session->collection, word, false);
    buffer_add_text(request->out, "ok");
    return charge(request, session->collection->entries.size * BYTES_TO_COMPILE) &&
           request_end(request);
}

bool handle_commit(struct request *request)
{
    struct session *session = request->context->session;
    if (!check_open(request))
        return false;
    struct upload *upload = session->uploads;
    uint64_t count = upload->entries;
    if (!request_number(request, "count", 0, UINT64_MAX, &count))
        return false;
    if (count != upload->entries)
        return FAIL(request->error, ERROR_UPLOAD_FAILED, "%zu words arrived, not %" PRIu64,
                    upload->entries, count);
    size_t skipped = upload->entries - session->collection->kept;
    struct dictionary *dictionary = collection_check(session->collection, request->error)
                                        ? compile_dictionary(session->collection, request->error)
                                        : NULL;
    if (!dictionary || !charge(request, dictionary->file.size + sizeof *dictionary)) {
        dictionary_free(dictionary);
        return false;
    }
    upload->dictionary = dictionary;
    session_close_upload(session);

    char fingerprint[FINGERPRINT_SIZE];
    selection_fingerprint(dictionary, fingerprint);
    buffer_printf(request->out, "ok words=%u skipped=%zu fingerprint=%s\n", dictionary->word_count,
                  skipped, fingerprint);
    return true;
}
