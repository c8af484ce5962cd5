/* The search for the best few words, where swaps or wildcards make the rest too many to list. */
#pragma once

#include "daemon/search/solution.h"

/* It leaves only the search's `top` words in the solution, and no totals. It declines a board on
 * which a whole solve is quicker, or whose marks have no bound since tiles may be used again. */
extern const struct method best_method;
