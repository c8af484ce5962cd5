/* The cells of a word's paths, and those on which they begin, if tiles may be used again. A pass
 * back through the prefix cells keeps those from which the word can be finished. With reuse that is
 * the exact answer. Without, no path has any other. */
#pragma once

#include "daemon/search/general/prefix_cells.h"

struct word_cells {
    const struct prefix_cells *prefix;
    uint64_t *cells, *starts;
    uint64_t *exits; /* where so many letters, with so many swaps, can end for the rest to follow */
    uint64_t *tiles, *before; /* scratch */
};

/* They live in the board's workspace. */
struct word_cells *word_cells_new(const struct prefix_cells *prefix);

/* Sets `cells` and `starts` for the word that has been pushed into the prefix cells. */
void word_cells_find(struct word_cells *word);
