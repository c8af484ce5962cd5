/* One thread's walk over a large board, for the words that begin with some symbols.
 *
 * A word that has been found is spent, and so is a branch of the trie with nothing left in it.
 * Paths never enter a spent branch, so the walk gets faster as it goes. */
#pragma once

#include "daemon/search/large/grid.h"

/* The tiles that each spell one thing and have no marks. Any other counts as blocked. Threads share
 * it.
 */
struct plain_tiles {
    struct grid grid;      /* the first symbol of each */
    uint32_t long_symbols; /* those that begin some tile of several symbols */
    struct plain_spelling {
        uint8_t count;
        uint8_t symbols[FACE_SYMBOLS_MAX];
    } * spellings; /* by tile number */
};

enum { LARGE_STEPS_MAX = 1 << 19 };

/* Expanding stops here. Visiting a level queues at most one step for each, which then still fit. */
enum { LARGE_EXPANDED_MAX = LARGE_STEPS_MAX / 2 };

/* The paths from some starting cells, as a tree of steps. Step 0 is the empty path. The arrays
 * differ in length so that the same index in each does not fall in the same cache set. */
struct large_tree {
    uint32_t nodes[LARGE_STEPS_MAX + 144];
    uint32_t before[LARGE_STEPS_MAX + 144]; /* the step that each one follows */
    uint32_t places[LARGE_STEPS_MAX + 144];
    uint32_t moves[LARGE_STEPS_MAX + 144]; /* until it is made: those left from the step before */
    uint8_t directions[LARGE_STEPS_MAX + 576];
    uint32_t found[LARGE_STEPS_MAX]; /* the steps of one level that reach a word */
};

struct large_walk {
    const struct plain_tiles *tiles;
    const struct grid *grid;
    const struct node *nodes;
    uint32_t *spent; /* for each node, the bits of its mask that are no longer wanted */
    struct large_tree *tree;
    uint32_t tiles_max;
    uint32_t *touched; /* the nodes whose `spent` is not zero */
    size_t touched_count;
    size_t start_count, step_count; /* so far */
    struct buffer *finds;
    bool keeps_paths;
};

/* `finds` is a run of these. */
struct find {
    uint32_t node;
    uint32_t place_count; /* 0 unless the walk keeps paths */
    uint32_t places[];
};

/* Appends to `finds` the words that begin with a symbol in `first_symbols`. */
enum outcome large_walk_run(const struct plain_tiles *tiles, uint32_t first_symbols,
                            struct workspace *workspace, struct buffer *finds);

/* Each follows the paths that start with steps 1 to `count` of the tree, and returns false if they
 * are too many. */
bool large_kernel_portable(struct large_walk *walk, uint32_t count);
bool large_kernel_avx2(struct large_walk *walk, uint32_t count);

/* For the kernel: goes on from `node`, which a tile's first symbol reached, to the tile's end.
 * Returns 0 if nothing wanted lies that way. */
uint32_t large_walk_finish_tile(const struct large_walk *walk, uint32_t place, uint32_t node);

/* For the kernel: takes the words of the tree's first `count` found steps, of `tiles` tiles. */
void large_walk_collect(struct large_walk *walk, size_t count, uint32_t tiles);
