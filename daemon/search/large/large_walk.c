#include "daemon/search/large/large_walk.h"

/* Enough starting cells to fill the kernel's loops, and few enough to stay in the cache. */
enum { STARTS_AT_ONCE = 128 };

/* A walk may take this many steps from each cell even if it finds nothing. */
enum { STEPS_FOR_A_START = 256 };

static const struct plain_spelling *spelling_at(const struct large_walk *walk, uint32_t place)
{
    const struct grid *grid = walk->grid;
    return &walk->tiles->spellings[grid->search->query.board->cells[grid_cell(grid, place)]];
}

static uint32_t wanted_of(const struct large_walk *walk, uint32_t node)
{
    return walk->nodes[node].mask & ~walk->spent[node];
}

uint32_t large_walk_finish_tile(const struct large_walk *walk, uint32_t place, uint32_t node)
{
    const struct plain_spelling *spelling = spelling_at(walk, place);
    for (size_t i = 1; i < spelling->count; i++) {
        if (!(wanted_of(walk, node) >> spelling->symbols[i] & 1))
            return 0;
        node = node_child(walk->nodes[node], spelling->symbols[i]);
    }
    return node;
}

/* Returns whether nothing is left in the node. */
static inline bool spend(struct large_walk *walk, uint32_t node, uint32_t bit)
{
    walk->touched[walk->touched_count] = node;
    walk->touched_count += !walk->spent[node];
    walk->spent[node] |= bit;
    return wanted_of(walk, node) == 0;
}

/* Spends, from the last, the symbols that lead on from `node`, while that empties their nodes. */
static bool spend_symbols(struct large_walk *walk, uint32_t node, const uint8_t *symbols,
                          size_t count)
{
    if (count > 1 &&
        !spend_symbols(walk, node_child(walk->nodes[node], symbols[0]), symbols + 1, count - 1))
        return false;
    return spend(walk, node, UINT32_C(1) << symbols[0]);
}

static void spend_word(struct large_walk *walk, uint32_t step)
{
    const struct large_tree *tree = walk->tree;
    const struct grid *grid = walk->grid;
    for (bool empty = spend(walk, tree->nodes[step], NODE_IS_WORD); empty && step;) {
        uint32_t place = tree->places[step];
        uint32_t bit = UINT32_C(1) << grid->symbols[place];
        step = tree->before[step];
        if (walk->tiles->long_symbols & bit)
            empty = spend_symbols(walk, tree->nodes[step], spelling_at(walk, place)->symbols,
                                  spelling_at(walk, place)->count);
        else
            empty = spend(walk, tree->nodes[step], bit);
    }
}

void large_walk_collect(struct large_walk *walk, size_t count, uint32_t tiles)
{
    const struct large_tree *tree = walk->tree;
    const bool may_cross = walk->grid->search->query.rules->reuse != REUSE_NEVER;
    for (size_t i = 0; i < count; i++) {
        uint32_t step = tree->found[i];
        if (walk->spent[tree->nodes[step]] & NODE_IS_WORD)
            continue;
        struct find *find =
            (struct find *)buffer_reserve(walk->finds, sizeof *find + tiles * sizeof(uint32_t));
        for (uint32_t k = tiles, at = step; k-- > 0; at = tree->before[at])
            find->places[k] = tree->places[at];
        if (!may_cross && grid_path_crosses(find->places, tiles))
            continue;
        find->node = tree->nodes[step];
        find->place_count = walk->keeps_paths ? tiles : 0;
        walk->finds->size += sizeof *find + find->place_count * sizeof(uint32_t);
        spend_word(walk, step);
    }
}

static bool run_kernel(struct large_walk *walk, enum kernel kernel, uint32_t count)
{
#ifdef __x86_64__
    if (kernel >= KERNEL_AVX2)
        return large_kernel_avx2(walk, count);
#endif
    (void)kernel;
    return large_kernel_portable(walk, count);
}

/* With reuse, a board of few letters has very many paths for each word, and the general search
 * follows only one. */
