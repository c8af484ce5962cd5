/* Rounds on a terminal: the clock, and what each key does. */
#pragma once

#include "client/play/round.h"

/* Plays until the player quits, starting with this round, and leaves the last one in its place. If
 * a signal ends the game, it ends the program too, once the terminal is restored. */
bool game_run(struct round *round, uint64_t boards_dealt);
