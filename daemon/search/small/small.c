/* The kernel lists every path that reaches a word. This file turns that list into a solution. */
#include "daemon/search/small/small.h"

#include "daemon/search/small/kernel.h"

struct small_scratch {
    struct slot_graph graph;
    struct path_tree *tree;
    uint8_t *stamps; /* for each node: `stamp`, if its word has been met on this board */
    size_t stamp_count;
    uint8_t stamp;
};

static struct small_scratch *scratch_of(const struct search *search)
{
    struct workspace *workspace = search->workspace;
    const size_t node_count = search->dictionary->node_count;
    struct small_scratch *scratch =
        workspace_scratch(workspace, SCRATCH_SLOT_GRAPH, sizeof *scratch);
    if (!scratch)
        return NULL;
    scratch->tree = workspace_scratch(workspace, SCRATCH_PATH_TREE, sizeof *scratch->tree);
    scratch->stamp_count = size_max(scratch->stamp_count, node_count);
    scratch->stamps = workspace_scratch(workspace, SCRATCH_NODE_MARKS, scratch->stamp_count);
    return scratch->tree && scratch->stamps ? scratch : NULL;
}

static small_kernel *choose_kernel(enum kernel kernel, size_t slots)
{
    size_t width = (size_t)(slots > 32) + (slots > 64);
#ifdef __x86_64__
    if (kernel == KERNEL_AVX512 && width == 0)
        return small_kernel_avx512;
    if (kernel >= KERNEL_AVX2)
        return small_kernels_avx2[width];
#endif
    (void)kernel;
    return small_kernels_portable[width];
}

static void renew_stamp(struct small_scratch *scratch)
{
    if (++scratch->stamp == 0) {
        memset(scratch->stamps, 0, scratch->stamp_count);
        scratch->stamp = 1;
    }
}

/* Keeps in `found` only the first path to each word, from the level `least` on. One loop takes all
 * the levels, since the end of each loop is a mispredicted branch. Returns the number kept. */
static uint32_t keep_first_paths(struct small_scratch *scratch, size_t least)
{
    renew_stamp(scratch);
    struct path_tree *tree = scratch->tree;
    const uint8_t *ends_tile = scratch->graph.ends_tile;
    uint8_t *stamps = scratch->stamps;
    const uint8_t stamp = scratch->stamp;
    uint32_t *kept_before = tree->moves_32; /* which the kernel is done with */
    const size_t start = tree->level_ends[size_min(least - 1, tree->levels)];
    const size_t end = tree->level_ends[tree->levels];
    uint32_t kept = 0;
    for (size_t i = start; i < end; i++) {
        uint32_t step = tree->found[i];
        uint8_t *mark = &stamps[tree->nodes[step]];
        kept_before[i] = kept;
        if (UNLIKELY(!ends_tile[tree->choices[step]]))
            continue;
        tree->found[kept] = step;
        kept += *mark != stamp;
        *mark = stamp;
    }
    kept_before[end] = kept;
    for (size_t level = 1; level <= tree->levels; level++)
        tree->level_ends[level] = kept_before[size_max(tree->level_ends[level], start)];
    return kept;
}

static const struct word *word_of(const struct search *search, const struct path_tree *tree,
                                  uint32_t step)
{
    return dictionary_word(search->dictionary, tree->nodes[step]);
}

/* When a level's words are all of one length and one score, counting them is enough. */
static void add_totals(struct search *search, const struct path_tree *tree)
{
    const struct rules *rules = search->query.rules;
    size_t deepest = 0;
    for (size_t level = rules->min_length; level <= tree->levels; level++) {
        size_t count = tree->level_ends[level] - tree->level_ends[level - 1];
        search->solution->count += count;
        search->solution->score += count * scoring_word(rules, level, 0, 1);
        deepest = count ? level : deepest;
    }
    if (deepest)
        for (size_t i = tree->level_ends[deepest - 1]; i < tree->level_ends[deepest]; i++)
            solution_offer_longest(search->solution, word_of(search, tree, tree->found[i]));
}