static bool is_too_repetitive(const struct large_walk *walk)
{
    return walk->grid->search->query.rules->reuse != REUSE_NEVER &&
           walk->step_count > STEPS_FOR_A_START * walk->start_count +
                                  grid_steps_for_a_node(walk->grid) * walk->touched_count;
}

static enum outcome walk_starts(struct large_walk *walk, struct workspace *workspace,
                                const uint32_t *places, size_t count)
{
    const struct grid *grid = walk->grid;
    struct large_tree *tree = walk->tree;
    uint32_t step = 1;
    if (!workspace_may_go_on(workspace, &grid->search->workspace->allowance))
        return OUTCOME_HALTED;
    if (is_too_repetitive(walk))
        return OUTCOME_DECLINED;
    for (size_t i = 0; i < count; i++) {
        uint8_t symbol = grid->symbols[places[i]];
        uint32_t node = node_child(walk->nodes[0], symbol);
        if (walk->tiles->long_symbols >> symbol & 1)
            node = large_walk_finish_tile(walk, places[i], node);
        tree->nodes[step] = node;
        tree->places[step] = places[i];
        tree->before[step] = 0;
        tree->directions[step] = NO_DIRECTION;
        step += node != 0;
    }
    if (run_kernel(walk, workspace->kernel, step - 1))
        return OUTCOME_SOLVED;
    if (count == 1)
        return OUTCOME_DECLINED;
    enum outcome outcome = walk_starts(walk, workspace, places, count / 2);
    return outcome == OUTCOME_SOLVED
               ? walk_starts(walk, workspace, places + count / 2, count - count / 2)
               : outcome;
}

/* Goes symbol by symbol, so that the part of the trie in use stays in the cache. */
static enum outcome walk_symbols(struct large_walk *walk, struct workspace *workspace,
                                 uint32_t symbols)
{
    const uint8_t *first = walk->grid->symbols;
    const uint8_t *end = first + walk->grid->size;
    uint32_t places[STARTS_AT_ONCE];
    size_t count = 0;
    for (; symbols; symbols &= symbols - 1) {
        int symbol = __builtin_ctz(symbols);
        for (const uint8_t *at = first; wanted_of(walk, 0) >> symbol & 1; at++) {
            at = memchr(at, symbol, (size_t)(end - at));
            if (!at)
                break;
            places[count++] = (uint32_t)(at - first);
            walk->start_count++;
            if (count < STARTS_AT_ONCE)
                continue;
            enum outcome outcome = walk_starts(walk, workspace, places, count);
            if (outcome != OUTCOME_SOLVED)
                return outcome;
            count = 0;
        }
    }
    return walk_starts(walk, workspace, places, count);
}

enum outcome large_walk_run(const struct plain_tiles *tiles, uint32_t first_symbols,
                            struct workspace *workspace, struct buffer *finds)
{
    const struct search *search = tiles->grid.search;
    const size_t node_count = search->dictionary->node_count;
    /* `spent` is all zero between walks. The list of touched nodes lies behind the tree. */
    uint32_t *spent = workspace_scratch(workspace, SCRATCH_SPENT_NODES, node_count * sizeof *spent);
    struct large_tree *tree = workspace_scratch(workspace, SCRATCH_PATH_TREE,
                                                sizeof *tree + (node_count + 1) * sizeof(uint32_t));
    if (!spent || !tree)
        return OUTCOME_HALTED;
    struct large_walk walk = {
        .tiles = tiles,
        .grid = &tiles->grid,
        .nodes = search->dictionary->nodes,
        .spent = spent,
        .tree = tree,
        .tiles_max = search->query.rules->max_length,
        .touched = (uint32_t *)(tree + 1),
        .finds = finds,
        .keeps_paths = query_wants(&search->query, WANT_PATHS) || search->scoring.value_count,
    };
    walk.tree->nodes[0] = 0;
    enum outcome outcome = walk_symbols(&walk, workspace, first_symbols);

    for (size_t i = 0; i < walk.touched_count; i++)
        spent[walk.touched[i]] = 0;
    return outcome;
}
