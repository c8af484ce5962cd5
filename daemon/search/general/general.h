/* The search for every board, tile and rule. It never declines. If the search has a `top`, it
 * may leave out the words that are not among those. */
#pragma once

#include "daemon/search/solution.h"

extern const struct method general_method;
