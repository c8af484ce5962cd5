#include "daemon/verbs/resolve.h"

#include "daemon/board/values.h"
#include "daemon/verbs/cost.h"

#include <inttypes.h>

enum { EXTRA_WORD_BYTES = 32 }; /* on average */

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
    error_format(request->error, ERROR_DICT_CHANGED,
                 "the words have changed, as by a reload: their fingerprint is %s, not %.*s",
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

bool resolve_check_changes(struct request *request, struct span extra, struct span ban)
{
    const uint64_t limit = request->limits->extra_words;
    size_t count = span_count(extra, ',') + span_count(ban, ',') + !!extra.size + !!ban.size;
    return (count <= limit && extra.size + ban.size <= limit * EXTRA_WORD_BYTES) ||
           FAIL(request->error, ERROR_TOO_LARGE,
                "more extra and banned words than the limit extra_words (%" PRIu64 ")", limit);
}

bool resolve_changes(struct request *request, const struct lexicon *beneath, struct span extra,
                     struct span ban, struct lexicon *lexicon)
{
    return request_needs_lane(request, cost_lane_to_compile(extra.size + ban.size)) &&
           lexicon_open_over(lexicon, beneath, extra, ban, workspace_is_wanted,
                             request->context->workspace, request->error);
}

bool resolve_check_tiers(struct request *request, const struct dictionary *dictionary,
                         uint64_t max_tier)
{
    return !max_tier || max_tier >= TIERS_MAX || dictionary->tier_lists ||
           FAIL(request->error, ERROR_BAD_VALUE,
                "max_tier needs a dictionary with tiers, and this one has none; give it some "
                "with --tier, or tiers in the configuration");
}

/* The session keeps the lexicon, so that only the first request on each dictionary compiles. */
static bool apply_session_changes(struct request *request, const struct dictionary *dictionary)
{
    struct session *session = request->context->session;
    struct lexicon lexicon;
    request->lexicon = session_find_lexicon(session, dictionary);
    if (request->lexicon)
        return true;
    if (!resolve_changes(request, &(struct lexicon){.base = dictionary},
                         span_or_none(session->extra), span_or_none(session->ban), &lexicon))
        return false;
    if (!workspace_charge_lasting(request->context->workspace, session_lexicon_bytes(&lexicon))) {
        lexicon_close(&lexicon);
        return request_halted(request);
    }
    request->lexicon = session_keep_lexicon(session, &lexicon);
    return true;
}

/* They lie over the session's, so their cost does not grow with those. */
static bool apply_own_changes(struct request *request)
{
    struct lexicon *changes = &request->context->changes;
    struct span extra = request_text(request, KEY_EXTRA);
    struct span ban = request_text(request, KEY_BAN);
    if (extra.size == 0 && ban.size == 0)
        return true;
    if (!resolve_check_changes(request, extra, ban) ||
        !resolve_changes(request, request->lexicon, extra, ban, changes))
        return false;
    request->lexicon = changes;
    return workspace_charge(request->context->workspace, session_lexicon_bytes(changes)) ||
           request_halted(request);
}

/* The connection's max_tier holds for every dictionary with tiers. Its default must have them. */
static bool apply_max_tier(struct request *request)
{
    struct context *context = request->context;
    const uint64_t max_tier = request_number_or(request, KEY_MAX_TIER, context->session->max_tier);
    if (!max_tier)
        return true;
    struct span name = request_text(request, KEY_DICT);
    const bool is_meant = request_has(request, KEY_MAX_TIER) || !name.data ||
                          span_is(name, resolve_default_name(context));
    if (is_meant && !resolve_check_tiers(request, request->lexicon->base, max_tier))
        return false;
    context->limited = *request->lexicon;
    lexicon_set_max_tier(&context->limited, max_tier);
    request->lexicon = &context->limited;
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
    context->plain.base = dictionary;
    request->lexicon = &context->plain;
    if (dictionary != &no_words &&
        ((session_has_changes(context->session) && !apply_session_changes(request, dictionary)) ||
         !apply_own_changes(request)))
        return false;
    return apply_max_tier(request);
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

static bool check_swapped_letters(struct request *request)
{
    const struct dictionary *layer = NULL;
    for (size_t i = 0; (layer = lexicon_layer(request->lexicon, i)); i++) {
        /* The alphabet is sorted, and a to z are never refused. */
        for (size_t k = layer->letter_count; k-- > 0 && layer->alphabet[k].code_point > 'z';) {
            if (!values_check_letter(request->rules, &layer->folding, layer->alphabet[k].code_point,
                                     request->error)) {
                request->error->code = ERROR_BAD_VALUE;
                return FAIL_AT(request->error, "a swap can be any letter of the words, and ");
            }
        }
    }
    return true;
}

bool resolve_rules_for_words(struct request *request)
{
    if (request->rules->q_is_auto && !resolve_q_is_qu(request->lexicon->base, request->rules)) {
        if (request->rules != &request->own_rules)
            request->own_rules = *request->rules;
        request->own_rules.q = Q_IS_PLAIN;
        request->rules = &request->own_rules;
    }
    return !request->rules->swaps || check_swapped_letters(request);
}
