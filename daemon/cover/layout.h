/* A board's open cells, numbered from 0 so that a set of them is one 64-bit mask. */
#pragma once

#include "daemon/cover/order.h"

struct layout {
    size_t count;
    uint64_t all;
    uint32_t board_cells[COVER_OPEN_CELLS_MAX];
    uint64_t neighbours[COVER_OPEN_CELLS_MAX];
    uint64_t top, bottom, left, right; /* the outermost rows and columns that have an open cell */

    /* A diagonal move passes through a square of four cells, which is named by its top left one.
     * Two moves cross if they share a square. This is 0 for a move that nothing could cross. */
    uint64_t squares[COVER_OPEN_CELLS_MAX][COVER_OPEN_CELLS_MAX];
};

/* The board has at most COVER_OPEN_CELLS_MAX open cells. */
void layout_init(struct layout *layout, const struct board *board);

static inline uint64_t layout_bit(size_t cell)
{
    return UINT64_C(1) << cell;
}

/* Whether some cells touch two opposite sides. */
static inline bool layout_is_spanned(const struct layout *layout, uint64_t cells)
{
    return (cells & layout->top && cells & layout->bottom) ||
           (cells & layout->left && cells & layout->right);
}

static inline bool layout_is_on_edge(const struct layout *layout, size_t cell)
{
    return layout_bit(cell) & (layout->top | layout->bottom | layout->left | layout->right);
}

static inline uint32_t layout_count(uint64_t cells)
{
    return mask_count((uint32_t)cells) + mask_count((uint32_t)(cells >> 32));
}
