/* The textbook solver that the fast ones are checked and timed against: a pointer trie, and a
 * recursive walk over every path. It shares the product's parsers, and none of its tries, searches,
 * neighbours or scoring. */
#pragma once

#include "daemon/board/board.h"

struct reference_word {
    char *spelling; /* of those that fold together, the first in code-point order */
    char *key;
    size_t length;

    /* These hold for the last board that had the word. */
    uint64_t board_number;
    uint64_t score; /* of its best path */
    uint64_t path_count;
    uint8_t *cells; /* for each cell, how the paths use it, while tiles are being counted */
};

/* A path, once it has taken a tile. */
struct reference_step {
    uint32_t cell, letters, swaps;
};

/* Start from {.folding = ...}. */
struct reference {
    struct folding folding;
    struct reference_node *root;
    size_t q_words, qu_words; /* with a q, and with qu */
    uint64_t board_count;
    struct word_forms forms;

    /* If there is one, it is shown every path of every word. */
    void (*see_path)(void *context, const struct reference_word *word,
                     const struct reference_step *steps, size_t count);
    void *context;

    /* The answer for the last board. */
    struct reference_word **words;
    size_t count, capacity;
    uint64_t score;
    const struct reference_word *longest; /* or NULL */
    uint32_t *tile_words;  /* if asked for: how many words have some path through each cell */
    uint32_t *tile_starts; /* and how many have some path that begins there */
};

struct reference_query {
    const struct board *board;
    const struct rules *rules;
    uint32_t through; /* only paths through this cell count; or NO_CELL */
    bool counts_tiles;
};

/* Passes over a word that no tiles spell. */
void reference_add(struct reference *reference, struct span word);

void reference_solve(struct reference *reference, const struct reference_query *query);

/* The word with this folded key, if the last board had it; else NULL. */
const struct reference_word *reference_found(const struct reference *reference, struct span key);

/* The cells that are not blocked and that no word of the last board passes through. */
size_t reference_dead_tiles(const struct reference *reference, const struct board *board);

/* Whether a path may go from one cell straight to the other. */
bool reference_adjacent(const struct board *board, const struct rules *rules, uint32_t from,
                        uint32_t to);

/* Whether a path keeps to the rule `directions`. */
bool reference_keeps_line(const struct board *board, const struct rules *rules,
                          const uint32_t *cells, size_t count);

/* The score of a word whose tiles add up to `sum` and whose word marks make `multiplier`. */
uint64_t reference_score(const struct rules *rules, size_t length, uint64_t sum,
                         uint64_t multiplier);

void reference_free(struct reference *reference);
