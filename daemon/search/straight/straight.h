/* The search for words in straight lines, under the rule `directions`. */
#pragma once

#include "daemon/search/solution.h"

extern const struct method straight_method;
