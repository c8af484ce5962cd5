/* Finds a word's paths on a board of up to 64 cells, by settling first the tiles that have least
 * choice, wherever in the word they are. A step costs far more than one of path_search.h, but
 * wildcards and swaps do not hide a dead end from it. */
#pragma once

#include "daemon/search/general/prefix_cells.h"
#include "daemon/search/solution.h"

struct constraint_search;

/* It lives in the board's workspace, and needs the prefix cells' table of neighbours. Only paths
 * through `through` count, unless it is NO_CELL. */
struct constraint_search *constraint_search_new(const struct prefix_cells *prefix,
                                                uint32_t through);

/* Replaces `best` with the best path of the word in the prefix cells, if that is better, makes at
 * most `swaps` swaps and scores `least_score`. A path with no moves is the worst of all. The new
 * moves last until the next call. The rules must not allow reuse. */
bool constraint_search_best(struct constraint_search *search, size_t swaps, uint64_t least_score,
                            bool takes_any, struct path *best);

/* Gives the cells of all the word's paths, and those on which they begin. The word is one of a
 * dictionary. */
bool constraint_search_cover(struct constraint_search *search, uint64_t *covered, uint64_t *starts);
