/* The last part of each search for a board: the dice, and the words to keep off the board. */
#pragma once

#include "daemon/fit/puzzle.h"

enum { CLASH_CELLS_MAX = 256 };

/* What stands in the way of a board. */
struct clash {
    const struct word *word;         /* one to avoid, if that is the trouble */
    bool is_offence;                 /* or else the board is not clean */
    uint32_t cells[CLASH_CELLS_MAX]; /* some of the free cells that are to blame */
    size_t cell_count;
};

/* Whether the dice, if there are any, can show the puzzle's tiles together. */
bool settle_dice(struct puzzle *puzzle);

/* Whether the puzzle's tiles, without the blank cells, spell no word to avoid and no offence. */
bool settle_avoided(struct puzzle *puzzle, struct clash *clash);

/* Call when every word is laid, and the cells that none needs are blank. The words of a word search
 * must make no repeat. With `fills_cells`, success leaves a whole board in the tray, but for the
 * marks of its free cells. */
bool settle_board(struct puzzle *puzzle, struct clash *clash);
