/* The inner loops of the small search. They are written once, in kernel.inc, and compiled for each
 * kind of processor and each width of a set of slots. */
#pragma once

#include "daemon/search/small/slots.h"

/* A kernel may write this many entries past the last that counts. */
enum { TREE_SLACK = 32 };

/* A kernel's work on one step takes at most this many times the bytes of a set of slots. */
enum { WORK_SETS = 12 };

/* Every path that spells the start of a word, as a tree of steps. Step 0 is the empty path. Each
 * array has room for `capacity` entries and TREE_SLACK. */
struct path_tree {
    size_t capacity;
    void *work;

    /* The trie nodes at which paths end in a word, level by level. A word has one for each path. */
    uint32_t *found;
    uint32_t level_ends[TRIE_DEPTH_MAX + 2]; /* in `found`, by the number of symbols */
    uint32_t levels;

    /* The rest is filled only if this is set. */
    bool keeps_paths;
    uint32_t *found_steps; /* beside `found` */
    uint32_t *before;      /* for each step, the one that it follows */
    uint8_t *slots;        /* and the slot that it takes */
};

/* The arrays lie an odd number of cache lines apart, so that they do not crowd the same cache sets.
 */
static inline size_t path_tree_length(const struct path_tree *tree)
{
    return tree->capacity + TREE_SLACK + 48;
}

/* `work`, as WORK_SETS lists of numbers. */
static inline uint32_t *path_tree_list(const struct path_tree *tree, size_t number)
{
    return (uint32_t *)tree->work + number * path_tree_length(tree);
}

/* Fills the tree to a depth of at most `levels`. Returns false if the steps are too many for it. */
typedef bool small_kernel(const struct slot_graph *graph, const struct node *nodes, uint32_t levels,
                          struct path_tree *tree);

/* For up to 32, 64 and 128 slots. */
extern small_kernel *const small_kernels_portable[3];
extern small_kernel *const small_kernels_avx2[3];

/* Faster ones for up to 32 slots. The first takes no graph with forks. */
small_kernel small_lanes_avx2, small_lanes_avx512;
