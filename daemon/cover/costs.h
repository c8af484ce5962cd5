/* How unlikely a puzzle's maker is to choose a word, or to lay it so. A cost is a negative natural
 * logarithm, in thousandths, and a cover's cost is the sum of those of its features. */
#pragma once

#include "daemon/cover/order.h"

enum {
    COST_OF_RIVAL_CELLS = 4000,    /* a word, not the spanning one, that other cells spell too */
    COST_OF_SELF_CROSSING = 20000, /* a path that crosses itself: a maker's last resort */
    COST_OF_INNER_END = 1500,      /* each end of the spanning word that is not on an edge */
    COST_BARRED = 1 << 24,         /* far more than any cover costs */
};

enum { CENSUS_LENGTHS = 16 };

/* What the costs of words need to know of a dictionary. */
struct word_census {
    const struct dictionary *dictionary;
    /* About how many words of each length are in each tier or a commoner one. */
    uint32_t counts[TIERS_MAX + 1][CENSUS_LENGTHS];
};

/* A word's cost in each of its roles. */
struct word_costs {
    int32_t alone;    /* one of the words that need not span */
    int32_t spanning; /* the whole of the spanning word */
    int32_t part;     /* one of several that make it */
};

void costs_take_census(struct word_census *census, const struct dictionary *dictionary);

/* For a word of these folded letters, listed or not. Its tier is 1 if there are no tiers. */
struct word_costs costs_of_word(const struct word_census *census, const uint32_t *letters,
                                size_t length, unsigned tier);
