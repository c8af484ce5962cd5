/* The inner loops of the small and the large search. They are written once, in the .inc files, and
 * compiled for each kind of processor around a few primitives. */
#pragma once

#include "daemon/search/slots.h"

enum { STEPS_MAX = 1 << 18 };

/* A step whose moves are still to be made. */
struct branch {
    uint32_t link; /* the step, shifted as in `links` */
    uint32_t moves;
};

/* Every path that spells the start of a word, as a tree of steps. Step 0 is the empty path. */
struct trail {
    uint32_t nodes[STEPS_MAX + 16];
    uint32_t links[STEPS_MAX + 80];  /* the step before, shifted left by 8, and the slot or way */
    uint32_t found[STEPS_MAX + 144]; /* the steps that reach a word, level by level */
    union {
        uint32_t places[STEPS_MAX]; /* on a large board */
        slot_set free[STEPS_MAX];   /* on a small one, in whichever width its slots need */
    };
    slot_set branches[2 * STEPS_MAX];
    uint32_t level_ends[TRIE_DEPTH_MAX + 2]; /* in `found`, by the number of symbols */
    uint32_t levels;
};

static inline uint32_t link_step(uint32_t link)
{
    return link >> 8;
}

static inline uint8_t link_choice(uint32_t link)
{
    return (uint8_t)link;
}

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
extern const struct kernels kernels_for_avx2; /* only by way of kernels_best */

/* The fastest that this processor can run. */
const struct kernels *kernels_best(void);
