/* Chooses a request's dictionary and rules. Its keys win over its rules=, which wins over the
 * connection's defaults, which win over the configuration. */
#pragma once

#include "daemon/verbs/request.h"

/* Sets `lexicon`. If the verb only folds letters, a daemon with no dictionary will do. */
bool resolve_lexicon(struct request *request, bool needs_no_words);

/* Frees what that made for the request alone. Call it after a failure too. */
static inline void resolve_release(struct request *request)
{
    if (UNLIKELY(request->context->changes.base))
        lexicon_close(&request->context->changes);
}

/* The dictionary of that lexicon, without the connection's extra and banned words, or NULL. */
const struct dictionary *resolve_base(struct request *request, bool needs_no_words);

/* Fails if there are more extra and banned words than the limit. */
bool resolve_check_changes(struct request *request, struct span extra, struct span ban);

/* Compiles extra and banned words over a lexicon, in a lane that suits their number. The caller
 * closes the new one. */
bool resolve_changes(struct request *request, const struct lexicon *beneath, struct span extra,
                     struct span ban, struct lexicon *lexicon);

/* Fails if there is a `max_tier` and the dictionary has no tiers, since rare words would count
 * unnoticed. One too high to hide a word of any dictionary is as good as none. */
bool resolve_check_tiers(struct request *request, const struct dictionary *dictionary,
                         uint64_t max_tier);

/* Sets `rules`, starting from those called `name` if that has data. */
bool resolve_rules(struct request *request, struct span name);

/* Whether a q tile spells qu under these rules. `dictionary` may be NULL. */
static inline bool resolve_q_is_qu(const struct dictionary *dictionary, const struct rules *rules)
{
    return rules->q_is_auto ? !dictionary || !dictionary->q_is_plain : rules->q == Q_IS_QU;
}

/* Once both are set, fits the rules to the dictionary: it settles `q: auto`, and fails if a swap
 * could bring in a letter that the rules refuse. */
bool resolve_rules_for_words(struct request *request);

/* Finds the dictionary called `name`, or the default if that has no data, and checks a fingerprint
 * that has data. */
const struct dictionary *resolve_dictionary(struct request *request, struct span name,
                                            struct span fingerprint);

/* The name of the connection's default dictionary; empty if it has none. */
const char *resolve_default_name(const struct context *context);
