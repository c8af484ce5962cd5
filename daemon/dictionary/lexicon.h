/* A dictionary as one connection sees it: with a few words added and a few banned.
 *
 * Every word that those changes touch is hidden in the base and written afresh, with all its
 * spellings, into a small overlay. So a word is in one of the two, never both. */
#pragma once

#include "daemon/dictionary/dictionary.h"

/* With no changes, {.base = dictionary} serves as one, and needs no closing. */
struct lexicon {
    const struct dictionary *base;
    struct dictionary *overlay;
    uintptr_t *hidden; /* the addresses of words in `base`, sorted */
    size_t hidden_count;
};

/* `extra` and `banned` are lists separated by commas. Fails on an extra word that no tiles spell.
 * The lexicon holds a reference to `base`. */
bool lexicon_open(struct lexicon *lexicon, const struct dictionary *base, struct span extra,
                  struct span banned, struct error *error);

/* The same, with the hook of a collection, by which the compile can be stopped. */
bool lexicon_open_stoppable(struct lexicon *lexicon, const struct dictionary *base,
                            struct span extra, struct span banned,
                            bool (*may_go_on)(void *argument), void *argument, struct error *error);

void lexicon_close(struct lexicon *lexicon);

static inline bool lexicon_hides_some(const struct lexicon *lexicon)
{
    return lexicon->hidden_count;
}

bool lexicon_hides(const struct lexicon *lexicon, const struct word *word);

/* Returns the word, or NULL, after setting `is_banned` if a ban is the reason. */
const struct word *lexicon_find(const struct lexicon *lexicon, const struct word_forms *forms,
                                bool *is_banned);
