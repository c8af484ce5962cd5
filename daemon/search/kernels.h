/* The inner loops of the small and the large search. They are written once, in the .inc files, and
 * compiled for each kind of processor around a few primitives. */
#pragma once

#include "daemon/search/slots.h"

enum { STEPS_MAX = 1 << 19 };

/* Every path that spells the start of a word, as a tree of steps. Step 0 is the empty path. The
 * arrays differ in length so that the same index in each does not fall in the same cache set. */
struct trail {
    uint32_t nodes[STEPS_MAX + 144];
    uint32_t before[STEPS_MAX + 144]; /* the step that each one follows */
    uint8_t choices[STEPS_MAX + 576]; /* the slot that it took or, on a large board, the way */
    union {
        uint32_t places[STEPS_MAX];  /* on a large board, where it stands */
        uint32_t free_32[STEPS_MAX]; /* on a small one, the slots that it has left free */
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

struct sweep;

struct kernels {
    const char *name;

    /* For up to 32, 64 and 128 slots. Each fills the trail to a depth of at most `levels`, and
     * returns false if the paths are too many. */
    bool (*walk[3])(const struct slot_graph *graph, const struct node *nodes, uint32_t levels,
                    struct trail *trail);

    /* Follows the paths that start with steps 1 to `count` of the sweep's trail. Returns false if
     * they are too many. */
    bool (*sweep)(struct sweep *sweep, uint32_t count);
};

extern const struct kernels kernels_portable;

/* Those that this processor can run, the fastest first, and then NULL. */
const struct kernels *const *kernels_available(void);

static inline const struct kernels *kernels_best(void)
{
    return kernels_available()[0];
}

/* Only for kernels_available, on x86-64. */
extern const struct kernels kernels_avx2, kernels_avx512;
bool kernels_avx512_walk(const struct slot_graph *graph, const struct node *nodes, uint32_t levels,
                         struct trail *trail);
