/* The ways to move a board onto itself, which change none of its words. */
#pragma once

#include "daemon/board/board.h"

/* A view is a rotation or a mirror image, and view 0 moves nothing. The classes of a stored proof
 * depend on how the views are numbered. */
enum { VIEWS_MAX = 8 };

/* The four views that exchange rows and columns need a square. */
static inline unsigned symmetry_view_count(const struct board *board)
{
    return board->rows == board->columns ? VIEWS_MAX : VIEWS_MAX / 2;
}

/* The cell whose tile a view shows in `cell`. */
static inline size_t symmetry_cell_in_view(const struct board *board, unsigned view, size_t cell)
{
    size_t row = view & 4 ? cell % board->columns : cell / board->columns;
    size_t column = view & 4 ? cell / board->columns : cell % board->columns;
    row = view & 1 ? board->rows - 1 - row : row;
    column = view & 2 ? board->columns - 1 - column : column;
    return row * board->columns + column;
}

/* A view, and then a shift that brings cell `origin` to the top left. A shift is a symmetry only of
 * a board that wraps. */
struct motion {
    unsigned view;
    size_t origin;
};

/* The cell whose tile a motion brings to `cell`. */
static inline size_t symmetry_source(const struct board *board, struct motion motion, size_t cell)
{
    const size_t row = (cell / board->columns + motion.origin / board->columns) % board->rows;
    const size_t column = (cell + motion.origin) % board->columns;
    return symmetry_cell_in_view(board, motion.view, row * board->columns + column);
}
