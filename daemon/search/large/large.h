/* The search for boards of any size whose tiles each spell one thing, under rules by which any
 * path of a word is as good as another. */
#pragma once

#include "daemon/search/solution.h"

/* Also declines a board so repetitive that one cell's paths do not fit the tree. */
extern const struct method large_method;
