/* Cuts a class into smaller ones that do not overlap. Each function fills `pieces`, which has room
 * for FREE_CELLS_MAX, and returns their number. */
#pragma once

#include "daemon/proof/board_class.h"

/* Where a search of a class stands. All that comes before these letters is done. */
struct position {
    size_t depth;
    size_t letters[FREE_CELLS_MAX]; /* for each level up to that, a place in its set */
};

/* Whether some level has more letters than a tree can take. */
bool class_is_too_wide(const struct levels *levels);

/* Makes two of a class that has a level. */
size_t class_halve(const struct board_class *class, const struct levels *levels,
                   struct board_class *pieces);

/* What a search that stopped has left. The smallest piece is the last. */
size_t class_cut_at(const struct board_class *class, const struct levels *levels,
                    const struct position *position, struct board_class *pieces);
