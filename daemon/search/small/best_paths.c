#include "daemon/search/small/best_paths.h"

#include "daemon/search/small/gather.h"

/* The cells of a path, or of all the paths of one word. */
struct coverage {
    slot_set cells, starts;
};

struct best_paths {
    struct search *search;
    const struct slot_graph *graph;
    struct path_tree *tree;
    struct tile_score slots[SLOTS_MAX]; /* what each adds; the last slot of a tile stands for it */
    slot_set cell_of[SLOTS_MAX];

    /* The words so far take the first places of the tree's `found`. Beside them lie: */
    struct path_worth *worths;
    struct coverage *coverages;
    uint32_t count;
    uint32_t *index; /* a hash table, by node, of their places, plus one */
    size_t index_mask;
};

static bool prepare(struct best_paths *best)
{
    const struct search *search = best->search;
    const struct slot_graph *graph = best->graph;
    for (size_t slot = 0; slot < graph->count; slot++) {
        const struct tile *tile = board_tile_at(search->query.board, graph->cell[slot]);
        best->cell_of[slot] = (slot_set)1 << graph->cell[slot];
        best->slots[slot] = NO_TILES;
        if (graph->ends_tile[slot] && !search->scoring.by_length_alone)
            tile_score_add(&best->slots[slot], tile,
                           scoring_face(&search->scoring, tile, &tile->faces[graph->face[slot]]));
    }
    const size_t paths = best->tree->level_ends[best->tree->levels];
    const size_t size = power_of_two_above(paths * 4, 64);
    best->count = 0;
    best->index_mask = size - 1;
    best->index = workspace_allocate_zeroed(search->workspace, size, sizeof *best->index);
    best->worths = workspace_allocate(search->workspace, paths, sizeof *best->worths);
    best->coverages = workspace_allocate(search->workspace, paths, sizeof *best->coverages);
    return best->index && best->worths && best->coverages;
}

/* Makes the node's word the next one, unless it is there already. Returns its place. Whether a word
 * is new cannot be predicted, so only a collision takes a branch. */
static inline uint32_t place_word(struct best_paths *best, uint32_t node)
{
    uint32_t *const found = best->tree->found;
    size_t at = (node * UINT64_C(0x9e3779b97f4a7c15) >> 32) & best->index_mask;
    found[best->count] = node;
    for (;; at = (at + 1) & best->index_mask) {
        const uint32_t is_new = best->index[at] == 0;
        const uint32_t place = best->index[at] - 1 + (-is_new & (best->count + 1));
        if (UNLIKELY(found[place] != node))
            continue;
        best->index[at] = place + 1;
        best->count += is_new;
        return place;
    }
}

/* Each path is first written down as a new word, and then merged into its word's place. */
ALWAYS_INLINE void take_path(struct best_paths *best, size_t number, size_t level, bool needs_cells,
                             bool needs_worth)
{
    const struct search *search = best->search;
    struct path_tree *tree = best->tree;
    const uint32_t node = tree->found[number];
    const uint32_t last_step = tree->found_steps[number];
    struct coverage coverage = {0};
    struct tile_score tiles = NO_TILES;
    uint8_t slot = 0;
    __builtin_prefetch(&search->dictionary->word_at[node]);
    for (uint32_t i = 0, step = last_step; i < level; i++, step = tree->before[step]) {
        slot = tree->slots[step];
        if (needs_cells)
            coverage.cells |= best->cell_of[slot];
        if (needs_worth)
            tiles = tile_score_join(tiles, best->slots[slot]);
    }
    coverage.starts = best->cell_of[slot];
    if (needs_cells && search->query.through != NO_CELL &&
        !(coverage.cells >> search->query.through & 1))
        return;

    struct path_worth worth = {0, tiles.gems};
    if (needs_worth) {
        const size_t length =
            best->graph->has_escapes ? dictionary_word(search->dictionary, node)->length : level;
        worth.score = scoring_word(search->query.rules, length, tiles.sum, tiles.multiplier);
        best->worths[best->count] = worth;
    }
    if (needs_cells)
        best->coverages[best->count] = coverage;
    tree->found_steps[best->count] = last_step;
    const uint32_t place = place_word(best, node);
    if (needs_cells) {
        best->coverages[place].cells |= coverage.cells;
        best->coverages[place].starts |= coverage.starts;
    }
    const struct path_worth *earlier = &best->worths[place];
    if (needs_worth && score_beats(worth.score, worth.gems, earlier->score, earlier->gems)) {
        best->worths[place] = worth;
        tree->found_steps[place] = last_step;
    }
}

/* All the paths of one word are on one level, so the words keep to their levels. */
ALWAYS_INLINE void keep_best_paths(struct best_paths *best, bool needs_cells, bool needs_worth)
{
    struct path_tree *tree = best->tree;
    for (size_t level = 1, start = 0; level <= tree->levels; level++) {
        const size_t end = tree->level_ends[level];
        for (size_t i = start; level >= best->search->query.rules->min_length && i < end; i++)
            take_path(best, i, level, needs_cells, needs_worth);
        tree->level_ends[level] = best->count;
        start = end;
    }
}

/* A byte of 1 for each of the eight bits that is set. */
static inline uint64_t spread(uint8_t bits)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    return (((bits * ones & UINT64_C(0x8040201008040201)) + 0x7f * ones) >> 7) & ones;
}

/* Counts for eight cells at a time, in the bytes of a number, which hold up to 255 words. */
static void count_cells(const struct best_paths *best, size_t first, size_t end)
{
    struct solution *solution = best->search->solution;
    const size_t cell_count = best->search->query.board->cell_count;
    for (size_t group = 0; group * 8 < cell_count; group++) {
        uint64_t words = 0;
        uint64_t starts = 0;
        for (size_t i = first; i < end; i++) {
            words += spread(((const uint8_t *)&best->coverages[i].cells)[group]);
            starts += spread(((const uint8_t *)&best->coverages[i].starts)[group]);
        }
        for (size_t cell = group * 8; cell < size_min(group * 8 + 8, cell_count); cell++) {
            solution->tile_words[cell] += (uint8_t)(words >> cell % 8 * 8);
            if (solution->tile_starts)
                solution->tile_starts[cell] += (uint8_t)(starts >> cell % 8 * 8);
        }
    }
}

static void count_tiles(struct best_paths *best)
{
    const struct search *search = best->search;
    for (size_t i = 0; i < best->count && gather_must_check(search, best->graph); i++)
        if (!search_admits(search, dictionary_word(search->dictionary, best->tree->found[i])))
            best->coverages[i] = (struct coverage){0};
    for (size_t first = 0; first < best->count; first += UINT8_MAX)
        count_cells(best, first, size_min(first + UINT8_MAX, best->count));
}

bool best_paths_add(struct search *search, const struct slot_graph *graph, struct path_tree *tree)
{
    const bool needs_worth = !search->scoring.by_length_alone;
    const bool counts_tiles = query_wants(&search->query, WANT_TILES);
    struct best_paths best; /* too large to zero for each board */
    assert(tree->keeps_paths);
    best.search = search;
    best.graph = graph;
    best.tree = tree;
    if (!prepare(&best))
        return false;
    if (!needs_worth)
        keep_best_paths(&best, true, false);
    else if (counts_tiles || search->query.through != NO_CELL)
        keep_best_paths(&best, true, true);
    else
        keep_best_paths(&best, false, true);
    if (counts_tiles)
        count_tiles(&best);
    return gather_words(search, graph, tree, needs_worth ? best.worths : NULL);
}
