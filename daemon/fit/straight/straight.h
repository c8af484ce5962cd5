/* Lays words in straight lines, under the rule `directions`.
 *
 * Each word takes its cheapest line, the longest word first. A line pays for the blank cells that
 * it takes, for a direction that has had its share, and for the words in its way. Those are lifted,
 * and cost more the next time.
 *
 * With `fills_cells` the board is a word search: words cross but never lie along each other, and
 * there are no repeats. Otherwise it only has to contain the words. */
#pragma once

#include "daemon/fit/puzzle.h"

/* Quick proofs that the words of a cleared puzzle cannot lie straight, as for obstacles_check. */
bool straight_check(struct puzzle *puzzle, struct error *error);

/* Starts from a cleared puzzle, and returns whether it settled a board before the ticks ran out. If
 * not, it sets `unplaced` from the board that came nearest. */
bool straight_lay_words(struct puzzle *puzzle);