/* Writes the moves that lead to a step, backwards from `end`, which has room for `level`. */
static inline struct path path_to(const struct small_scratch *scratch, uint32_t step, size_t level,
                                  struct move *end)
{
    const struct path_tree *tree = scratch->tree;
    const struct slot_graph *graph = &scratch->graph;
    struct move *moves = end;
    for (; level > 0; level--) {
        uint8_t slot = tree->choices[step];
        moves[-1] = (struct move){graph->cell[slot], graph->letter[slot]};
        moves -= graph->ends_tile[slot];
        step = tree->before[step];
    }
    return (struct path){moves, (size_t)(end - moves), 0};
}

ALWAYS_INLINE bool add_word(struct search *search, const struct small_scratch *scratch,
                            uint32_t step, size_t level, uint64_t score)
{
    struct path path = {0};
    if (query_wants(&search->query, WANT_PATHS)) {
        struct move *room = workspace_allocate(search->workspace, level, sizeof *room);
        if (!room)
            return false;
        path = path_to(scratch, step, level, room + level);
    }
    path.score = score;
    return search_add(search, word_of(search, scratch->tree, step), path);
}

/* When any path of a word is as good as another. The longest go first, so that few others have to
 * be compared with them. */
static bool add_first_paths(struct search *search, const struct small_scratch *scratch,
                            uint32_t count)
{
    const struct path_tree *tree = scratch->tree;
    const struct rules *rules = search->query.rules;
    for (size_t i = count; i-- > 0;)
        __builtin_prefetch(word_of(search, tree, tree->found[i]));
    for (size_t level = tree->levels; level > 0; level--) {
        const uint64_t score = scoring_word(rules, level, 0, 1);
        for (size_t i = tree->level_ends[level - 1]; i < tree->level_ends[level]; i++) {
            const struct word *word = word_of(search, tree, tree->found[i]);
            if (search_admits(search, word) &&
                !add_word(search, scratch, tree->found[i], level,
                          word->length == level ? score : scoring_word(rules, word->length, 0, 1)))
                return false;
        }
    }
    return true;
}

/* What is known of a word from the paths met so far. */
struct scored_path {
    slot_set cells;
    uint64_t score;
    uint32_t step, level;
};

struct best_paths {
    uint64_t values[SLOTS_MAX];
    uint64_t multipliers[SLOTS_MAX];
    struct scored_path *words;
    uint32_t count;
    uint32_t *index; /* a hash table, by node, of places in `words`, plus one */
    size_t index_mask;
};

static bool best_paths_init(struct best_paths *paths_by_word, const struct search *search,
                            const struct small_scratch *scratch)
{
    const struct slot_graph *graph = &scratch->graph;
    for (size_t slot = 0; slot < graph->count; slot++) {
        const struct tile *tile = board_tile_at(search->query.board, graph->cell[slot]);
        bool counts = graph->ends_tile[slot];
        paths_by_word->values[slot] =
            counts ? scoring_face(&search->scoring, tile, &tile->faces[graph->face[slot]]) : 0;
        paths_by_word->multipliers[slot] = counts ? tile->word_multiplier : 1;
    }
    size_t paths = scratch->tree->level_ends[scratch->tree->levels];
    size_t size = power_of_two_above(paths * 2, 64);
    paths_by_word->count = 0;
    paths_by_word->index_mask = size - 1;
    paths_by_word->index =
        workspace_allocate_zeroed(search->workspace, size, sizeof *paths_by_word->index);
    paths_by_word->words =
        workspace_allocate(search->workspace, paths, sizeof *paths_by_word->words);
    return paths_by_word->index && paths_by_word->words;
}

static struct scored_path weigh_path(const struct best_paths *paths_by_word,
                                     const struct search *search,
                                     const struct small_scratch *scratch, uint32_t step,
                                     uint32_t level)
{
    struct scored_path path = {.step = step, .level = level};
    uint64_t sum = 0;
    uint64_t multiplier = 1;
    for (; level > 0; level--, step = scratch->tree->before[step]) {
        uint8_t slot = scratch->tree->choices[step];
        path.cells |= (slot_set)1 << scratch->graph.cell[slot];
        sum += paths_by_word->values[slot];
        multiplier = score_multiply(multiplier, paths_by_word->multipliers[slot]);
    }
    size_t length =
        scratch->graph.has_escapes ? word_of(search, scratch->tree, path.step)->length : path.level;
    path.score = scoring_word(search->query.rules, length, sum, multiplier);
    return path;
}

