/* Lays words down one by one, each along the path that disturbs least. A word that loses a tile is
 * laid again, and weighs more from then on. It suits any board that has room to spare, however
 * large. */
#pragma once

#include "daemon/fit/puzzle.h"

/* Starts from a cleared puzzle, and returns whether it settled a board before the ticks ran out. */
bool lay_words(struct puzzle *puzzle);
