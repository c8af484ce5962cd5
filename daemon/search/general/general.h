/* The search for every board, tile and rule. It never declines. */
#pragma once

#include "daemon/search/solution.h"

extern const struct method general_method;