static void enter_path(struct best_paths *paths_by_word, const struct path_tree *tree,
                       struct scored_path path)
{
    uint32_t node = tree->nodes[path.step];
    size_t at = (node * UINT64_C(0x9e3779b97f4a7c15) >> 32) & paths_by_word->index_mask;
    for (; paths_by_word->index[at]; at = (at + 1) & paths_by_word->index_mask) {
        struct scored_path *best = &paths_by_word->words[paths_by_word->index[at] - 1];
        if (tree->nodes[best->step] == node) {
            path.cells = best->cells |= path.cells;
            if (path.score > best->score)
                *best = path;
            return;
        }
    }
    paths_by_word->words[paths_by_word->count++] = path;
    paths_by_word->index[at] = paths_by_word->count;
}

/* When paths differ: in score, in passing a given cell, or in the tiles that they use. */
static bool add_best_paths(struct search *search, const struct small_scratch *scratch)
{
    const struct path_tree *tree = scratch->tree;
    const uint32_t through = search->query.through;
    struct best_paths paths_by_word;
    if (!best_paths_init(&paths_by_word, search, scratch))
        return false;
    for (uint32_t level = 1, i = 0; level <= tree->levels; level++) {
        for (; i < tree->level_ends[level]; i++) {
            uint32_t step = tree->found[i];
            __builtin_prefetch(&search->dictionary->word_at[tree->nodes[step]]);
            struct scored_path path = weigh_path(&paths_by_word, search, scratch, step, level);
            if (scratch->graph.ends_tile[tree->choices[step]] &&
                (through == NO_CELL || path.cells >> through & 1))
                enter_path(&paths_by_word, tree, path);
        }
    }
    uint32_t *tile_words = search->solution->tile_words;
    for (const struct scored_path *best = paths_by_word.words;
         best < paths_by_word.words + paths_by_word.count; best++) {
        if (!search_admits(search, word_of(search, tree, best->step)))
            continue;
        if (!add_word(search, scratch, best->step, best->level, best->score))
            return false;
        for (size_t cell = 0; tile_words && cell < search->query.board->cell_count; cell++)
            tile_words[cell] += (uint32_t)(best->cells >> cell) & 1;
    }
    return true;
}

static enum outcome small_search(struct search *search)
{
    const struct query *query = &search->query;
    struct small_scratch *scratch = scratch_of(search);
    if (!scratch)
        return OUTCOME_HALTED;
    const struct slot_graph *graph = &scratch->graph;
    if (!slots_build(&scratch->graph, search))
        return OUTCOME_DECLINED;
    small_kernel *walk = choose_kernel(search->workspace->kernel, graph->count);
    uint32_t levels = query->rules->max_length * (graph->has_escapes ? 2 : 1);
    if (!walk(graph, search->dictionary->nodes, levels, scratch->tree))
        return OUTCOME_DECLINED;

    if (!search->scoring.by_length_alone || query->through != NO_CELL ||
        query_wants(query, WANT_TILES))
        return add_best_paths(search, scratch) ? OUTCOME_SOLVED : OUTCOME_HALTED;
    /* The longest word is most likely the last found, and is two cache misses away. */
    uint32_t paths = scratch->tree->level_ends[scratch->tree->levels];
    if (paths)
        __builtin_prefetch(word_of(search, scratch->tree, scratch->tree->found[paths - 1]));
    uint32_t count = keep_first_paths(scratch, query->rules->min_length);
    if (query->wants || graph->has_escapes || query->lexicon->hidden_count)
        return add_first_paths(search, scratch, count) ? OUTCOME_SOLVED : OUTCOME_HALTED;
    add_totals(search, scratch->tree);
    return OUTCOME_SOLVED;
}

const struct method small_method = {
    .search = small_search,
    .traits = TRAIT_WILD | TRAIT_EITHER | TRAIT_AFFIX | TRAIT_LONG | TRAIT_MARKED |
              TRAIT_OWN_VALUE | TRAIT_GEM,
    .rules = WORD_RULES | MOVE_RULES,
    .wants = WANT_PATHS | WANT_TILES,
    .takes_through = true,
};
