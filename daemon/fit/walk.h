/* Walks the paths that one split could take through a given cell, the cheapest moves first, and
 * equal ones in random order. It keeps the rules of moving; what a cell costs is for its user. */
#pragma once

#include "daemon/fit/puzzle.h"

#define PRICE_BARRED UINT64_MAX

struct walk {
    struct puzzle *puzzle;
    const struct split *split;
    bool must_span; /* the walk must then start from the first piece */
    uint32_t swaps; /* that the path may use */
    /* Of giving a piece to `cell`, coming from a neighbour or else NO_CELL. */
    uint64_t (*price)(const struct walk *walk, uint32_t from, uint32_t cell, uint32_t piece);
    /* Takes a whole path, and returns true to end the walk. */
    bool (*arrive)(struct walk *walk, uint64_t price);
    void *context;
    uint64_t bound;  /* only paths that cost less are followed */
    size_t moves;    /* that are left */
    bool is_cut_off; /* set when the moves or the ticks ran out */

    /* The path so far has the pieces from `first` to before `end`. */
    size_t first, end;
    size_t start;     /* the place of its first move */
    size_t bad_moves; /* while it is going back: the number of moves up to the one to blame */
    uint32_t path[WORD_LETTERS_MAX];
    bool is_swapped[WORD_LETTERS_MAX];
};

/* Puts the piece at `place` in `cell`, and goes on to both ends. Returns whether `arrive` ended it.
 */
bool walk_from(struct walk *walk, uint32_t cell, size_t place);

/* The place of the piece that a move laid. Moves count from 0. */
static inline size_t walk_place_of_move(const struct walk *walk, size_t move)
{
    return walk->start + move < walk->split->length ? walk->start + move
                                                    : walk->split->length - 1 - move;
}

/* For `arrive`: no path that has the same moves up to this one is of use. */
static inline void walk_go_back(struct walk *walk, size_t move)
{
    walk->bad_moves = move + 1;
}
