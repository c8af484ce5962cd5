/* A board that is dealt, not given: from real dice, or from a dictionary's letters. Whatever is
 * done to it, it stays a board that those could make. It lives in a workspace's memory. */
#pragma once

#include "daemon/search/solution.h"

struct deal_order {
    const struct lexicon *lexicon;
    const struct rules *rules;
    uint32_t rows, columns; /* 0 for the square that the dice make, or else 4 by 4 */
    bool needs_dice;        /* else the rules' dice serve only if they just fill the shape */
    struct span fixed;      /* a board in which * is a free cell; it gives the shape */
    struct span contains;   /* words separated by commas */
    size_t cell_limit;
};

struct die {
    uint16_t *faces; /* tile numbers */
    size_t face_count;
};

enum { TILE_UNSET = UINT16_MAX };

struct dealer {
    struct board board;
    const struct lexicon *lexicon;
    const struct rules *rules;

    struct die *dice;
    size_t die_count;  /* 0 when letters come from the dictionary */
    uint16_t *die_at;  /* for each cell, and after them the dice that are left out */
    struct die stock;  /* every tile that can be dealt */
    uint64_t *weights; /* without dice: a running total for each tile of the stock */

    uint16_t *fixed;  /* for each cell: a tile, or TILE_UNSET */
    uint16_t *placed; /* those, and the tiles of the words that dealer_deal laid down */
    struct wanted_word {
        const struct word *word;
        struct span key;
    } * words;
    size_t word_count;
};

/* Fails with ERROR_UNMET if a word to contain is not one that counts. */
bool dealer_init(struct dealer *dealer, const struct deal_order *order, struct workspace *workspace,
                 struct error *error);

/* The tiles and dice as text, and back. Loading fails on text that is no state of this dealer. */
void dealer_save(const struct dealer *dealer, struct buffer *out);
bool dealer_load(struct dealer *dealer, struct span text);

/* Whether a die has a face like this tile. */
bool dealer_die_shows(const struct dealer *dealer, const struct die *die, uint16_t tile);
