/* The search for every board, tile and rule. It never declines. */
#pragma once

#include "daemon/search/solution.h"

enum outcome general_search(struct search *search);
