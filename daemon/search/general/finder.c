#include "daemon/search/general/finder.h"

#include "common/base/utf8.h"
#include "daemon/search/general/path_count.h"

bool finder_init(struct finder *finder, const struct board *board, const struct rules *rules,
                 size_t longest, enum path_goal goal)
{
    return scoring_init(&finder->scoring, board, board_traits(board), rules) &&
           prefix_cells_init(&finder->prefix, board, &finder->scoring, longest) &&
           path_search_init(&finder->paths, &finder->prefix, goal, NO_CELL);
}

/* Sets `fits` to whether any path can spell one more letter. */
static bool push(struct prefix_cells *prefix, uint32_t code_point, bool *fits)
{
    if ((prefix->blocks > 64 || prefix->depth % 64 == 0) && !workspace_has_time(prefix->workspace))
        return false;
    struct prefix_letter letter = prefix_cells_letter(prefix, code_point);
    *fits = prefix_cells_push(prefix, &letter);
    return true;
}

static void start_word(struct finder *finder)
{
    finder->paths.found = false;
    while (finder->prefix.depth)
        prefix_cells_pop(&finder->prefix);
}

static bool push_word(struct finder *finder, struct span key, bool *fits)
{
    *fits = true;
    start_word(finder);
    while (*fits && key.size)
        if (!push(&finder->prefix, utf8_next(&key), fits))
            return false;
    return true;
}

bool finder_run(struct finder *finder, struct span key)
{
    bool fits = false;
    return push_word(finder, key, &fits) && (!fits || path_search_run(&finder->paths));
}

bool finder_run_letters(struct finder *finder, const uint32_t *letters, size_t length)
{
    bool fits = true;
    start_word(finder);
    for (size_t i = 0; fits && i < length; i++)
        if (!push(&finder->prefix, letters[i], &fits))
            return false;
    return !fits || path_search_run(&finder->paths);
}

/* Listing the paths is quicker than counting them, until there are more than the count's table
 * holds.
 */
bool finder_rank_paths(struct finder *finder, struct span key, size_t top,
                       struct ranked_paths *ranked)
{
    struct path_search *paths = &finder->paths;
    bool fits = false;
    assert(paths->goal == PATHS_ALL);
    if (!push_word(finder, key, &fits))
        return false;
    const struct ranked_paths empty = {finder->prefix.workspace, top, finder->prefix.depth,
                                       .total = 0};
    const struct workspace_position start = empty.workspace->position;
    *ranked = empty;
    paths->all = ranked;
    paths->most_paths = path_count_size(&finder->prefix);
    if (fits && !path_search_run(paths))
        return false;
    if (ranked->total > paths->most_paths) {
        workspace_rewind(empty.workspace, start);
        *ranked = empty;
        if (!path_count_run(&finder->prefix, ranked))
            return false;
    }
    ranked_paths_sort(ranked);
    return true;
}
