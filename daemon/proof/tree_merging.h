/* Merges the nodes of a bound tree. Where two choices become one, their letters can no longer be
 * chosen apart, so the bound falls. */
#pragma once

#include "daemon/proof/bound_tree.h"

/* Makes a choice in `memory` that is the two together. */
static inline struct choice *tree_merge(struct bound_tree *tree, struct tree_memory *memory,
                                        size_t depth, struct choice *a, struct choice *b)
{
    struct choice *choice = arena_take(&memory->choices, tree->store, sizeof *choice);
    if (choice)
        *choice = (struct choice){.bounds = bounds_add(&a->bounds, &b->bounds),
                                  .merged = {a, b},
                                  .digits = a->digits | b->digits,
                                  .level = a->level,
                                  .depth = (uint8_t)depth};
    return choice;
}

/* Makes the sums of those of these digits that have one. Asking for several at once lets their
 * cache misses overlap. After a failure the tree is not to be used. */
bool tree_make_sums(struct bound_tree *tree, struct choice *choice, uint32_t digits);

/* Lowers the bounds of a merged choice, by merging the sums of each letter to which both of its
 * parents give at least `least`, and so on below. Its level must be later than its depth. */
bool tree_tighten(struct bound_tree *tree, struct choice *choice, int16_t least);
