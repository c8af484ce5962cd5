/* Whether a dragged path can still grow into a word on its board. */
#pragma once

#include "daemon/search/solution.h"

/* The path keeps the rules of moving. Its tiles must spell `key`, which is folded, and may be
 * swapped for that. If `key` has no data they may spell anything, and only later tiles may be
 * swapped. */
bool onward_find(const struct query *query, const struct path *path, struct span key,
                 bool *can_grow);
