/* The search for boards of up to 128 slots, with no swaps. */
#pragma once

#include "daemon/search/solution.h"

/* Also declines a board so repetitive that its paths do not fit the tree. */
extern const struct method small_method;
