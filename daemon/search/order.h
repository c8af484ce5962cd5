/* Puts a solution's words in order. Ties go by code point. */
#pragma once

#include "daemon/search/solution.h"

enum order { ORDER_SCORE, ORDER_LENGTH, ORDER_ALPHABET };

bool solution_sort(struct solution *solution, enum order order, struct workspace *workspace);
