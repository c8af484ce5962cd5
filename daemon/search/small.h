/* The search for boards of up to 128 slots, with no swaps. */
#pragma once

#include "daemon/search/solution.h"

/* Also declines a board so repetitive that its paths do not fit the trail. */
enum outcome small_search(struct search *search);

/* The workspace's trail, which the large search borrows. */
struct trail *small_trail(struct workspace *workspace);

void small_scratch_free(struct small_scratch *scratch);
