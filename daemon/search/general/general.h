/* The search for every board, tile and rule. It never declines. If the search has a `top`, it
 * leaves only those words, as best.h does. */
#pragma once

#include "daemon/search/solution.h"

extern const struct method general_method;
