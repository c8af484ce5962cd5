/* Which word a path spells, where wildcards and tiles of several faces leave a choice. All the
 * readings go down the trie together, so the time depends on those that begin some word, and not on
 * how many there are. No tile is swapped. */
#pragma once

#include "daemon/search/solution.h"

struct best_reading {
    /* Of a length that the rules allow, or NULL. A word that counts wins over a bonus word, and
     * that over one that the lexicon's changes ban; then the higher score wins, and then the first.
     */
    const struct word *word;
    bool is_prefix; /* some reading begins a longer word that is not hidden */
};

bool readings_choose(const struct query *query, const struct scoring *scoring,
                     const struct path *path, struct best_reading *best);
