/* Covers a board with words, as in Strands: each open cell is in exactly one, no two cross, and
 * each can be spelt by only one set of cells.
 *
 * Words go into the tightest corner that is left. A path is kept only if every area that remains
 * can be filled by some of the words that remain, and where none is, the words nearby are lifted.
 */
#pragma once

#include "daemon/fit/puzzle.h"

enum { COVER_CELLS_MAX = 2500 };

/* Starts from a cleared puzzle, and returns whether it settled a board before the ticks ran out.
 * The rules allow no reuse. `round` counts the earlier calls, after which it asks for less: in the
 * first, no word crosses itself, and the spanning word has others on both sides. */
bool cover_board(struct puzzle *puzzle, size_t round);
