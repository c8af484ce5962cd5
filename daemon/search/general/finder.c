#include "daemon/search/general/finder.h"

#include "common/base/utf8.h"

bool finder_init(struct finder *finder, const struct board *board, const struct rules *rules,
                 size_t longest, enum path_goal goal)
{
    return scoring_init(&finder->scoring, board, board_traits(board), rules) &&
           prefix_cells_init(&finder->prefix, board, &finder->scoring, longest) &&
           path_search_init(&finder->paths, &finder->prefix, goal, NO_CELL);
}

bool finder_run(struct finder *finder, struct span key)
{
    struct prefix_cells *prefix = &finder->prefix;
    finder->paths.found = false;
    while (prefix->depth)
        prefix_cells_pop(prefix);
    while (key.size) {
        if ((prefix->blocks > 64 || prefix->depth % 64 == 0) &&
            !workspace_has_time(prefix->workspace))
            return false;
        struct prefix_letter letter = prefix_cells_letter(prefix, utf8_next(&key));
        if (!prefix_cells_push(prefix, &letter))
            return true;
    }
    return path_search_run(&finder->paths);
}
