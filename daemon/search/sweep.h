/* One thread's sweep over a large board, for the words that begin with some symbols.
 *
 * A word that has been found is spent, and so is a branch of the trie with nothing left in it.
 * Paths never enter a spent branch, so the sweep gets faster as it goes. */
#pragma once

#include "daemon/search/kernels.h"

/* Neighbours in reading order, so that the way back from `way` is WAYS - 1 - way. */
enum { WAYS = 8, NO_WAY = WAYS /* a start */, DEAD_END };

/* The board as the first symbol of each tile, with a border of SYMBOL_NONE. Threads share it. */
struct grid {
    const struct search *search;
    uint8_t *symbols;
    size_t stride, size;
    uint32_t offsets[WAYS];       /* these wrap round, to go backwards */
    uint8_t onward[DEAD_END + 1]; /* the ways that may follow each way */
    uint32_t long_symbols;        /* those that begin some tile of several symbols */
    struct spelling {
        uint8_t count;
        uint8_t symbols[FACE_SYMBOLS_MAX];
    } * spellings; /* by tile number */
};

struct large_scratch {
    uint32_t *spent; /* all zero between sweeps */
    size_t node_count;
    struct buffer touched; /* the nodes whose `spent` is not zero */
};

struct sweep {
    const struct grid *grid;
    const struct node *nodes;
    uint32_t *spent; /* for each node, the bits of its mask that are no longer wanted */
    struct trail *trail;
    uint32_t tiles_max;
    struct buffer *touched;
    struct buffer *finds;
    bool keeps_paths;
};

/* `finds` is a run of these. */
struct find {
    uint32_t node;
    uint32_t place_count; /* 0 unless the sweep keeps paths */
    uint32_t places[];
};

/* Appends to `finds` the words that begin with a symbol in `first_symbols`. */
enum outcome sweep_run(const struct grid *grid, uint32_t first_symbols, struct workspace *workspace,
                       struct buffer *finds);

static inline uint32_t grid_cell(const struct grid *grid, uint32_t place)
{
    uint32_t stride = (uint32_t)grid->stride;
    return (place / stride - 1) * grid->search->query.board->columns + place % stride - 1;
}

/* For the kernel: goes on from `node`, which a tile's first symbol reached, to the tile's end.
 * Returns 0 if nothing wanted lies that way. */
uint32_t sweep_finish_tile(const struct sweep *sweep, uint32_t place, uint32_t node);

/* For the kernel: takes the words of the trail's first `count` found steps, of `tiles` tiles. */
void sweep_collect(struct sweep *sweep, size_t count, uint32_t tiles);
