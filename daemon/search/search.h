/* Finds every word on a board. No I/O, and no globals. */
#pragma once

#include "daemon/search/solution.h"

/* The solution is exact, or the search fails. */
bool search_solve(const struct query *query, struct workspace *workspace,
                  struct solution *solution);

/* The first `top` words of the solution in the order of their scores. It sets only `hits` and
 * `count`.
 */
bool search_best(const struct query *query, size_t top, struct workspace *workspace,
                 struct solution *solution);

/* As search_solve, by one method alone, for the tests that compare them. */
enum outcome search_solve_by(const struct method *method, const struct query *query,
                             struct workspace *workspace, struct solution *solution);
