#include "daemon/search/straight/line_finder.h"

static bool has_own_cell(const struct line_finder *finder, const struct path *path)
{
    for (size_t i = 0; i < path->count; i++)
        if (!finder->uses || !finder->uses[path->moves[i].cell])
            return true;
    return false;
}

static bool is_better(const struct line_finder *finder, const struct path *path)
{
    const struct path *best = &finder->best;
    return has_own_cell(finder, path) == has_own_cell(finder, best)
               ? score_beats(path->score, path->gems, best->score, best->gems)
               : has_own_cell(finder, path);
}

static bool take_path(struct line_walk *walk, uint32_t node, size_t length, const struct path *path)
{
    (void)node;
    (void)length;
    struct line_finder *finder = (struct line_finder *)walk;
    struct path *best = &finder->best;
    if (!best->count || is_better(finder, path)) {
        const struct move *room = best->moves;
        *best = *path;
        best->moves = memcpy((void *)room, path->moves, path->count * sizeof *room);
    }
    return !finder->all || ranked_paths_offer(finder->all, path);
}

bool line_finder_init(struct line_finder *finder, const struct board *board,
                      const struct scoring *scoring, size_t longest)
{
    *finder = (struct line_finder){
        .walk = {board, scoring, .longest = longest, .take = take_path},
        .letters = workspace_allocate(board->workspace, longest, sizeof *finder->letters),
        .best.moves = workspace_allocate(board->workspace, longest, sizeof(struct move))};
    return finder->letters && finder->best.moves && line_walk_init(&finder->walk);
}

static inline bool may_start_with(const struct tile *tile, uint32_t letter)
{
    return tile->faces[0].letters[0] == letter || tile->traits & (TRAIT_WILD | TRAIT_EITHER);
}

bool line_finder_run(struct line_finder *finder, const uint32_t *letters, size_t length)
{
    struct line_walk *walk = &finder->walk;
    const struct board *board = walk->board;
    const bool needs_every_path =
        finder->all || (finder->wants_best && walk->scoring->path_matters);
    walk->letters = letters;
    walk->longest = length;
    finder->best.count = 0;
    for (uint32_t cell = 0; length && cell < board->cell_count; cell++) {
        if (cell % CELLS_BETWEEN_CHECKS == 0 && !workspace_has_time(board->workspace))
            return false;
        if (!may_start_with(board_tile_at(board, cell), letters[0]))
            continue;
        for (size_t ray = 0; ray < walk->ray_count; ray++)
            if (!line_walk_run(walk, cell, ray))
                return false;
        if (!needs_every_path && has_own_cell(finder, &finder->best))
            break;
    }
    return true;
}
