/* A board on which a word is easier to spell than on the real one, and far quicker to try. Tiles
 * may be used again while the board has enough of their letter, and a tile shows every letter of
 * its faces. A word that is not on it is not on the real board either.
 *
 * A set of cells is one machine word. A board with more cells than that becomes a single cell. */
#pragma once

#include "daemon/search/general/neighbour_table.h"
#include "daemon/search/solution.h"

enum { LOOSE_CELLS_MAX = 64, STAND_INS_MAX = RULES_SWAPS_MAX };

struct loose_board {
    const struct rules *rules;
    struct loose_letter {
        uint64_t cells; /* that show it */
        uint64_t value;
        uint64_t one, in_stock; /* its lowest bit in a stock, and all its bits */
        uint32_t code_point;
        uint32_t count; /* of the tiles that can spell it with no stand-in */
    } letters[ALPHABET_MAX];
    uint64_t stock; /* how many there are of the scarcer letters, side by side in one number */

    /* A stand-in is a swap, or a wildcard where those are few enough to count. */
    size_t stand_ins;
    uint64_t stand_in_cells;
    uint64_t open, through;

    struct neighbour_table neighbours;

    /* The most that the marks can add to any word. */
    uint64_t multiplier;
    uint64_t extra_letters; /* times the value of the word's best letter */
    uint64_t own_values;
    uint64_t word_marks, letter_marks; /* the cells that have them, or values of their own */
};

/* The letters are those of the search's dictionary. Without reuse, or without marks, the bounds
 * hold. */
void loose_board_init(struct loose_board *loose, const struct search *search);

/* `entries` are the cells that can come next, for each number of stand-ins allowed so far. */
static inline void loose_board_start(const struct loose_board *loose, uint64_t *entries)
{
    for (size_t used = 0; used <= loose->stand_ins; used++)
        entries[used] = loose->open;
}

/* Sets `after` to the entries that follow one more letter. */
static inline void loose_board_step(const struct loose_board *loose, const uint64_t *entries,
                                    const struct loose_letter *letter, uint64_t *restrict after)
{
    uint64_t by_stand_in = 0;
    for (size_t used = 0; used <= loose->stand_ins; used++) {
        after[used] = neighbour_table_spread(&loose->neighbours,
                                             (entries[used] & letter->cells) | by_stand_in);
        by_stand_in = entries[used] & loose->stand_in_cells;
    }
}

/* Gives the most that a whole word can score, by the marks that its paths can reach. Returns false
 * if it has no path. Its letters are known to be worth at most `most_value`. */
bool loose_board_bound(const struct loose_board *loose, const struct loose_letter *const *letters,
                       size_t length, uint64_t most_value, uint64_t *bound);
