/* For each node of a trie, the most that the rest of any word below it can come to. They depend on
 * the dictionary and the letters' values but not on the board, so they are kept between searches.
 */
#pragma once

#include "daemon/search/solution.h"

struct subtree_bound {
    uint16_t value;     /* of the remaining letters together, in units */
    uint8_t top_letter; /* the value of the best of them, in units */
    uint8_t symbols;    /* how many remain; a word has no more letters than symbols */
};

struct subtree_bounds {
    const struct subtree_bound *nodes;
    uint64_t unit; /* large values are counted in larger units, and rounded up */
};

/* Gives those of the search's dictionary, which last until the next call. */
bool subtree_bounds_get(struct subtree_bounds *bounds, const struct search *search);
