/* Solves a puzzle like Strands: finds the likeliest sets of words that take each open cell once and
 * do not cross each other.
 *
 * This is an exact cover of least cost. The search tiles the board with areas, always at the cell
 * that the fewest can take, and deepens by their excess over the prices of their cells. */
#pragma once

#include "daemon/cover/ranking.h"

/* The work that a search may do unless it is told otherwise: at most about a second. */
enum { COVER_STEPS = 1000000 };

struct covers {
    struct layout *layout;
    struct cover_ranking ranking;
    bool is_complete; /* else the search gave up, and likelier covers or more of them may exist */
};

/* Fails, saying why, unless the search takes this board. */
bool cover_check_board(const struct board *board, struct error *error);

/* The result lives in the workspace, and has at least one cover, in which the words after
 * the spanning one are in code-point order. It fails with ERROR_UNMET if there
 * is none or none was found, and the message says which. */
bool cover_search(const struct cover_order *order, struct workspace *workspace,
                  struct covers *covers, struct error *error);
