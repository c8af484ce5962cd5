/* Finds every board of a class that reaches a target, by branch and bound. */
#pragma once

#include "daemon/proof/arena.h"
#include "daemon/proof/class_symmetry.h"

struct proof {
    const struct problem *problem;
    const struct symmetries *symmetries; /* of boards that these join, it need find only one */
    uint64_t target;
    bool raises_target;  /* to just above each board that is found */
    struct store *store; /* the caller rewinds its workspace after each class */
    size_t memory;       /* for the tree; at most UINT32_MAX */
    uint64_t pause_at;   /* on clock_now's scale: from then on it stops where that wastes little */

    /* Is given each board that reaches the target. Returns whether it can take more. */
    bool (*take_board)(void *context, const struct filling *board, const struct solution *solution);
    void *context;

    uint64_t best; /* the most that any of those had of the goal */

    /* What was left for want of time, memory or room for boards, or is quicker to search apart:
     * smaller classes that do not overlap. With none, the search was whole. They live in the
     * workspace's memory. */
    struct board_class *rest;
    size_t rest_count;
};

/* A limit just leaves a rest, and the workspace halted. It fails only if the class is a single
 * board that it could not score, or a score is too large, or it could not even start. */
bool prove_class(struct proof *proof, const struct board_class *class);

/* What the tree gives as the most that a board of the class can reach, for the tests. It may be
 * UINT64_MAX. The class needs three cells with several letters, and none with more than 15. */
bool prove_bound(struct proof *proof, const struct board_class *class, uint64_t *bound);
