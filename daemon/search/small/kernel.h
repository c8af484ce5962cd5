/* The inner loops of the small search. They are written once, in kernel.inc, and compiled for each
 * kind of processor and each width of a set of slots. */
#pragma once

#include "daemon/search/small/slots.h"

enum { STEPS_MAX = 1 << 19 };

/* Every path that spells the start of a word, as a tree of steps. Step 0 is the empty path. The
 * arrays differ in length so that the same index in each does not fall in the same cache set. */
struct path_tree {
    uint32_t nodes[STEPS_MAX + 144];
    uint32_t before[STEPS_MAX + 144]; /* the step that each one follows */
    uint8_t choices[STEPS_MAX + 576]; /* the slot that it took */
    union {
        uint32_t free_32[STEPS_MAX]; /* the slots that it has left free */
        uint64_t free_64[STEPS_MAX];
        slot_set free_128[STEPS_MAX + 36];
    };
    union { /* until it is made: the moves that are left from the step before */
        uint32_t moves_32[STEPS_MAX];
        uint64_t moves_64[STEPS_MAX];
        slot_set moves_128[STEPS_MAX + 36];
    };
    uint32_t carried[3][STEPS_MAX + 144]; /* more of that step, for the AVX-512 walk */

    uint32_t found[STEPS_MAX + 16];          /* the steps that reach a word, level by level */
    uint32_t level_ends[TRIE_DEPTH_MAX + 2]; /* in `found`, by the number of symbols */
    uint32_t levels;
};

/* Expanding stops here. Visiting a level queues at most one step for each, which then still fit. */
enum { EXPANDED_MAX = STEPS_MAX / 2 };

/* Fills the tree to a depth of at most `levels`. Returns false if the paths are too many. */
typedef bool small_kernel(const struct slot_graph *graph, const struct node *nodes, uint32_t levels,
                          struct path_tree *tree);

/* For up to 32, 64 and 128 slots. */
extern small_kernel *const small_kernels_portable[3];
extern small_kernel *const small_kernels_avx2[3];
small_kernel small_kernel_avx512;
