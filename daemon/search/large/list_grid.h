/* A large board as path_lists.h reads it: with every tile, edges that may wrap, and for each place
 * how far it is from one that a wanted path must touch. */
#pragma once

#include "daemon/search/large/grid.h"

/* In the grid, for a tile that has several spellings. Its bit is in no node's children. */
enum { SYMBOL_SEVERAL = 31 };

/* A place's note is its distance, and perhaps this: it is a copy in the border, or its tile is more
 * than one symbol that may stand anywhere. */
enum { NOTE_UNUSUAL = 128, NOTE_DISTANCE = 127 };

/* One thing that a tile can spell. */
struct spelling {
    uint8_t count;
    uint8_t symbols[FACE_SYMBOLS_MAX];
    bool only_first, only_last;
    uint32_t letter; /* what a wildcard stands for; else 0 */
    uint64_t value;
};

struct list_grid {
    struct grid grid;
    uint8_t *notes;
    bool wants_all; /* every distance is 0 */

    struct spelling *spellings; /* the first is not used */
    uint32_t *first_spellings;  /* by tile number, and one more for the end */
};

/* Wanted paths touch `through` if the query has one, and else a tile that is not plain, or an edge
 * that wraps. If those are many, or the query counts tiles, all paths are wanted. */
bool list_grid_init(struct list_grid *grid, const struct search *search);

/* The place that a copy in the border stands for, or else the place itself. */
uint32_t list_grid_unwrap(const struct list_grid *grid, uint32_t place);

static inline uint16_t list_grid_tile(const struct list_grid *grid, uint32_t place)
{
    return grid->grid.search->query.board->cells[grid_cell(&grid->grid, place)];
}
