#include "daemon/verbs/resolve.h"

#include "daemon/verbs/cost.h"

static void refuse_name(const struct request *request, struct span name)
{
    const struct config *config = &request->context->catalog->config;
    struct buffer names = {0};
    for (size_t i = 0; i < config->source_count; i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", config->sources[i].name);
    error_format(request->error, ERROR_UNKNOWN_DICT,
                 "no dictionary is called \"%.*s\"; the daemon has %s", SHOWN(name),
                 names.size ? buffer_string(&names) : "none, so upload one and name it");
    buffer_free(&names);
}

static const struct dictionary *find_dictionary(struct request *request, struct span name)
{
    const struct catalog *catalog = request->context->catalog;
    struct upload *upload = name.data ? session_find_upload(request->context->session, name) : NULL;
    if (upload && !upload->dictionary && !upload_explain_loss(upload, request->error))
        error_format(request->error, ERROR_UPLOAD_FAILED,
                     "the upload of \"%s\" failed, or is not committed", upload->name);
    if (upload)
        return upload->dictionary;
    for (size_t i = 0; i < catalog->config.source_count; i++)
        if (!name.data || span_is(name, catalog->config.sources[i].name))
            return catalog->dictionaries[i];
    refuse_name(request, name);
    return NULL;
}

const struct dictionary *resolve_dictionary(struct request *request, struct span name,
                                            struct span fingerprint)
{
    const struct dictionary *dictionary = find_dictionary(request, name);
    if (!dictionary || !fingerprint.data)
        return dictionary;
    char actual[FINGERPRINT_SIZE];
    dictionary_fingerprint(dictionary, actual);
    if (span_is(fingerprint, actual))
        return dictionary;
    error_format(request->error, ERROR_DICT_CHANGED, "the dictionary's fingerprint is %s, not %.*s",
                 actual, SHOWN(fingerprint));
    return NULL;
}

const char *resolve_default_name(const struct context *context)
{
    const struct config *config = &context->catalog->config;
    if (context->session->dictionary)
        return context->session->dictionary;
    return config->source_count ? config->sources[0].name : "";
}

bool resolve_changes(struct request *request, const struct dictionary *base, struct span extra,
                     struct span ban, struct lexicon *lexicon)
{
    return request_needs_lane(request, cost_lane_to_compile(extra.size + ban.size)) &&
           lexicon_open_stoppable(lexicon, base, extra, ban, workspace_is_wanted,
                                  request->context->workspace, request->error);
}

/* The session keeps the lexicon, so that only the first request on each dictionary compiles. */
static bool apply_changes(struct request *request, const struct dictionary *dictionary)
{
    struct session *session = request->context->session;
    struct lexicon lexicon;
    request->lexicon = session_find_lexicon(session, dictionary);
    if (request->lexicon)
        return true;
    if (!resolve_changes(request, dictionary, span_or_none(session->extra),
                         span_or_none(session->ban), &lexicon))
        return false;
    if (!workspace_charge_lasting(request->context->workspace, session_lexicon_bytes(&lexicon))) {
        lexicon_close(&lexicon);
        return request_halted(request);
    }
    request->lexicon = session_keep_lexicon(session, &lexicon);
    return true;
}

/* For a verb that only folds letters, on a daemon that has no dictionary. */
static const struct dictionary no_words;

/* Fails if the connection's default dictionary may not be the one that its client meant. */
static bool check_default(struct request *request)
{
    const struct session *session = request->context->session;
    if (session->dictionary_failed)
        return FAIL(request->error, ERROR_USE_FAILED,
                    "an earlier use failed; send use dict=NAME, or name a dictionary here");
    if (session->upload_failed && !upload_explain_loss(session->uploads, request->error))
        error_format(request->error, ERROR_UPLOAD_FAILED,
                     "an earlier upload failed; send use dict=NAME, or name a dictionary here");
    return !session->upload_failed;
}

const struct dictionary *resolve_base(struct request *request, bool needs_no_words)
{
    const struct context *context = request->context;
    const struct session *session = context->session;
    struct span name = request_text(request, KEY_DICT);
    struct span fingerprint = request_text(request, KEY_FINGERPRINT);
    if (!name.data && !check_default(request))
        return NULL;
    if (!fingerprint.data && (!name.data || span_is(name, resolve_default_name(context))))
        fingerprint = span_or_none(session->fingerprint);
    if (!name.data)
        name = span_or_none(session->dictionary);
    if (needs_no_words && !name.data && context->catalog->config.source_count == 0)
        return &no_words;
    return resolve_dictionary(request, name, fingerprint);
}

bool resolve_lexicon(struct request *request, bool needs_no_words)
{
    struct context *context = request->context;
    const struct dictionary *dictionary = resolve_base(request, needs_no_words);
    if (!dictionary)
        return false;
    if (session_has_changes(context->session) && dictionary != &no_words)
        return apply_changes(request, dictionary);
    context->lexicon.base = dictionary;
    request->lexicon = &context->lexicon;
    return true;
}

bool resolve_rules(struct request *request, struct span name)
{
    const struct session *session = request->context->session;
    const struct config *config = &request->context->catalog->config;
    if (!name.data && session->rules_failed)
        return FAIL(request->error, ERROR_USE_FAILED,
                    "an earlier use failed; send use rules=NAME, or name the rules here");
    request->rules = session->rules ? session->rules : &config->rules;
    if (name.data)
        request->rules = config_find_rules(config, name, request->error);
    if (!request->rules)
        return false;
    if (request->has_rule_keys) {
        request->own_rules = *request->rules;
        request->rules = &request->own_rules;
        for (enum key_id id = FIRST_RULE; id < NUMBER_OF_KEYS; id++)
            if (request_has(request, id) &&
                !rules_set(&request->own_rules, id, request_text(request, id), request->error))
                return false;
    }
    return rules_check(request->rules, request->error);
}
