/* A large board as one trie symbol for each cell, inside a border, so that a neighbour is always
 * the same distance away in memory. A `place` is an index into that. */
#pragma once

#include "daemon/search/solution.h"

/* Neighbours in reading order, so that the way back from `direction` is DIRECTIONS - 1 - direction.
 */
enum { DIRECTIONS = 8, STAY = DIRECTIONS, NO_DIRECTION /* a start */, DEAD_END };

struct grid {
    const struct search *search;
    uint8_t *symbols; /* SYMBOL_NONE until the caller sets them */
    size_t stride, size;
    uint32_t offsets[STAY + 1];    /* these wrap round, to go backwards */
    uint16_t onward[DEAD_END + 1]; /* the set of directions that may follow each direction */
};

bool grid_init(struct grid *grid, const struct search *search);

static inline uint32_t grid_cell(const struct grid *grid, uint32_t place)
{
    uint32_t stride = (uint32_t)grid->stride;
    return (place / stride - 1) * grid->search->query.board->columns + place % stride - 1;
}

static inline uint32_t grid_place(const struct grid *grid, uint32_t cell)
{
    uint32_t columns = grid->search->query.board->columns;
    return (cell / columns + 1) * (uint32_t)grid->stride + cell % columns + 1;
}

/* Whether a path uses a place twice, given that it never stays or steps straight back. */
static inline bool grid_path_crosses(const uint32_t *places, size_t count)
{
    bool crosses = false;
    for (size_t i = 0; i + 3 < count; i++)
        for (size_t later = i + 3; later < count; later++)
            crosses |= places[later] == places[i];
    return crosses;
}

/* About how many steps of a path take as long as the general search spends on one node of the trie,
 * where it looks at every cell. */
static inline size_t grid_steps_for_a_node(const struct grid *grid)
{
    return 16 + grid->size / 16;
}
