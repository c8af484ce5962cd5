/* What a board's tiles can spell, in trie symbols. Each face of a tile, and each letter of a
 * wildcard, is a run of pieces, one for each symbol. */
#pragma once

#include "daemon/search/solution.h"

/* Stands for a tile that can spell several things. */
enum { SYMBOL_SEVERAL = 31 };

struct piece {
    struct tile_score score; /* the tile's, on its first piece; NO_TILES on the others */
    uint32_t letter;         /* what a wildcard stands for; else 0 */
    uint32_t other;          /* another first piece of this tile with this symbol, or 0 */
    uint8_t symbol;
    bool ends_tile;
    bool only_first, only_last;
};

struct tile_pieces {
    uint32_t first[SYMBOL_COUNT]; /* a first piece with each symbol, or 0 */
    struct tile_score score;      /* of its only face */
    uint32_t symbols;             /* those that have one */
    uint8_t symbol;               /* the only one, or SYMBOL_SEVERAL, or SYMBOL_NONE */
    bool is_simple;               /* it is just that symbol, anywhere in a word */
};

struct pieces {
    struct piece *items; /* the first is not used */
    size_t count, capacity;
    struct tile_pieces *tiles; /* by tile number */
};

bool pieces_init(struct pieces *pieces, const struct search *search);
