#include "daemon/search/small/best_paths.h"

struct scored_path {
    slot_set cells; /* for a word's best path, those of all its paths */
    uint64_t score;
    uint32_t gems;
    uint32_t node, step, level;
    uint8_t first_slot;
};

struct best_paths {
    const struct search *search;
    const struct slot_graph *graph;
    const struct path_tree *tree;
    struct tile_score slots[SLOTS_MAX]; /* what each adds; the last slot of a tile stands for it */
    struct scored_path *words;
    slot_set *starts; /* beside `words`, if the query wants them: where all their paths begin */
    uint32_t count;
    uint32_t *index; /* a hash table, by node, of places in `words`, plus one */
    size_t index_mask;
};

static bool prepare(struct best_paths *best)
{
    const struct search *search = best->search;
    const struct slot_graph *graph = best->graph;
    for (size_t slot = 0; slot < graph->count; slot++) {
        const struct tile *tile = board_tile_at(search->query.board, graph->cell[slot]);
        best->slots[slot] = NO_TILES;
        if (graph->ends_tile[slot])
            tile_score_add(&best->slots[slot], tile,
                           scoring_face(&search->scoring, tile, &tile->faces[graph->face[slot]]));
    }
    size_t paths = best->tree->level_ends[best->tree->levels];
    size_t size = power_of_two_above(paths * 2, 64);
    best->count = 0;
    best->index_mask = size - 1;
    best->index = workspace_allocate_zeroed(search->workspace, size, sizeof *best->index);
    best->words = workspace_allocate(search->workspace, paths, sizeof *best->words);
    best->starts = NULL;
    if (search->solution->tile_starts)
        best->starts = workspace_allocate_zeroed(search->workspace, paths, sizeof *best->starts);
    return best->index && best->words && (best->starts || !search->solution->tile_starts);
}

static struct scored_path score_path(const struct best_paths *best, size_t found, uint32_t level)
{
    const struct path_tree *tree = best->tree;
    struct scored_path path = {
        .node = tree->found[found], .step = tree->found_steps[found], .level = level};
    struct tile_score tiles = NO_TILES;
    for (uint32_t step = path.step; level > 0; level--, step = tree->before[step]) {
        uint8_t slot = tree->slots[step];
        path.cells |= (slot_set)1 << best->graph->cell[slot];
        path.first_slot = slot;
        tiles = tile_score_join(tiles, best->slots[slot]);
    }
    size_t length = best->graph->has_escapes
                        ? dictionary_word(best->search->dictionary, path.node)->length
                        : path.level;
    path.score = scoring_word(best->search->query.rules, length, tiles.sum, tiles.multiplier);
    path.gems = tiles.gems;
    return path;
}

/* Returns the place of the path's word in `words`. */
static size_t offer(struct best_paths *best, struct scored_path path)
{
    size_t at = (path.node * UINT64_C(0x9e3779b97f4a7c15) >> 32) & best->index_mask;
    for (; best->index[at]; at = (at + 1) & best->index_mask) {
        struct scored_path *earlier = &best->words[best->index[at] - 1];
        if (earlier->node == path.node) {
            path.cells = earlier->cells |= path.cells;
            if (score_beats(path.score, path.gems, earlier->score, earlier->gems))
                *earlier = path;
            return best->index[at] - 1;
        }
    }
    best->words[best->count++] = path;
    best->index[at] = best->count;
    return best->count - 1;
}

static void count_cells(uint32_t *counts, slot_set cells)
{
    for (size_t half = 0; half < SLOTS_MAX; half += 64)
        for (uint64_t rest = (uint64_t)(cells >> half); rest; rest &= rest - 1)
            counts[half + (size_t)__builtin_ctzll(rest)]++;
}

static bool add_word(struct search *search, const struct best_paths *best,
                     const struct scored_path *scored)
{
    const struct word *word = dictionary_word(search->dictionary, scored->node);
    struct path path = {0};
    if (!search_admits(search, word))
        return true;
    if (query_wants(&search->query, WANT_PATHS) &&
        !path_tree_trace(best->tree, best->graph, scored->step, scored->level, search->workspace,
                         &path))
        return false;
    path.score = scored->score;
    path.gems = scored->gems;
    if (search->solution->tile_words)
        count_cells(search->solution->tile_words, scored->cells);
    if (best->starts)
        count_cells(search->solution->tile_starts, best->starts[scored - best->words]);
    return search_add(search, word, path);
}

bool best_paths_add(struct search *search, const struct slot_graph *graph,
                    const struct path_tree *tree)
{
    const uint32_t through = search->query.through;
    struct best_paths best; /* too large to zero for each board */
    assert(tree->keeps_paths);
    best.search = search;
    best.graph = graph;
    best.tree = tree;
    if (!prepare(&best))
        return false;
    for (uint32_t level = 1, i = 0; level <= tree->levels; level++) {
        for (; i < tree->level_ends[level]; i++) {
            __builtin_prefetch(&search->dictionary->word_at[tree->found[i]]);
            struct scored_path path = score_path(&best, i, level);
            if (through != NO_CELL && !(path.cells >> through & 1))
                continue;
            const size_t place = offer(&best, path);
            if (best.starts)
                best.starts[place] |= (slot_set)1 << graph->cell[path.first_slot];
        }
    }
    for (size_t i = 0; i < best.count; i++)
        if (!add_word(search, &best, &best.words[i]))
            return false;
    return true;
}
