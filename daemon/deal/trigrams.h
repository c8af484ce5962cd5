/* A quick guess at how rich a board is. Each path of three tiles is worth as much as its letters
 * are common, in that order, in short words. One that the board already has adds less. Among the
 * changes to a good board, the guess follows the number of words with a correlation of about 0.9.
 */
#pragma once

#include "daemon/tray/tray.h"

struct trigrams {
    const struct tray *tray;
    const uint16_t *worths; /* of each trigram, forwards and backwards together */
    uint32_t *counts;       /* of each one's paths on the board */
    uint8_t *tile_symbols;  /* the first of each tile, by tile number */
    uint8_t *symbols;       /* of each cell, as last seen */
    struct adjacent_cells *neighbours;
};

/* It lives in the tray's workspace. It has seen no tile yet. */
bool trigrams_init(struct trigrams *trigrams, const struct tray *tray);

/* How much the tiles that are now in two cells, or in one given twice, would add to the guess. */
int64_t trigrams_guess(struct trigrams *trigrams, const size_t cells[2]);

/* Takes in the tile that is now in a cell, and returns how much that adds to the guess. */
int64_t trigrams_update(struct trigrams *trigrams, size_t cell);

/* The same for every cell. */
int64_t trigrams_update_all(struct trigrams *trigrams);
