/* A board: a rectangle of cells, each of which holds a tile. Its letters are folded for one
 * dictionary, but need not be in it. It lives in a workspace's memory. */
#pragma once

#include "common/rules/rules.h"
#include "daemon/board/tile.h"
#include "daemon/runtime/workspace.h"

enum { NEIGHBOURS_MAX = 9 };

#define BOARD_CELLS_MAX (UINT32_C(1) << 28)
#define NO_CELL UINT32_MAX

/* A loop over a large board checks the time this often, which also lets others have a turn. */
enum { CELLS_BETWEEN_CHECKS = 16384 };

struct board {
    uint32_t rows, columns, cell_count;
    uint16_t *cells; /* the number of each cell's tile */

    const struct folding *folding;
    const struct rules *rules;
    bool q_is_qu;
    bool has_gems, has_wildcards; /* among its tiles */
    struct workspace *workspace;
    struct named_tile {
        struct span text;
        struct tile tile;
    } * tiles; /* those numbered from TILE_BUILT_IN on */
    size_t tile_count, tile_capacity;
    uint16_t *index; /* a hash table of tile numbers, by text */
    size_t index_size;
};

/* Starts a board that has no cells yet. The folding and the rules must outlive it. It takes no tile
 * with a letter that the rules refuse for want of a value. */
void board_init(struct board *board, const struct folding *folding, const struct rules *rules,
                struct workspace *workspace);

/* Reads wire notation, which is valid UTF-8 and must outlive the board. */
bool board_parse(struct board *board, struct span text, size_t cell_limit, struct error *error);

/* The same, with the tiles laid into the open cells of a mask, unless `shape.data` is NULL. */
bool board_parse_shaped(struct board *board, struct span text, struct span shape, size_t cell_limit,
                        struct error *error);

bool board_check_size(uint32_t rows, uint32_t columns, size_t cell_limit, struct error *error);

/* Gives the board cells, whose tiles the caller then sets. */
bool board_set_shape(struct board *board, uint32_t rows, uint32_t columns, size_t cell_limit,
                     struct error *error);

/* Takes one tile in wire notation off `rest`, and gives its number on this board. */
bool board_take_tile(struct board *board, struct span *rest, uint16_t *number, struct error *error);

/* Gives the number of a tile of one letter. Unlike a typed q, this one is never qu. */
bool board_letter_tile(struct board *board, uint32_t letter, uint16_t *number, struct error *error);

/* Gives the number of the tile `bare` with the marks of `marks` too. A blocked one takes none. */
bool board_mark_tile(struct board *board, uint16_t bare, const struct tile *marks, uint16_t *number,
                     struct error *error);

/* Appends wire notation that reads back as the same board under the same rules. */
void board_print(const struct board *board, struct buffer *out);
void board_print_tile(const struct board *board, uint16_t number, struct buffer *out);

static inline const struct tile *board_tile(const struct board *board, size_t number)
{
    assert(number < TILE_BUILT_IN + board->tile_count);
    return number < TILE_BUILT_IN ? &built_in_tiles[number]
                                  : &board->tiles[number - TILE_BUILT_IN].tile;
}

static inline const struct tile *board_tile_at(const struct board *board, size_t cell)
{
    return board_tile(board, board->cells[cell]);
}

/* The traits of all the tiles in its cells together. */
unsigned board_traits(const struct board *board);

/* How many cells hold a tile with any of these traits. */
size_t board_count_traits(const struct board *board, unsigned traits);

/* Whether a tile spells one thing, anywhere in a word, and has no marks. */
static inline bool tile_is_plain(const struct tile *tile)
{
    return !(tile->traits & ~TRAIT_LONG);
}

/* Lists, each once, the cells that may follow `cell`, and returns their number. */
size_t board_neighbours(const struct board *board, const struct rules *rules, uint32_t cell,
                        uint32_t neighbours[NEIGHBOURS_MAX]);
