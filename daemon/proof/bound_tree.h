/* The sum and choice tree of a class, after Dan Vanderkam's "A Computational Proof of the
 * Highest-Scoring Boggle Board".
 *
 * A sum stands for the placements that begin with the same digits. It has the worth of those that
 * end there, and a choice for each level at which others go on. A choice has a sum for each letter.
 * Adding at sums, and taking the most at choices, bounds the score of every board.
 *
 * A choice knows the bounds of its letters. Their sums are made only when they are asked for: from
 * sorted placements, or from the two choices that were merged into it. */
#pragma once

#include "daemon/proof/bounds.h"
#include "daemon/proof/placements.h"
#include "daemon/search/bits.h"

struct sum {
    int16_t worth;
    uint16_t levels;          /* a set */
    struct choice *choices[]; /* one for each of those, in order */
};

union letter_slot {
    const struct sum *sum;      /* once it is known */
    const uint64_t *placements; /* until then, in a choice that is not merged: the first of them */
};

struct choice {
    _Alignas(CACHE_LINE) union bounds bounds; /* by digit */
    struct choice *merged[2];                 /* or NULL */
    union letter_slot *slots; /* one for each of `digits`; in a merged one, once any is known */
    uint16_t digits;          /* a set: those whose bound is not 0 */
    uint16_t known;           /* those whose sums are made */
    uint8_t level;
    uint8_t depth; /* its sums are needed only while this many levels keep their letters */
    bool is_tightened;
};

static_assert(sizeof(struct choice) == CACHE_LINE, "a search waits mostly for choices to load");

/* Set `store` and `worths`, and zero the rest. */
struct bound_tree {
    struct store *store;
    int16_t worths[LENGTH_MASK + 1]; /* of a word, by its length */
    size_t work;                     /* since the time was last checked */
    struct tree_memory {
        struct arena choices, sums;
    } at_depth[FREE_CELLS_MAX + 1];
};

/* Counts a step of work, and now and then checks the time. */
static inline bool tree_has_time(struct bound_tree *tree)
{
    enum { WORK_BETWEEN_CHECKS = 2048 };
    if (++tree->work < WORK_BETWEEN_CHECKS)
        return true;
    tree->work = 0;
    return workspace_has_time(tree->store->workspace);
}

static inline union letter_slot *choice_slot(const struct choice *choice, size_t digit)
{
    return &choice->slots[count_bits(choice->digits & ((UINT32_C(1) << digit) - 1))];
}

/* Once all earlier levels are decided, each letter of a choice is tried only once. */
static inline size_t choice_inner_depth(const struct choice *choice)
{
    return choice->depth + (size_t)(choice->level == choice->depth);
}

/* The caller sets its choices. */
static inline struct sum *tree_new_sum(struct bound_tree *tree, struct tree_memory *memory,
                                       int16_t worth, uint32_t levels)
{
    struct sum *sum = arena_take(&memory->sums, tree->store,
                                 sizeof *sum + count_bits(levels) * sizeof(struct choice *));
    if (sum) {
        sum->worth = worth;
        sum->levels = (uint16_t)levels;
    }
    return sum;
}

static inline bool tree_add_slots(struct bound_tree *tree, struct tree_memory *memory,
                                  struct choice *choice)
{
    choice->slots =
        arena_take(&memory->sums, tree->store, count_bits(choice->digits) * sizeof *choice->slots);
    return choice->slots;
}

/* Frees what was made for the letter that the level before `depth` had until now. */
static inline void tree_forget(struct bound_tree *tree, size_t depth)
{
    arena_empty(&tree->at_depth[depth].choices, tree->store);
    arena_empty(&tree->at_depth[depth].sums, tree->store);
}
