#include "daemon/cover/layout.h"

/* The mask of one cell of the board, which is 0 if that is blocked. */
static uint64_t bit_of(const struct layout *layout, uint32_t board_cell)
{
    for (size_t cell = 0; cell < layout->count; cell++)
        if (layout->board_cells[cell] == board_cell)
            return layout_bit(cell);
    return 0;
}

static void find_moves(struct layout *layout, const struct board *board, size_t cell)
{
    const uint32_t from = layout->board_cells[cell];
    uint32_t around[NEIGHBOURS_MAX];
    const size_t count = board_neighbours(board, board->rules, from, around);
    for (const uint32_t *to = around; to < around + count; to++) {
        const uint64_t next = bit_of(layout, *to);
        const size_t row = size_min(from, *to) / board->columns;
        const size_t column = size_min(from % board->columns, *to % board->columns);
        const bool is_diagonal = from / board->columns != *to / board->columns &&
                                 from % board->columns != *to % board->columns;
        layout->neighbours[cell] |= next;
        if (next && is_diagonal)
            layout->squares[cell][__builtin_ctzll(next)] =
                bit_of(layout, (uint32_t)(row * board->columns + column));
    }
}

static void find_sides(struct layout *layout, size_t columns)
{
    const uint32_t *cells = layout->board_cells;
    size_t left = columns;
    size_t right = 0;
    for (size_t cell = 0; cell < layout->count; cell++) {
        left = size_min(left, cells[cell] % columns);
        right = size_max(right, cells[cell] % columns);
    }
    for (size_t cell = 0; cell < layout->count; cell++) {
        const uint64_t bit = layout_bit(cell);
        layout->top |= cells[cell] / columns == cells[0] / columns ? bit : 0;
        layout->bottom |= cells[cell] / columns == cells[layout->count - 1] / columns ? bit : 0;
        layout->left |= cells[cell] % columns == left ? bit : 0;
        layout->right |= cells[cell] % columns == right ? bit : 0;
    }
}

void layout_init(struct layout *layout, const struct board *board)
{
    memset(layout, 0, sizeof *layout);
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        if (tile_is_blocked(board_tile_at(board, cell)))
            continue;
        assert(layout->count < COVER_OPEN_CELLS_MAX);
        layout->all |= layout_bit(layout->count);
        layout->board_cells[layout->count++] = cell;
    }
    for (size_t cell = 0; cell < layout->count; cell++)
        find_moves(layout, board, cell);
    find_sides(layout, board->columns);
}
