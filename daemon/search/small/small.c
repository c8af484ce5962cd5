/* A kernel lists every path that reaches a word. This file runs it, and turns that list into a
 * solution where any path of a word is as good as another. */
#include "daemon/search/small/small.h"

#include "daemon/search/small/best_paths.h"
#include "daemon/search/small/gather.h"

/* Most boards need a small tree. A board too repetitive for the largest is declined. */
enum { FIRST_CAPACITY = 1 << 15, LAST_CAPACITY = 1 << 18 };

static small_kernel *choose_kernel(enum kernel kernel, size_t width, bool has_forks)
{
#ifdef __x86_64__
    if (kernel == KERNEL_AVX512 && width == 0)
        return small_lanes_avx512;
    if (kernel == KERNEL_AVX2 && width == 0 && !has_forks)
        return small_lanes_avx2;
    if (kernel >= KERNEL_AVX2)
        return small_kernels_avx2[width];
#endif
    (void)kernel;
    (void)has_forks;
    return small_kernels_portable[width];
}

static bool lay_out_tree(struct path_tree *tree, struct workspace *workspace, size_t set_bytes)
{
    const size_t length = path_tree_length(tree);
    const size_t numbers =
        4 * length; /* `before` takes two: a level is queued before it is checked */
    uint32_t *memory =
        workspace_scratch(workspace, SCRATCH_PATH_TREE,
                          numbers * sizeof *memory + length * (4 + WORK_SETS * set_bytes));
    if (!memory)
        return false;
    tree->found = memory;
    tree->found_steps = memory + length;
    tree->before = memory + 2 * length;
    tree->slots = (uint8_t *)(memory + numbers);
    tree->work = memory + numbers + length;
    return true;
}

static enum outcome walk(const struct search *search, const struct slot_graph *graph,
                         struct path_tree *tree)
{
    const size_t width = (size_t)(graph->count > 32) + (graph->count > 64);
    const uint32_t levels = search->query.rules->max_length * (graph->has_escapes ? 2 : 1);
    small_kernel *kernel = choose_kernel(search->workspace->kernel, width, graph->has_forks);
    for (tree->capacity = FIRST_CAPACITY; true; tree->capacity = LAST_CAPACITY) {
        if (!lay_out_tree(tree, search->workspace, sizeof(uint32_t) << width))
            return OUTCOME_HALTED;
        if (kernel(graph, search->dictionary->nodes, levels, tree))
            return OUTCOME_SOLVED;
        if (tree->capacity == LAST_CAPACITY)
            return OUTCOME_DECLINED;
    }
}

/* Sets a node's bit, and returns whether it was clear. `marks` has a bit for each node, and is all
 * zero between searches. */
static inline bool mark(uint32_t *marks, uint32_t node)
{
    const uint32_t neighbours = marks[node / 32];
    const uint32_t marked = neighbours | UINT32_C(1) << node % 32;
    marks[node / 32] = marked;
    return marked != neighbours;
}

/* Keeps in `found` only the first path to each word, from the level `least` on. One loop takes all
 * the levels, since the end of each loop is a mispredicted branch. With `word_at`, the paths are
 * wanted, and so are their words. */
ALWAYS_INLINE void keep_first_paths(struct path_tree *tree, uint32_t *marks, size_t least,
                                    const uint32_t *word_at)
{
    uint32_t *const found = tree->found;
    uint32_t *const steps = tree->found_steps;
    uint32_t *const kept_before = tree->work;
    const size_t start = tree->level_ends[size_min(least - 1, tree->levels)];
    const size_t end = tree->level_ends[tree->levels];
    uint32_t kept = 0;
    for (size_t i = start; i < end; i++) {
        uint32_t node = found[i];
        bool is_first = mark(marks, node);
        kept_before[i] = kept;
        found[kept] = node;
        if (word_at) {
            steps[kept] = steps[i];
            __builtin_prefetch(&word_at[node]);
        }
        kept += is_first;
    }
    kept_before[end] = kept;
    for (size_t level = 1; level <= tree->levels; level++)
        tree->level_ends[level] = kept_before[size_max(tree->level_ends[level], start)];
    for (size_t i = 0; i < kept; i++)
        marks[found[i] / 32] = 0;
}

