/* Fits words on a small, crowded board by simulated annealing. A word that is not on the board gets
 * part credit for being one or two tiles away, which a pass over bitboards tells, and it weighs
 * more the longer it is missing. */
#pragma once

#include "daemon/fit/puzzle.h"

enum { ANNEAL_CELLS_MAX = 64 };

/* Starts from the puzzle's tiles, and returns whether it settled a board before the ticks ran out.
 * It uses no swaps. */
bool anneal_words(struct puzzle *puzzle);
