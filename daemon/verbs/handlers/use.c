/* use: sets a connection's defaults. */
#include "daemon/verbs/handler.h"
#include "daemon/verbs/resolve.h"

#include <stdlib.h>

static bool is_dictionary_key(enum key_id id)
{
    return id == KEY_DICT || id == KEY_FINGERPRINT || id == KEY_EXTRA || id == KEY_BAN ||
           id == KEY_MAX_TIER || id == KEY_PIN;
}

static bool is_rules_key(enum key_id id)
{
    return id == KEY_PIN || (id < NUMBER_OF_KEYS && key_table[id].verbs == WITH_RULES);
}

/* A failed use spoils whichever defaults it might have been meant to set. */
static void note_failure(struct session *session, struct span line, enum error_code code)
{
    bool is_unclear =
        code == ERROR_LINE_TOO_LONG || code == ERROR_BUSY || code == ERROR_BAD_ENCODING;
    struct span word;
    wire_next(&line, &word);
    while (wire_next(&line, &word)) {
        enum key_id id = key_find(VERB_USE, span_cut(&word, '='));
        session->dictionary_failed |= is_dictionary_key(id);
        session->rules_failed |= is_rules_key(id);
        is_unclear |= id == NUMBER_OF_KEYS;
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

static bool prepare_lexicon(struct request *request, const struct dictionary *dictionary,
                            struct span extra, struct span ban)
{
    struct session *session = request->context->session;
    struct lexicon lexicon;
    if (!resolve_check_changes(request, extra, ban) ||
        !resolve_changes(request, &(struct lexicon){.base = dictionary}, extra, ban, &lexicon))
        return false;
    if (!workspace_charge_lasting(request->context->workspace,
                                  session_lexicon_bytes(&lexicon) + extra.size + ban.size)) {
        lexicon_close(&lexicon);
        return request_halted(request);
    }
    session_drop_lexicons(session);
    holder_give_back(&session->holder, session->change_bytes);
    session->change_bytes = extra.size + ban.size;
    if (lexicon.overlay)
        session_keep_lexicon(session, &lexicon);
    else
        lexicon_close(&lexicon);
    return true;
}

static struct span value_or(const struct request *request, enum key_id id, const char *earlier)
{
    struct span value = request_text(request, id);
    return value.data ? value : span_or_none(earlier);
}

/* Nothing that can fail may follow this, since it keeps the lexicon that it makes. */
static bool prepare_dictionary(struct request *request, const struct dictionary **chosen)
{
    struct session *session = request->context->session;
    bool is_named = request_has(request, KEY_DICT);
    if (!is_named && (session->dictionary_failed || session->upload_failed))
        return FAIL(request->error, ERROR_USE_FAILED,
                    "an earlier use or upload failed; give dict=NAME as well");
    struct span fingerprint = request_text(request, KEY_FINGERPRINT);
    const struct dictionary *dictionary =
        resolve_dictionary(request, value_or(request, KEY_DICT, session->dictionary),
                           fingerprint.size ? fingerprint : (struct span){0});
    if (!dictionary)
        return false;
    /* Naming a dictionary without tiers ends an earlier max_tier. */
    const uint64_t earlier = is_named && !dictionary->tier_lists ? 0 : session->max_tier;
    const uint64_t max_tier = request_number_or(request, KEY_MAX_TIER, earlier);
    if (!resolve_check_tiers(request, dictionary, max_tier) ||
        !prepare_lexicon(request, dictionary, value_or(request, KEY_EXTRA, session->extra),
                         value_or(request, KEY_BAN, session->ban)))
        return false;
    session->max_tier = max_tier;
    *chosen = dictionary;
    return true;
}

/* Pins the dictionary, and appends what a client must know of it to read and draw boards. */
static void pin(struct request *request, const struct dictionary *dictionary)
{
    struct buffer *out = request->out;
    char fingerprint[FINGERPRINT_SIZE];
    dictionary_fingerprint(dictionary, fingerprint);
    remember(&request->context->session->fingerprint, span_of(fingerprint));
    wire_add_field(out, FIELD_DICT, span_of(resolve_default_name(request->context)));
    wire_add_field(out, FIELD_FINGERPRINT, span_of(fingerprint));
    wire_add_boolean(out, FIELD_TURKISH_CASE, dictionary->folding.turkish);
}

static bool answer_use(struct request *request)
{
    struct session *session = request->context->session;
    const struct dictionary *dictionary = NULL;
    const bool pins = request_number(request, KEY_PIN);
    /* A daemon without a dictionary still has rules to pin. */
    bool sets_dictionary = pins && resolve_default_name(request->context)[0];
    bool sets_rules = pins;
    for (enum key_id id = 0; id < NUMBER_OF_KEYS; id++) {
        sets_dictionary |= id != KEY_PIN && request_has(request, id) && is_dictionary_key(id);
        sets_rules |= id != KEY_PIN && request_has(request, id) && is_rules_key(id);
    }
    if ((sets_rules && !resolve_rules(request, request_text(request, KEY_RULES))) ||
        (sets_dictionary && !prepare_dictionary(request, &dictionary)))
        return false;

    if (request_has(request, KEY_TIMEOUT))
        request_timeout(request, &session->timeout_milliseconds);
    if (sets_dictionary) {
        struct span name = request_text(request, KEY_DICT);
        if (name.data && !span_is(name, resolve_default_name(request->context)))
            remember(&session->fingerprint, span_of(""));
        remember(&session->dictionary, request_text(request, KEY_DICT));
        remember(&session->fingerprint, request_text(request, KEY_FINGERPRINT));
        remember(&session->extra, request_text(request, KEY_EXTRA));
        remember(&session->ban, request_text(request, KEY_BAN));
        session->dictionary_failed = session->upload_failed = false;
    }
    if (sets_rules) {
        if (!session->rules) /* else the request's may be these very rules */
            session->rules = allocate(1, sizeof *session->rules);
        *session->rules = *request->rules;
        session->rules_failed = false;
    }
    buffer_add_text(request->out, "ok");
    if (pins && dictionary)
        pin(request, dictionary);
    if (pins) {
        const bool is_plain = !resolve_q_is_qu(dictionary, session->rules);
        wire_add_field(request->out, FIELD_Q, span_of(is_plain ? "q" : "qu"));
        wire_add_field(request->out, FIELD_DIRECTIONS, span_of(""));
        rules_add_value(request->out, session->rules, KEY_DIRECTIONS);
        wire_add_number(request->out, FIELD_WORKERS, request->context->workspace->budget->workers);
    }
    return request_end(request);
}

const struct handler use_handler = {answer_use, .lane = LANE_LOOP, .runs_alone = true,
                                    .resolves_itself = true, .note_failure = note_failure};
