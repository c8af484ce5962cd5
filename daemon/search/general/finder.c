#include "daemon/search/general/finder.h"

#include "common/base/utf8.h"
#include "daemon/search/general/path_count.h"

bool finder_init(struct finder *finder, const struct board *board, const struct rules *rules,
                 size_t longest, enum path_goal goal)
{
    finder->workspace = board->workspace;
    if (!scoring_init(&finder->scoring, board, board_traits(board), rules))
        return false;
    if (rules->directions) {
        finder->paths = (struct path_search){.goal = goal};
        return line_finder_init(&finder->lines, board, &finder->scoring, longest);
    }
    return prefix_cells_init(&finder->prefix, board, &finder->scoring, longest) &&
           path_search_init(&finder->paths, &finder->prefix, goal, NO_CELL);
}

static bool is_straight(const struct finder *finder)
{
    return finder->scoring.rules->directions;
}

static bool run_straight(struct finder *finder, const uint32_t *letters, size_t length,
                         struct ranked_paths *all)
{
    finder->lines.wants_best = finder->paths.goal != PATHS_ANY;
    finder->lines.all = all;
    const bool ok = line_finder_run(&finder->lines, letters, length);
    finder->paths.best = finder->lines.best;
    finder->paths.found = finder->lines.best.count;
    return ok;
}

static bool run_straight_key(struct finder *finder, struct span key, struct ranked_paths *all)
{
    size_t length = 0;
    while (key.size)
        finder->lines.letters[length++] = utf8_next(&key);
    return run_straight(finder, finder->lines.letters, length, all);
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
    if (is_straight(finder))
        return run_straight_key(finder, key, NULL);
    return push_word(finder, key, &fits) && (!fits || path_search_run(&finder->paths));
}

bool finder_run_letters(struct finder *finder, const uint32_t *letters, size_t length)
{
    bool fits = true;
    if (is_straight(finder))
        return run_straight(finder, letters, length, NULL);
    start_word(finder);
    for (size_t i = 0; fits && i < length; i++)
        if (!push(&finder->prefix, letters[i], &fits))
            return false;
    return !fits || path_search_run(&finder->paths);
}

/* Listing the paths is quicker than counting them, until there are more than the count's table
 * holds. */
static bool rank_bent_paths(struct finder *finder, struct span key, uint64_t most,
                            struct ranked_paths *ranked)
{
    struct path_search *paths = &finder->paths;
    const struct ranked_paths empty = *ranked;
    bool fits = false;
    if (!push_word(finder, key, &fits))
        return false;
    const struct workspace_position start = empty.workspace->position;
    paths->all = ranked;
    paths->most_paths = most < UINT64_MAX ? most : path_count_size(&finder->prefix);
    if (fits && !path_search_run(paths))
        return false;
    if (ranked->total <= paths->most_paths || most < UINT64_MAX)
        return true;
    workspace_rewind(empty.workspace, start);
    *ranked = empty;
    return path_count_run(&finder->prefix, ranked);
}

static bool rank_paths(struct finder *finder, struct span key, size_t top, uint64_t most,
                       struct ranked_paths *ranked)
{
    assert(finder->paths.goal == PATHS_ALL);
    *ranked = (struct ranked_paths){finder->workspace, top, utf8_length(key), .total = 0};
    if (!(is_straight(finder) ? run_straight_key(finder, key, ranked)
                              : rank_bent_paths(finder, key, most, ranked)))
        return false;
    ranked_paths_sort(ranked);
    return true;
}

bool finder_rank_paths(struct finder *finder, struct span key, size_t top,
                       struct ranked_paths *ranked)
{
    return rank_paths(finder, key, top, UINT64_MAX, ranked);
}

bool finder_list_paths(struct finder *finder, struct span key, size_t most,
                       struct ranked_paths *ranked)
{
    return rank_paths(finder, key, most, most, ranked);
}
