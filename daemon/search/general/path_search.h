/* Finds real paths for the word that has been pushed into some prefix cells. It walks back from the
 * word's end through their sets, where the only dead end is a tile that the path has already used.
 * That is the quickest way for most words. One that takes too many steps is handed over to a surer
 * method, or the walk goes on with that method's guidance. */
#pragma once

#include "daemon/search/general/constraint_search.h"
#include "daemon/search/general/ranked_paths.h"
#include "daemon/search/general/score_fronts.h"
#include "daemon/search/general/start_cells.h"
#include "daemon/search/general/word_cells.h"

enum path_goal {
    PATHS_ANY,   /* one path, with the fewest swaps */
    PATHS_BEST,  /* the best path */
    PATHS_COVER, /* that, and in `covered` the cells of every path */
    PATHS_ALL,   /* every path, offered to `all` */
};

struct path_search {
    struct prefix_cells *prefix;
    enum path_goal goal;
    uint32_t through; /* only paths through this cell count; or NO_CELL */

    /* A caller may set these before a run. */
    uint64_t least_score;       /* it wants no path that scores less */
    size_t patience;            /* the walk's steps for each letter and block, before it gives up */
    bool takes_more_swaps;      /* than a path as good may need */
    struct ranked_paths *all;   /* for PATHS_ALL */
    uint64_t most_paths;        /* which gives up once it has offered more */
    struct start_cells *starts; /* with PATHS_COVER, it gets the first cell of every path */

    bool found;
    struct path best; /* its moves last until the next run */
    uint64_t *covered;

    struct frame *frames; /* one for each tile, from the word's last */
    struct move *moves;
    uint64_t *used;
    uint64_t *uncovered;
    uint64_t neighbours[64]; /* if the board has no more cells than that */
    size_t through_depth;    /* the fewest letters that can end on `through` */
    size_t steps, steps_at_start;
    bool is_done;

    bool covers_by_constraints;
    bool is_guided;                        /* by the fronts of this word */
    size_t last_step;                      /* after which the walk gives up */
    struct score_fronts *fronts;           /* or NULL, until they are needed */
    struct constraint_search *constraints; /* likewise */
    struct word_cells *word_cells;         /* likewise */
};

bool path_search_init(struct path_search *paths, struct prefix_cells *prefix, enum path_goal goal,
                      uint32_t through);

/* Sets `found`, and the results that the goal asks for. */
bool path_search_run(struct path_search *paths);
