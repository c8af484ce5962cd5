#include "daemon/search/large/grid.h"

static void set_directions(struct grid *grid, const struct rules *rules)
{
    const unsigned rook_directions = 1 << 1 | 1 << 3 | 1 << 4 | 1 << 6;
    const unsigned directions = (rules->adjacency == ADJACENCY_ROOK ? rook_directions : UINT8_MAX) |
                                (unsigned)(rules->reuse == REUSE_REPEAT) << STAY;
    for (size_t direction = 0; direction < DIRECTIONS; direction++) {
        size_t square = direction + (direction >= DIRECTIONS / 2); /* of the three by three */
        unsigned back = rules->reuse == REUSE_NEVER ? 1U << (DIRECTIONS - 1 - direction) : 0;
        grid->offsets[direction] = (uint32_t)((square / 3 - 1) * grid->stride + square % 3 - 1);
        grid->onward[direction] = (uint16_t)(directions & ~back);
    }
    grid->onward[STAY] = grid->onward[NO_DIRECTION] = (uint16_t)directions;
}

bool grid_init(struct grid *grid, const struct search *search)
{
    const struct board *board = search->query.board;
    *grid = (struct grid){.search = search, .stride = board->columns + 2};
    grid->size = (board->rows + 2) * grid->stride + 1; /* a kernel reads four bytes of a row */
    grid->symbols = workspace_allocate(search->workspace, grid->size, 1);
    if (!grid->symbols)
        return false;
    memset(grid->symbols, SYMBOL_NONE, grid->size);
    set_directions(grid, search->query.rules);
    return true;
}
