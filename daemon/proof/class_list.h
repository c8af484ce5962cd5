/* The classes that a proof starts from: each free cell holds one of the two groups of letters. Of
 * the classes that symmetries join, one stands for all.
 *
 * Saved states and the parts on other machines depend on this list, so it may never change. */
#pragma once

#include "daemon/proof/class_symmetry.h"

struct class_list {
    uint32_t *classes; /* a bit for each free cell: its group */
    size_t count;
};

/* Lists part `part` of `parts`, from 0, in an order that is as good as random. */
bool class_list_make(struct class_list *list, const struct problem *problem, uint64_t part,
                     uint64_t parts, struct workspace *workspace);
