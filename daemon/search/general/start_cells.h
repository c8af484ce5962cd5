/* The cells on which a word's paths begin, as a path search finds them. That search walks back from
 * the word's end, so it needs to be told which ways can still lead to a new start. */
#pragma once

#include "daemon/search/general/prefix_cells.h"

struct start_cells {
    const struct prefix_cells *prefix;
    uint64_t *found;
    uint64_t *open; /* those that fit the word's first letters, and begin no path yet */

    /* The same prefixes, if they may begin only on the cells that were open and unused not long
     * ago. */
    struct prefix_cells narrowed;
    uint64_t *wanted; /* the cells that are so now */
    bool is_narrowed;
    size_t questions; /* since the narrowing */
};

bool start_cells_init(struct start_cells *starts, const struct prefix_cells *prefix);

/* Begins on the word that has been pushed into the prefix cells. */
void start_cells_reset(struct start_cells *starts);

static inline void start_cells_add(struct start_cells *starts, uint32_t cell)
{
    cellset_add(starts->found, cell);
    cellset_remove(starts->open, cell);
}

/* False only if no path that begins on an open cell outside `used` spells the first `depth`
 * letters, with at most `swaps` swaps, and goes on to `after`. */
bool start_cells_may_lead_to(struct start_cells *starts, uint32_t after, size_t depth, size_t swaps,
                             const uint64_t *used);
