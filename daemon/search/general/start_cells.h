/* The cells on which a word's paths begin, as a path search finds them. That search walks back from
 * the word's end, so it needs to be told which ways can still lead to a new start. */
#pragma once

#include "daemon/search/general/prefix_cells.h"

struct start_cells {
    const struct prefix_cells *prefix;
    uint64_t *found;
    uint64_t *open; /* those that fit the word's first letters, and begin no path yet */

    /* The same prefixes, if they may begin only on cells that were open not long ago. */
    struct prefix_cells narrowed;
    bool is_narrowed, has_changed;
    size_t questions; /* since then */
};

bool start_cells_init(struct start_cells *starts, const struct prefix_cells *prefix);

/* Begins on the word that has been pushed into the prefix cells. */
void start_cells_reset(struct start_cells *starts);

static inline void start_cells_add(struct start_cells *starts, uint32_t cell)
{
    starts->has_changed |= !cellset_has(starts->found, cell);
    cellset_add(starts->found, cell);
    cellset_remove(starts->open, cell);
}

/* False only if no path that begins on an open cell outside `used` spells the first `depth`
 * letters, with at most `swaps` swaps, and goes on to `after`. */
bool start_cells_may_lead_to(struct start_cells *starts, uint32_t after, size_t depth, size_t swaps,
                             const uint64_t *used);
