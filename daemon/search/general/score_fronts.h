/* The best path of a word where tiles may be used again, however many paths it has.
 *
 * How such a path can go on depends only on its last cell. So each prefix needs just its Pareto
 * front: the scores that no other path to the same cell matches in every part. A word shares the
 * fronts of the letters that it has in common with the one before. */
#pragma once

#include "daemon/search/general/prefix_cells.h"
#include "daemon/search/solution.h"

struct score_fronts;

/* They live in the board's workspace. Only paths through `through` count, unless it is NO_CELL. */
struct score_fronts *score_fronts_new(const struct prefix_cells *prefix, uint32_t through);

/* Gives the best path of the word in the prefix cells or, with `takes_any`, any path; and of those,
 * one with the fewest swaps. It has no moves if there is none that scores `least_score`; else they
 * last until the next call. The rules must allow reuse. */
bool score_fronts_best(struct score_fronts *fronts, uint64_t least_score, bool takes_any,
                       struct path *best);

/* Makes the fronts of the word in the prefix cells, for score_fronts_bound. */
bool score_fronts_follow(struct score_fronts *fronts);

/* The end of a path, from one cell on. */
struct path_end {
    uint32_t cell;
    size_t depth, swaps; /* the letters before it, and the most swaps that they may take */
    struct tile_score tiles;
    bool has_passed; /* over `through` */
};

/* Sets the score and the gems of `bound` to those of the best path that ends so, if tiles may be
 * used again. Without reuse, no path is better. Returns false if there is none even so. */
bool score_fronts_bound(const struct score_fronts *fronts, const struct path_end *end,
                        struct path *bound);
