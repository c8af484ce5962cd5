/* Finds every word on a board. No I/O, no globals, no locks. */
#pragma once

#include "daemon/search/solution.h"

/* The solution is exact, or the search fails. */
bool search_solve(const struct query *query, struct workspace *workspace,
                  struct solution *solution);

enum method { METHOD_SMALL, METHOD_LARGE, METHOD_GENERAL };

/* The same by one method alone, for the tests that compare them. */
enum outcome search_solve_by(enum method method, const struct query *query,
                             struct workspace *workspace, struct solution *solution);
