/* One thread's walk over the trie, for the words of a large board that begin with some symbols.
 *
 * A word that needs no other path is spent, and so is a branch of the trie with nothing left in it.
 * Paths never enter a spent branch, so the walk gets faster as it goes. depth_first.inc serves
 * every board, and breadth_first.inc is faster on the smaller of the plain ones.
 *
 * Without reuse, a path is at most kept from stepping straight back. Whether it crosses itself is
 * checked when it would be taken for a word.
 *
 * A function that returns false has set the walk's outcome, unless it says otherwise. */
#pragma once

#include "daemon/search/large/grid.h"

/* A kernel compares the neighbours of this many steps at once. */
enum { GROUP_STEPS = GROUP_SYMBOLS / DIRECTIONS };

/* The depth-first walk's stack of lists. Each step adds a symbol to a path. Step 0 is the empty
 * one. */
struct steps {
    uint64_t *neighbours; /* as grid_neighbours gives them */
    uint32_t *places;
    uint32_t *origins;         /* the step before, times DIRECTIONS, plus the direction from it */
    uint32_t *pieces;          /* set only in a list that is spelled out */
    struct tile_score *scores; /* of the path so far; set only while the walk compares scores */
    size_t capacity;
};

/* Some steps in a row. Steps with no neighbours fill up the last group. */
struct range {
    size_t first, end;
};

struct list {
    struct range steps;
    unsigned symbol;
    bool is_spelled_out;     /* else each step is the whole of a simple tile */
    uint32_t inner_symbols;  /* those that come next within a step's tile */
    uint32_t repeat_symbols; /* those that come next if a step's tile is repeated */
};

enum { TREE_STEPS_MAX = 1 << 19 };

/* The breadth-first walk's paths from some starts. Each step adds a tile to a path, and step 0 is
 * the empty one. The arrays differ in length so that one index does not fall in one set of the
 * cache. */
struct step_tree {
    uint32_t nodes[TREE_STEPS_MAX + 144];
    uint32_t before[TREE_STEPS_MAX + 144]; /* the step that each one follows */
    uint32_t places[TREE_STEPS_MAX + 144];
    uint32_t moves[TREE_STEPS_MAX + 144]; /* until it is made: those left from the step before */
    uint8_t directions[TREE_STEPS_MAX + 576];
    uint32_t found[TREE_STEPS_MAX]; /* the steps of one level that reach a word */
};

/* How many words have been counted for a place, and the last of them. */
struct tile_count {
    uint32_t last_node, words;
};

/* Both are by place, and are NULL unless the query wants them. */
struct tile_counts {
    struct tile_count *anywhere, *at_start;
};

/* In a node's `spent`, once the walk has been there. */
#define NODE_IS_MET (UINT32_C(1) << SYMBOL_NONE)

struct walk {
    const struct grid *grid;
    const struct node *nodes;
    struct workspace *workspace; /* this thread's */
    struct tile_counts counts;
    struct buffer *finds;
    enum outcome outcome;

    bool compares_scores; /* else any path of a word is as good as another */
    bool wraps, repeats, is_rook;

    uint32_t *spent;   /* for each node, the bits of its mask that are no longer wanted */
    uint32_t *find_at; /* for each node, where its find is in `finds`, in eights of bytes from 1 */
    uint32_t *met;     /* the nodes that have NODE_IS_MET */
    size_t met_count;
    size_t steps_taken, next_check;

    struct step_tree *tree; /* it shares its memory with `steps` */
    struct steps steps;
    const struct list *deepest;            /* no word of an allowed length goes beyond it */
    struct list lists[TRIE_DEPTH_MAX + 1]; /* by the number of symbols */
};

/* Appends to `finds` the words that begin with a symbol in `first_symbols`, and adds to `counts`.
 * It declines if the paths are too many. A walk that counts must run on the search's own thread. */
enum outcome walk_run(const struct grid *grid, uint32_t first_symbols, struct tile_counts counts,
                      struct workspace *workspace, struct buffer *finds);

struct walk_kernel {
    /* Follows the paths from every start that has `symbol` and `flags`. */
    bool (*depth_first)(struct walk *walk, unsigned symbol, unsigned flags);

    /* Follows those from every start that has one of `symbols` and no flag. It also returns false,
     * with no outcome, if they overflow the tree. What it has found by then is still good. */
    bool (*breadth_first)(struct walk *walk, uint32_t symbols);
};

extern const struct walk_kernel walk_kernel_portable, walk_kernel_avx2;

static inline uint32_t walk_wanted(const struct walk *walk, uint32_t node)
{
    return walk->nodes[node].mask & ~walk->spent[node];
}

static inline void walk_spend(struct walk *walk, uint32_t node, uint32_t bits)
{
    walk->met[walk->met_count] = node;
    walk->met_count += !walk->spent[node];
    walk->spent[node] |= NODE_IS_MET | bits;
}

/* Fails if time is up, or if the general search would be faster. */
bool walk_check(struct walk *walk);

bool walk_grow_steps(struct walk *walk, size_t count);

/* Makes room for `count` steps, and for filling up a group after them. The arrays may move. */
static inline bool walk_reserve(struct walk *walk, size_t count)
{
    return count + GROUP_STEPS <= walk->steps.capacity ||
           walk_grow_steps(walk, count + GROUP_STEPS);
}

/* Fills up the last group of some steps, and returns where the next list may begin. */
static inline size_t walk_close(struct walk *walk, struct range steps)
{
    for (size_t i = 0; i < GROUP_STEPS; i++)
        walk->steps.neighbours[steps.end + i] = NO_NEIGHBOURS;
    return steps.end + GROUP_STEPS;
}
