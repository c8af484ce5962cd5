/* Cuts a class into smaller ones that do not overlap. Each function fills `pieces`, which has room
 * for CUT_PIECES_MAX, and returns their number. */
#pragma once

#include "daemon/proof/board_class.h"

enum { CUT_PIECES_MAX = FREE_CELLS_MAX };

static_assert((int)LEVEL_LETTERS_MAX <= (int)CUT_PIECES_MAX, "each letter can have a piece");

/* Where a search of a class stands. All that comes before these letters is done. */
struct position {
    size_t depth;
    size_t letters[FREE_CELLS_MAX]; /* for each level up to that, a place in its set */
};

/* Whether some level has more letters than a tree can take. */
bool class_is_too_wide(const struct levels *levels);

/* Makes two or more of a class that has a level, and for which no tree could be made. */
size_t class_divide(const struct board_class *class, const struct problem *problem,
                    const struct levels *levels, struct board_class *pieces);

/* Makes a piece for each of these letters of the first level: a set of places among its letters.
 * The piece of the commonest is the last. */
size_t class_single_out(const struct board_class *class, const struct levels *levels,
                        uint32_t letters, struct board_class *pieces);

/* What a search that stopped has left. The smallest piece is the last. */
size_t class_cut_at(const struct board_class *class, const struct levels *levels,
                    const struct position *position, struct board_class *pieces);
