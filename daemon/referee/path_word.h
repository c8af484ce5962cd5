/* Which word a path spells, where wildcards and tiles of several faces leave a choice. All the
 * choices go down the trie together, so the time depends on those that begin some word, and not on
 * how many there are. No tile is swapped. */
#pragma once

#include "daemon/search/solution.h"

struct path_word {
    /* Of a length that the rules allow, or NULL. A word that counts wins over a bonus word, and
     * that over one that the lexicon's changes ban; then the higher score wins, and then the first.
     */
    const struct word *word;
    bool is_prefix; /* some choice begins a longer word that is not hidden */
};

bool path_word_choose(const struct query *query, const struct scoring *scoring,
                      const struct path *path, struct path_word *best);
