/* The search for boards of any size, with no swaps. */
#pragma once

#include "daemon/search/solution.h"

/* It declines a board with many wildcards, or one so repetitive that its paths are too many. */
extern const struct method large_method;
