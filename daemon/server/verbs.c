#include "daemon/server/verbs.h"

#include <assert.h>

#define GAME (TAKES_DICTIONARY | TAKES_RULES)
#define SEARCH (GAME | TAKES_BOARD)
#define MANY SIZE_MAX

/* clang-format off */
const struct verb verbs[] = {
    {"score", "BOARD", 1, 1, "through,echo", SEARCH, PACE_QUICK, false,
     "a board's score, number of words and longest word", handle_score, NULL},
    {"solve", "BOARD", 1, 1, "top,sort,through,echo", SEARCH, PACE_QUICK, false,
     "every word on a board, with its score and path", handle_solve, NULL},
    {"ping", "", 0, 0, "", 0, PACE_INSTANT, false,
     "nothing", handle_ping, NULL},
    {"find", "BOARD WORD...", 2, MANY, "best,echo", SEARCH | TAKES_NO_WORDS, PACE_QUICK, false,
     "whether words, listed or not, are on a board", handle_find, NULL},
    {"paths", "BOARD WORD", 2, 2, "top,echo", SEARCH | TAKES_NO_WORDS, PACE_QUICK, false,
     "every path of one word", handle_paths, NULL},
    {"summary", "BOARD", 1, 1, "through,echo", SEARCH, PACE_QUICK, false,
     "a board's words counted by length, first letter and tile", handle_summary, NULL},
    {"check", "BOARD PLAYER:WORD,WORD...", 2, MANY, "cancel_shared,missed,echo", SEARCH, PACE_QUICK,
     false, "a verdict on each player's words, and the winner", handle_check, NULL},
    {"roll", "", 0, 0, "size,seed,first,count,fixed,contains,avoid,min_words,max_words,min_score,"
     "max_score,no_dead_tiles,tries", GAME, PACE_QUICK, false,
     "boards dealt at random", handle_roll, NULL},
    {"optimize", "", 0, 0, "size,seed,first,boards,run,state,fixed,contains,goal,target,top", GAME,
     PACE_LONG, false, "the best boards among those that a search tries", handle_optimize, NULL},
    {"lookup", "[WORD...]", 0, MANY, "prefix,top", TAKES_DICTIONARY, PACE_QUICK, false,
     "whether words are in a dictionary, or those with a prefix", handle_lookup, NULL},
    {"dicts", "", 0, 0, "", 0, PACE_INSTANT, false,
     "the dictionaries, and what their lists lost", handle_dicts, NULL},
    {"rules", "[NAME]", 0, 1, "", TAKES_RULES | TAKES_AS_DEFAULTS, PACE_INSTANT, false,
     "the rules in force, or named ones, and the names of all", handle_rules, NULL},
    {"use", "", 0, 0, "extra,ban", GAME | TAKES_AS_DEFAULTS, PACE_INSTANT, true,
     "sets defaults for this connection", handle_use, fail_use},
    {"upload", "NAME", 1, 1, "skip_capitalized,fold_accents,turkish_case,keep_letters", 0,
     PACE_INSTANT, true, "starts a dictionary for this connection", handle_upload, fail_upload},
    {"append", "WORD...", 1, MANY, "", 0, PACE_QUICK, true,
     "adds words to the upload", handle_append, NULL},
    {"commit", "", 0, 0, "count", 0, PACE_LONG, true,
     "ends the upload, and compiles it", handle_commit, NULL},
    {"stats", "", 0, 0, "", 0, PACE_INSTANT, true,
     "counts of requests, errors and connections, latencies and limits", handle_stats, NULL},
    {"reload", "", 0, 0, "", 0, PACE_RELOAD, true,
     "reads the configuration and dictionaries again", handle_reload, NULL},
    {"version", "", 0, 0, "", 0, PACE_INSTANT, false,
     "the release and the protocol's revision", handle_version, NULL},
    {"help", "[VERB]", 0, 1, "", 0, PACE_INSTANT, false,
     "the verbs, or one verb's keys", handle_help, NULL},
};
/* clang-format on */
const size_t verb_count = COUNT_OF(verbs);

static_assert(COUNT_OF(verbs) < STATS_VERBS_MAX, "each verb, and unknown ones, have a counter");

const struct verb *verb_of(struct span line)
{
    struct span word;
    if (!wire_next(&line, &word))
        return NULL;
    /* A line with a tab is refused, but must still count as its verb's failure. */
    word = span_cut(&(struct span){word.data, size_min(word.size, 16)}, '\t');
    for (const struct verb *verb = verbs; word.size && verb < verbs + verb_count; verb++)
        if (verb->name[0] == word.data[0] && span_is(word, verb->name))
            return verb;
    return NULL;
}

bool verb_refuse(struct span word, struct error *error)
{
    struct suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < verb_count; i++)
        suggestion_offer(&suggestion, verbs[i].name);
    return FAIL(error, ERROR_UNKNOWN_VERB, "unknown verb \"%.*s\"%s", SHOWN(word),
                suggestion.text[0] ? suggestion.text : "; help lists them");
}

struct span verb_next_key(const struct verb *verb, struct key_cursor *cursor)
{
    static const char *const shared[] = {"dict", "fingerprint", "timeout", "rules"};
    struct span key = {0};
    if (cursor->shared == 0)
        cursor->own = span_of(verb->keys);
    while (cursor->shared < COUNT_OF(shared))
        if (verb->takes & (++cursor->shared < COUNT_OF(shared) ? TAKES_DICTIONARY : TAKES_RULES))
            return span_of(shared[cursor->shared - 1]);
    if (wire_next_item(&cursor->own, &key))
        return key;
    if (verb->takes & TAKES_RULES && cursor->rule < rule_key_count)
        return span_of(rule_keys[cursor->rule++].name);
    return (struct span){0};
}

bool verb_check_key(const struct verb *verb, struct span key, struct error *error)
{
    struct key_cursor cursor = {0};
    for (struct span known; (known = verb_next_key(verb, &cursor)).size;)
        if (span_equal(key, known))
            return true;
    struct suggestion suggestion = {.typed = key};
    cursor = (struct key_cursor){0};
    for (struct span known; (known = verb_next_key(verb, &cursor)).size;) {
        char name[32] = {0};
        memcpy(name, known.data, size_min(known.size, sizeof name - 1));
        suggestion_offer(&suggestion, name);
    }
    return FAIL(error, ERROR_UNKNOWN_KEY, "%s has no key \"%.*s\"%s", verb->name, SHOWN(key),
                suggestion.text);
}
