/* A small board as a graph in which every step spells one trie symbol.
 *
 * Each cell is a slot. A tile that spells more (Qu, a rare letter, either of two faces, a wildcard)
 * takes further slots, chained behind the first or beside it. Blocked cells, affixes, rook moves,
 * wrapping and reuse change only the edges, so the kernel knows nothing of them. */
#pragma once

#include "daemon/search/solution.h"

enum { SLOTS_MAX = 128 };

typedef unsigned __int128 slot_set;

/* The edges that depend only on the board's shape, kept while the shape stays the same. */
struct geometry {
    uint32_t rows, columns, adjacency, wrap, reuse;
    slot_set next[SLOTS_MAX];
    slot_set keep[SLOTS_MAX];
};

struct slot_graph {
    _Alignas(32) uint8_t symbol[SLOTS_MAX]; /* SYMBOL_NONE for a slot that spells nothing */
    uint8_t ends_tile[SLOTS_MAX];           /* 1 where a word may end */
    uint8_t cell[SLOTS_MAX];
    uint8_t face[SLOTS_MAX];
    uint32_t letter[SLOTS_MAX]; /* what a wildcard's slot stands for; else 0 */
    uint32_t count;
    bool has_escapes;
    bool has_forks;        /* some cell has several faces */
    slot_set inside_tiles; /* the slots whose `ends_tile` is 0 */
    slot_set starts;
    const slot_set *next; /* the slots that may follow each slot */
    const slot_set *keep; /* those that are still free after it */

    struct geometry geometry;
    slot_set own_next[SLOTS_MAX];
    slot_set own_keep[SLOTS_MAX];
};

/* `graph` starts zeroed, and is used again and again. Returns false if the board needs too many
 * slots. */
bool slots_build(struct slot_graph *graph, const struct search *search);
