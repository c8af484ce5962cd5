/* Orders words for someone who swipes them in, so that the finger travels little from the last tile
 * of each to the first of the next. */
#pragma once

#include "daemon/search/solution.h"

enum { SWIPE_WORDS_MAX = 10000 };

/* The paths are not packed. */
bool swipe_sort(struct hit *hits, size_t count, const struct board *board);
