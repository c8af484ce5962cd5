/* A dictionary as one request sees it: with a few words added, a few banned, and perhaps its rarer
 * tiers hidden.
 *
 * Every word that a change touches is hidden where it was and written afresh, with all its
 * spellings, into a small overlay. A request's changes lie over its connection's in the same way.
 * So a word shows in one layer at most. */
#pragma once

#include "daemon/dictionary/dictionary.h"

/* With no changes, {.base = dictionary} serves as one, and needs no closing. */
struct lexicon {
    const struct dictionary *base;
    const struct lexicon *under; /* the changes beneath these, or NULL */
    struct dictionary *overlay;
    const void **hidden; /* the words that `overlay` replaces, by address */
    size_t hidden_count;
    unsigned max_tier; /* 0 if every tier shows */
};

/* `extra` and `banned` are lists separated by commas. Fails on an extra word that no tiles spell.
 * The lexicon holds a reference to `base`. */
bool lexicon_open(struct lexicon *lexicon, const struct dictionary *base, struct span extra,
                  struct span banned, struct error *error);

/* The same over the changes of `beneath`, which must outlive it. It has the hook of a collection,
 * by which the compile can be stopped. */
bool lexicon_open_over(struct lexicon *lexicon, const struct lexicon *beneath, struct span extra,
                       struct span banned, bool (*may_go_on)(void *argument), void *argument,
                       struct error *error);

void lexicon_close(struct lexicon *lexicon);

/* Hides the tiers after this one, in a lexicon that has tiers. */
void lexicon_set_max_tier(struct lexicon *lexicon, uint64_t max_tier);

/* The dictionaries to search, from 0 until this returns NULL. The base is the first. */
static inline const struct dictionary *lexicon_layer(const struct lexicon *lexicon, size_t layer)
{
    if (layer == 0)
        return lexicon->base;
    for (; lexicon; lexicon = lexicon->under)
        if (lexicon->overlay && lexicon->overlay->word_count && --layer == 0)
            return lexicon->overlay;
    return NULL;
}

/* 0 without tiers. Else one more than the lists of tiers, and at most TIERS_MAX. */
static inline unsigned lexicon_tier_count(const struct lexicon *lexicon)
{
    return lexicon->base->tier_lists ? lexicon->base->tier_lists + 1 : 0;
}

/* From 1, for a word of any layer of a lexicon with tiers. An extra word's is 1. */
static inline unsigned lexicon_tier(const struct lexicon *lexicon, const struct word *word)
{
    const struct dictionary *layer = lexicon->base;
    for (; UNLIKELY(!layer || !dictionary_holds(layer, word)); lexicon = lexicon->under)
        layer = lexicon->overlay;
    return dictionary_tier(layer, word);
}

/* Whether `max_tier` hides the word. */
static inline bool lexicon_is_bonus(const struct lexicon *lexicon, const struct word *word)
{
    return lexicon->max_tier && lexicon_tier(lexicon, word) > lexicon->max_tier;
}

/* The same words with every tier showing. It borrows from `lexicon`, and is not to be closed. */
static inline struct lexicon lexicon_with_bonus(const struct lexicon *lexicon)
{
    struct lexicon whole = *lexicon;
    whole.max_tier = 0;
    return whole;
}

static inline bool lexicon_hides_some(const struct lexicon *lexicon)
{
    return lexicon->hidden_count || lexicon->max_tier || lexicon->under;
}

/* Whether a change has taken this word out of its layer. */
bool lexicon_replaces(const struct lexicon *lexicon, const struct word *word);

static inline bool lexicon_hides(const struct lexicon *lexicon, const struct word *word)
{
    return lexicon_is_bonus(lexicon, word) ||
           ((lexicon->hidden_count || lexicon->under) && lexicon_replaces(lexicon, word));
}

/* Returns the word, or NULL, after setting `is_banned` if a ban is the reason. A bonus word is not
 * found, except in lexicon_with_bonus. */
const struct word *lexicon_find(const struct lexicon *lexicon, const struct word_forms *forms,
                                bool *is_banned);

/* How many of one layer's words, from `first` to `last`, a change has taken out of it. */
size_t lexicon_count_replaced(const struct lexicon *lexicon, const struct word *first,
                              const struct word *last);

/* Whether a word that is not hidden begins with this folded key, and is longer. */
bool lexicon_has_longer(const struct lexicon *lexicon, struct span key);
