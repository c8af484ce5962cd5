/* The constraints of a puzzle that could be printed as it is. */
#pragma once

#include "daemon/deal/constraints.h"

enum level { LEVEL_EASY, LEVEL_MEDIUM, LEVEL_HARD };

/* Sets those that a level has, in proportion to the tray's open cells. */
void level_constrain(struct constraints *constraints, enum level level, const struct tray *tray);

/* How far a puzzle is from one in which no letter has over a quarter of the tiles, and no ending
 * over a quarter of the words. It is a distance, as a shortfall's is. */
uint64_t level_monotony(const struct board *board, const struct solution *solution);
