/* The straight lines that a word may follow under the rule `directions`. */
#pragma once

#include "daemon/board/board.h"

/* One step in a direction. */
struct ray {
    int down, right;
};

/* By enum direction. */
extern const struct ray ray_of_direction[NUMBER_OF_DIRECTIONS];

static inline struct ray ray_reversed(struct ray ray)
{
    return (struct ray){-ray.down, -ray.right};
}

/* Lists the rays that the rules allow, and returns their number, which is at least one. On a narrow
 * board that wraps, two directions can take the same cells, and then only one is listed. */
size_t rays_list(const struct board *board, const struct rules *rules,
                 struct ray rays[NUMBER_OF_DIRECTIONS]);

/* The next cell along a ray, or NO_CELL at the edge of a board that does not wrap. A line that
 * wraps must end before it is back at its first cell. */
static inline uint32_t ray_next(const struct board *board, bool wraps, struct ray ray,
                                uint32_t cell)
{
    uint32_t row = cell / board->columns + (uint32_t)ray.down;
    uint32_t column = cell % board->columns + (uint32_t)ray.right;
    if (row < board->rows && column < board->columns)
        return row * board->columns + column;
    if (!wraps)
        return NO_CELL;
    row = (row + board->rows) % board->rows;
    return row * board->columns + (column + board->columns) % board->columns;
}
