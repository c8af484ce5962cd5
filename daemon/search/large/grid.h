/* A large board as one trie symbol for each cell, inside a border. If the edges wrap, the border
 * holds copies of the cells across from it. Threads share a grid.
 *
 * A walk waits mostly for the symbols around a cell, so those are kept in one line of the cache.
 * The rows are cut into bands of six, and each band is stored column by column, with a byte for the
 * row above it and one for the row below. A `place` is an index into that. */
#pragma once

#include "daemon/search/large/pieces.h"

enum { BAND_ROWS = 6, COLUMN_BYTES = BAND_ROWS + 2 };

/* The neighbours are numbered column by column, so the way back is DIRECTIONS - 1 - direction. */
enum { DIRECTIONS = 8, STAY = DIRECTIONS, NO_DIRECTION /* a start */, DEAD_END };

/* A kernel compares this many symbols at once. */
enum { GROUP_SYMBOLS = 64 };

/* The places of a group that are a band's own, and not above or below it. */
#define OWN_PLACES UINT64_C(0x7e7e7e7e7e7e7e7e)

/* The neighbours of a place from which a path cannot go on: no byte is a symbol. */
#define NO_NEIGHBOURS UINT64_C(0x7f7f7f7f7f7f7f7f)

enum {
    START_IS_NEAR = 32, /* a flag: the paths from here can touch a cell that matters */
    START_IS_COPY = 64, /* in the border, where the edges wrap */
};

struct grid {
    const struct search *search;
    struct pieces pieces;
    uint32_t width; /* with the border */
    size_t size;    /* in places; a whole number of groups */
    uint8_t *symbols;
    uint8_t *starts; /* the same with the flags above; one array serves where there are none */

    /* To the next place, by direction and by byte of a column. They wrap round, to go backwards. */
    uint32_t offsets[STAY + 1][COLUMN_BYTES];
    uint16_t onward[DEAD_END + 1];     /* the set of directions that may follow each direction */
    uint64_t barred[NO_DIRECTION + 1]; /* the others, as bytes of NO_NEIGHBOURS */

    uint16_t *tile_numbers; /* by place; NULL unless the path matters to a word's score */
    const struct tile_pieces *only_tiles[SYMBOL_SEVERAL + 1]; /* for a symbol with just one tile */
    uint32_t present_symbols;                                 /* all that its tiles spell */
    uint32_t unusual_symbols; /* those that stand for some tile that is not simple */
    bool has_several;         /* some place has SYMBOL_SEVERAL */
    bool has_near, has_far;   /* among its starts */
};

/* The cells that matter are `through`, if the query has one. Otherwise they are all cells if it
 * counts tiles, and those whose tiles can change a word's score if it does not. */
bool grid_init(struct grid *grid, const struct search *search);

/* The place that a copy in the border stands for, or else the place itself. */
uint32_t grid_unwrap(const struct grid *grid, uint32_t place);

/* Rows and columns count from the border. */
static inline uint32_t grid_place_at(const struct grid *grid, size_t row, size_t column)
{
    return (uint32_t)((row / BAND_ROWS * grid->width + column) * COLUMN_BYTES + row % BAND_ROWS +
                      1);
}

static inline uint32_t grid_row(const struct grid *grid, uint32_t place)
{
    return place / COLUMN_BYTES / grid->width * BAND_ROWS + place % COLUMN_BYTES - 1;
}

static inline uint32_t grid_column(const struct grid *grid, uint32_t place)
{
    return place / COLUMN_BYTES % grid->width;
}

static inline uint32_t grid_cell(const struct grid *grid, uint32_t place)
{
    return (grid_row(grid, place) - 1) * (grid->width - 2) + grid_column(grid, place) - 1;
}

static inline uint32_t grid_place(const struct grid *grid, uint32_t cell)
{
    const uint32_t columns = grid->width - 2;
    assert(columns > 0);
    return grid_place_at(grid, cell / columns + 1, cell % columns + 1);
}

static inline const struct tile_pieces *grid_tile(const struct grid *grid, uint32_t place)
{
    const struct tile_pieces *only = grid->only_tiles[grid->symbols[place]];
    return only ? only
                : &grid->pieces.tiles[grid->search->query.board->cells[grid_cell(grid, place)]];
}

static inline uint32_t grid_move(const struct grid *grid, uint32_t place, size_t direction)
{
    return place + grid->offsets[direction][place % COLUMN_BYTES];
}

/* The eight symbols around `own`, one in each byte. */
static inline uint64_t symbols_around(const uint8_t *own)
{
    uint32_t left = 0;
    uint32_t right = 0;
    memcpy(&left, own - COLUMN_BYTES - 1, sizeof left);
    memcpy(&right, own + COLUMN_BYTES - 1, sizeof right);
    return (left & 0xffffff) | (uint64_t)own[-1] << 24 | (uint64_t)own[1] << 32 |
           (uint64_t)right << 40;
}

/* The symbols onto which a path may move, once it has come to `place` by `direction`. */
static inline uint64_t grid_neighbours(const struct grid *grid, uint32_t place, size_t direction)
{
    return symbols_around(grid->symbols + place) | grid->barred[direction];
}