/* Offers the words at some nodes, all of one length, as the longest. */
static void offer_longest(struct search *search, const uint32_t *nodes, size_t count)
{
    const struct dictionary *dictionary = search->dictionary;
    const struct word *first = dictionary_word(dictionary, nodes[0]);
    for (size_t i = 1; i < count; i++) {
        const struct word *word = dictionary_word(dictionary, nodes[i]);
        if (dictionary->is_in_order) /* which saves reading the words */
            first = word < first ? word : first;
        else if (word_compare(word, first) < 0)
            first = word;
    }
    __builtin_prefetch(first);
    solution_offer_longest(search->solution, first);
}

/* When a level's words are all of one length and one score, counting them is enough. The
 * longest word is two cache misses away, and each is waited for during another loop. */
static void add_totals(struct search *search, const struct path_tree *tree, uint32_t *marks)
{
    const struct rules *rules = search->query.rules;
    const uint32_t *const found = tree->found;
    const uint32_t *const ends = tree->level_ends;
    uint32_t *const words_before = tree->work;
    const size_t start = ends[size_min(rules->min_length - 1, tree->levels)];
    const size_t end = ends[tree->levels];
    if (start == end)
        return;
    size_t deepest = tree->levels;
    while (ends[deepest - 1] == end)
        deepest--;
    for (size_t i = ends[deepest - 1]; i < end; i++)
        __builtin_prefetch(&search->dictionary->word_at[found[i]]);

    uint32_t words = 0;
    for (size_t i = start; i < end; i++) {
        words_before[i] = words;
        words += mark(marks, found[i]);
    }
    words_before[end] = words;
    offer_longest(search, found + ends[deepest - 1], end - ends[deepest - 1]);
    for (size_t i = start; i < end; i++)
        marks[found[i] / 32] = 0;
    search->solution->count += words;
    for (size_t level = rules->min_length; level <= deepest; level++)
        search->solution->score += (words_before[ends[level]] - words_before[ends[level - 1]]) *
                                   scoring_word(rules, level, 0, 1);
}

static bool add_words(struct search *search, const struct slot_graph *graph, struct path_tree *tree)
{
    const struct query *query = &search->query;
    uint32_t *marks = workspace_scratch(search->workspace, SCRATCH_NODE_MARKS,
                                        (search->dictionary->node_count / 32 + 1) * sizeof *marks);
    if (!marks)
        return false;
    if (!query->wants && !gather_must_check(search, graph)) {
        add_totals(search, tree, marks);
        return true;
    }
    if (tree->keeps_paths)
        keep_first_paths(tree, marks, query->rules->min_length, search->dictionary->word_at);
    else
        keep_first_paths(tree, marks, query->rules->min_length, NULL);
    return gather_words(search, graph, tree, NULL);
}

static enum outcome small_search(struct search *search)
{
    const struct query *query = &search->query;
    if (query->board->cell_count > SLOTS_MAX)
        return OUTCOME_DECLINED;
    struct slot_graph *graph =
        workspace_scratch(search->workspace, SCRATCH_SLOT_GRAPH, sizeof *graph);
    if (!graph)
        return OUTCOME_HALTED;
    if (!slots_build(graph, search))
        return OUTCOME_DECLINED;

    const bool paths_differ = !search->scoring.by_length_alone || query->through != NO_CELL ||
                              query_wants(query, WANT_TILES);
    struct path_tree tree; /* too large to zero for each board */
    tree.keeps_paths = paths_differ || query_wants(query, WANT_PATHS);
    enum outcome outcome = walk(search, graph, &tree);
    if (outcome != OUTCOME_SOLVED)
        return outcome;
    bool ok = paths_differ ? best_paths_add(search, graph, &tree) : add_words(search, graph, &tree);
    return ok ? OUTCOME_SOLVED : OUTCOME_HALTED;
}

const struct method small_method = {
    .search = small_search,
    .traits = TRAIT_WILD | TRAIT_EITHER | TRAIT_AFFIX | TRAIT_LONG | TRAIT_MARKED |
              TRAIT_OWN_VALUE | TRAIT_GEM,
    .rules = WORD_RULES | MOVE_RULES,
    .wants = WANT_PATHS | WANT_STARTS,
    .takes_through = true,
};
