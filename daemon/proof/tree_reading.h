/* Makes the nodes of a bound tree from placements. */
#pragma once

#include "daemon/proof/bound_tree.h"

/* Sorts the placements, and makes the root and the nodes near it. */
const struct sum *tree_read_root(struct bound_tree *tree, struct placements *placements,
                                 size_t level_count);

/* Makes the sums of these digits of a choice that is not merged. */
bool tree_read_letters(struct bound_tree *tree, const struct choice *choice, uint32_t digits);
