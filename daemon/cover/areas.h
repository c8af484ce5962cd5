/* Every path of every word on a board, grouped by the cells that they take. */
#pragma once

#include "daemon/cover/costs.h"
#include "daemon/cover/layout.h"

enum { PLACEMENTS_MAX = 200000, NOT_NEEDED = UINT8_MAX };

/* A hash of folded letters. Those of two words give that of the two run together. */
struct letters_hash {
    uint64_t sum, scale;
};

#define NO_LETTERS ((struct letters_hash){0, 1})

static inline struct letters_hash letters_hash_join(struct letters_hash a, struct letters_hash b)
{
    return (struct letters_hash){a.sum * b.scale + b.sum, a.scale * b.scale};
}

/* A word that is on the board. */
struct candidate {
    struct span spelling;
    struct letters_hash hash;
    struct word_costs costs; /* COST_BARRED for what it may not be */
    uint64_t cells;          /* of its first path */
    bool has_rival_cells;    /* another of its paths takes other cells */
    uint8_t length;
    uint8_t needed; /* its place among the given words, if every cover has it; else NOT_NEEDED */
};

struct placement {
    const struct candidate *word;
    struct placement *next; /* in its area */
    uint64_t cells, squares;
    struct word_costs costs; /* the word's and the path's together */
    uint8_t count;
    uint8_t path[]; /* in the layout's numbers */
};

/* The placements that take the same cells. Those of a needed word have areas of their own. */
struct area {
    uint64_t cells;
    uint64_t squares; /* those that all of them pass through */
    struct placement *placements;
    int32_t cost;       /* the least that any of them has, in any role */
    int32_t cost_alone; /* the least that any has outside the spanning word */
    int32_t excess;     /* see prices.h */
    uint8_t needed;
};

struct areas {
    struct area *items;
    size_t count;
    size_t needed_count;
};

/* Returns false if the effort is over, or with `is_crowded` set if there are too many paths. */
bool areas_list(const struct cover_order *order, const struct layout *layout, struct effort *effort,
                struct areas *areas, bool *is_crowded);
