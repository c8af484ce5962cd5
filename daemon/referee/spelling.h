/* How a given path best spells a given word. */
#pragma once

#include "daemon/search/solution.h"

/* Whether a face may stand on the path's move `at`. */
static inline bool face_suits_move(const struct face *face, const struct path *path, size_t at)
{
    return (!face->only_first || at == 0) && (!face->only_last || at + 1 == path->count);
}

/* `key` is folded, and has at most WORD_LETTERS_MAX letters. If the path spells it with at most
 * `swaps` swaps, `spelt` gets the same cells with their letters, gems and score; else it gets no
 * moves. Of the ways that score most, it takes one with the fewest swaps. */
bool spelling_find(const struct board *board, const struct scoring *scoring,
                   const struct path *path, struct span key, size_t swaps, struct path *spelt);
