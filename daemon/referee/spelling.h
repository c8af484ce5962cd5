/* How a given path best spells a given word. */
#pragma once

#include "daemon/search/solution.h"

/* `key` is folded, and has at most WORD_LETTERS_MAX letters. If the path spells it with at most
 * `swaps` swaps, `spelt` gets the same cells with their letters, gems and score; else it gets no
 * moves. Of the ways that score most, it takes one with the fewest swaps. */
bool spelling_find(const struct board *board, const struct scoring *scoring,
                   const struct path *path, struct span key, size_t swaps, struct path *spelt);
