/* A board that is made, not given: its frame, the dice or letters that may fill it, and the words
 * that it must have. Whatever is done to it, it stays a board that those dice or letters could
 * make. It lives in a workspace's memory. */
#pragma once

#include "daemon/search/solution.h"
#include "daemon/tray/random.h"

struct tray_order {
    const struct lexicon *lexicon;
    const struct rules *rules;
    uint32_t rows, columns; /* 0 for the square that the dice make, or else 4 by 4 */
    bool needs_dice;        /* else the rules' dice serve only if they just fill the shape */
    struct span fixed;      /* a board in which * is a free cell; it gives the shape */
    struct span contains;   /* words separated by commas */
    size_t cell_limit;
    struct span shape; /* a mask, whose open cells are dealt; its `data` is NULL for none */
    bool shuns_dice;   /* even those of the rules */
};

struct die {
    uint16_t *faces; /* tile numbers */
    size_t face_count;
};

enum { TILE_UNSET = UINT16_MAX };

struct wanted_word {
    struct span spelling, key;
};

/* Where a word lies: a cell for each of its tiles. */
struct placement {
    uint32_t *cells;
    size_t length;
};

struct tray {
    struct board board;
    const struct lexicon *lexicon;
    const struct rules *rules;

    struct die *dice;
    size_t die_count;  /* 0 when letters come from the dictionary */
    uint16_t *die_at;  /* for each seat, and after them the dice that are left out */
    struct die stock;  /* every tile that can be dealt */
    uint64_t *weights; /* without dice: a running total for each tile of the stock */

    /* A seat is a cell that takes a die, as a hole does not. Without dice, every cell is one. */
    size_t seat_count;
    uint32_t *seats; /* the cell of each; NULL if all cells are seats */
    bool *is_hole;   /* for each cell; NULL without a shape or fixed tiles */

    /* The marks of free cells, as in (*:dw). They stay with the cell, whatever is dealt to it. */
    struct cell_marks {
        struct tile tile;  /* a blocked one that has them */
        uint16_t *numbers; /* for each tile of the stock, by number: the same with these marks */
    } * marks;
    size_t marks_count, marks_capacity; /* different sets of them */
    uint8_t *marks_at;                  /* for each cell: one more than its set, or 0 */
    uint16_t *dealt; /* the board's tiles without those marks; its own cells if there are none */

    uint16_t *fixed;  /* for each cell: a tile, or TILE_UNSET. A hole has TILE_BLOCKED. */
    uint16_t *placed; /* those, and the tiles of the words, once fit_place has laid them */
    struct wanted_word *words;
    struct placement *placements; /* for each word of `contains`, with room for any path */
    size_t word_count;
};

/* Fails with ERROR_UNMET if a word to contain is not one that counts. */
bool tray_init(struct tray *tray, const struct tray_order *order, struct workspace *workspace,
               struct error *error);

/* The side of the square that the rules' dice make, or else 4. */
uint32_t tray_usual_side(const struct rules *rules);

/* Lists the different letters of the words, in rising order. */
bool tray_list_letters(const struct tray *tray, uint32_t **letters, size_t *count);

/* The marks of a free cell, as a blocked tile that has them; NULL if it has none. */
static inline const struct tile *tray_marks(const struct tray *tray, size_t cell)
{
    return tray->marks_count && tray->marks_at[cell] ? &tray->marks[tray->marks_at[cell] - 1].tile
                                                     : NULL;
}

/* What a tile of the stock is in this cell: itself, with the cell's marks. */
static inline uint16_t tray_tile_in(const struct tray *tray, size_t cell, uint16_t tile)
{
    return tray_marks(tray, cell) ? tray->marks[tray->marks_at[cell] - 1].numbers[tile] : tile;
}

/* Puts a tile of the stock in a free cell, or a fixed tile in its own. */
static inline void tray_put(struct tray *tray, size_t cell, uint16_t tile)
{
    tray->dealt[cell] = tile;
    tray->board.cells[cell] = tray_tile_in(tray, cell, tile);
}

static inline size_t tray_cell_of(const struct tray *tray, size_t seat)
{
    assert(seat < tray->seat_count);
    return tray->seats ? tray->seats[seat] : seat;
}

/* Tiles that were written differently may be alike. Either may be TILE_UNSET. */
static inline bool tray_tiles_are_alike(const struct tray *tray, uint16_t a, uint16_t b)
{
    return a == b || (a != TILE_UNSET && b != TILE_UNSET &&
                      tile_equal(board_tile(&tray->board, a), board_tile(&tray->board, b)));
}

/* Whether a die has a face like this tile. */
bool tray_die_shows(const struct tray *tray, const struct die *die, uint16_t tile);

/* A random one of some cells for which `locked` has TILE_UNSET; or else NO_CELL. */
uint32_t tray_pick_cell(const uint32_t *cells, size_t count, const uint16_t *locked,
                        struct random *random);

/* The rules by which an unwanted word is on the board. A reader of a word search sees all eight
 * directions, whichever of them the puzzle uses. */
struct rules tray_unwanted_rules(const struct rules *rules);
