/* Looks for given words on a board, with no dictionary and no limits on their length. */
#pragma once

#include "daemon/search/general/path_search.h"
#include "daemon/search/straight/line_finder.h"

/* Lives in the board's workspace, and must not be moved. */
struct finder {
    struct workspace *workspace;
    struct scoring scoring;
    struct prefix_cells prefix;
    struct path_search paths; /* holds the results */
    struct line_finder lines; /* which does the work under the rule `directions` */
};

/* Prepares for words of up to `longest` letters. */
bool finder_init(struct finder *finder, const struct board *board, const struct rules *rules,
                 size_t longest, enum path_goal goal);

/* Looks for a folded word, and sets `paths.found`. */
bool finder_run(struct finder *finder, struct span key);

/* The same for a word given as its letters. */
bool finder_run_letters(struct finder *finder, const uint32_t *letters, size_t length);

/* Counts all the paths of a folded word, and ranks the first `top`. The goal must be PATHS_ALL. */
bool finder_rank_paths(struct finder *finder, struct span key, size_t top,
                       struct ranked_paths *ranked);

/* The same for all its paths, unless they are more than `most`. Then it stops early, and only the
 * total shows that. */
bool finder_list_paths(struct finder *finder, struct span key, size_t most,
                       struct ranked_paths *ranked);
