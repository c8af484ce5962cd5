/* Deals a board that meets some constraints. It tries fair deals first, then changes the closest
 * board step by step. All of it is in whole numbers, so a seed gives the same board anywhere. */
#pragma once

#include "daemon/deal/constraints.h"
#include "daemon/tray/shake.h"

/* What `tries` is unless a request says. */
uint64_t roll_default_tries(const struct tray *tray);

/* Leaves the board in the tray and its totals in `solution`. Fails with ERROR_UNMET, naming each
 * constraint that the closest board missed, when the tries or the time run out. */
bool roll_board(struct tray *tray, const struct constraints *constraints, struct random random,
                struct solution *solution, struct error *error);
