#include "daemon/search/large/walk.h"

enum {
    /* The stack that a thread keeps. The odd part puts each array in other sets of the cache. */
    STEPS_KEPT = (1 << 18) + 144,
    /* A walk that counts tiles cannot cut its lists into slices, and may have this many more. */
    STEPS_HELD_FOR_A_CELL = 4,
    STEPS_BETWEEN_CHECKS = 1 << 13,

    /* Up to this size, most nodes have too few paths for a list of them to pay. */
    BREADTH_FIRST_CELLS = 1 << 17,

    /* More steps than these mean a repetitive board, on which the general search does better. It
     * looks at every cell for each node, so each node that is met allows some more. */
    STEPS_FOR_ANY_BOARD = 1 << 12,
    STEPS_FOR_A_CELL = 8,
    STEPS_FOR_A_NODE = 32,
    CELLS_FOR_A_STEP = 8,
    /* Without reuse, that search may have to try most paths too. The walk then goes on for so many
     * times as long, up to a limit for each cell. */
    PATIENCE = 64,
    PATIENT_STEPS_FOR_A_CELL = 1 << 13,
};

#define STEP_BYTES (sizeof(struct tile_score) + sizeof(uint64_t) + 3 * sizeof(uint32_t))

static bool stop(struct walk *walk, enum outcome outcome)
{
    walk->outcome = outcome;
    return false;
}

static bool is_too_repetitive(const struct walk *walk)
{
    const uint64_t cells = walk->grid->search->query.board->cell_count;
    const uint64_t allowed = STEPS_FOR_ANY_BOARD + STEPS_FOR_A_CELL * cells +
                             walk->met_count * (STEPS_FOR_A_NODE + cells / CELLS_FOR_A_STEP);
    const bool is_patient = walk->grid->search->query.rules->reuse == REUSE_NEVER &&
                            walk->steps_taken <= PATIENT_STEPS_FOR_A_CELL * cells;
    return walk->steps_taken > (is_patient ? PATIENCE * allowed : allowed);
}

bool walk_check(struct walk *walk)
{
    walk->next_check = walk->steps_taken + STEPS_BETWEEN_CHECKS;
    if (!workspace_may_go_on(walk->workspace, &walk->grid->search->workspace->allowance))
        return stop(walk, OUTCOME_HALTED);
    return !is_too_repetitive(walk) || stop(walk, OUTCOME_DECLINED);
}

/* `memory` has STEP_BYTES for each step. */
static struct steps lay_out_steps(void *memory, size_t capacity)
{
    struct steps steps = {.scores = memory, .capacity = capacity};
    steps.neighbours = (uint64_t *)(steps.scores + capacity);
    steps.places = (uint32_t *)(steps.neighbours + capacity);
    steps.origins = steps.places + capacity;
    steps.pieces = steps.origins + capacity;
    return steps;
}

/* The stack leaves half of the request's memory, and else the general search, which needs far less,
 * takes over. */
bool walk_grow_steps(struct walk *walk, size_t count)
{
    struct workspace *workspace = walk->workspace;
    const struct steps old = walk->steps;
    const size_t cells = walk->grid->search->query.board->cell_count;
    const size_t spare = workspace->allowance.memory - workspace->position.charged;
    const size_t most = size_min(STEPS_KEPT + STEPS_HELD_FOR_A_CELL * cells,
                                 size_min(spare / 2 / STEP_BYTES, UINT32_MAX / DIRECTIONS));
    if (!walk->counts.anywhere || count > most)
        return stop(walk, OUTCOME_DECLINED);
    const size_t capacity = size_min(2 * count, most);
    void *memory = workspace_allocate(workspace, capacity, STEP_BYTES);
    if (!memory)
        return stop(walk, OUTCOME_HALTED);
    const struct steps new = lay_out_steps(memory, capacity);
    memcpy(new.neighbours, old.neighbours, old.capacity * sizeof *old.neighbours);
    memcpy(new.places, old.places, old.capacity * sizeof *old.places);
    memcpy(new.origins, old.origins, old.capacity * sizeof *old.origins);
    memcpy(new.pieces, old.pieces, old.capacity * sizeof *old.pieces);
    if (walk->compares_scores)
        memcpy(new.scores, old.scores, old.capacity * sizeof *old.scores);
    walk->steps = new;
    return true;
}

static const struct walk_kernel *kernel_of(const struct walk *walk)
{
#ifdef __x86_64__
    if (walk->workspace->kernel >= KERNEL_AVX2)
        return &walk_kernel_avx2;
#endif
    (void)walk;
    return &walk_kernel_portable;
}

static void walk_depth_first(struct walk *walk, uint32_t symbols, unsigned flags)
{
    walk->compares_scores = flags & START_IS_NEAR && walk->grid->search->scoring.path_matters;
    walk->steps.scores[0] = NO_TILES;
    while (symbols && kernel_of(walk)->depth_first(walk, (unsigned)__builtin_ctz(symbols), flags))
        symbols &= symbols - 1;
}

static bool suits_breadth_first(const struct walk *walk)
{
    const struct search *search = walk->grid->search;
    return search->query.board->cell_count <= BREADTH_FIRST_CELLS && !walk->wraps &&
           !(search->traits & (TRAIT_WILD | TRAIT_EITHER | TRAIT_AFFIX));
}

static void walk_far_starts(struct walk *walk, uint32_t symbols)
{
    const bool is_done = suits_breadth_first(walk) && kernel_of(walk)->breadth_first(walk, symbols);
    if (!is_done && walk->outcome == OUTCOME_SOLVED)
        walk_depth_first(walk, symbols, 0);
}

enum outcome walk_run(const struct grid *grid, uint32_t first_symbols, struct tile_counts counts,
                      struct workspace *workspace, struct buffer *finds)
{
    const struct dictionary *dictionary = grid->search->dictionary;
    const struct rules *rules = grid->search->query.rules;
    const size_t node_count = dictionary->node_count;
    /* This part is all zero between walks. */
    uint32_t *by_node =
        workspace_scratch(workspace, SCRATCH_SPENT_NODES, 2 * node_count * sizeof *by_node);
    const size_t stack_bytes = size_max(STEPS_KEPT * STEP_BYTES, sizeof(struct step_tree));
    void *stack = workspace_scratch(workspace, SCRATCH_PATH_TREE,
                                    stack_bytes + (node_count + 1) * sizeof(uint32_t));
    if (!by_node || !stack)
        return OUTCOME_HALTED;
    struct walk walk = {
        .grid = grid,
        .nodes = dictionary->nodes,
        .workspace = workspace,
        .counts = counts,
        .finds = finds,
        .outcome = OUTCOME_SOLVED,
        .wraps = rules->wrap,
        .repeats = rules->reuse == REUSE_REPEAT,
        .is_rook = rules->adjacency == ADJACENCY_ROOK,
        .spent = by_node,
        .find_at = by_node + node_count,
        .met = (uint32_t *)((char *)stack + stack_bytes),
        .tree = stack,
        .steps = lay_out_steps(stack, STEPS_KEPT),
    };
    const size_t most_symbols = (size_t)rules->max_length * (dictionary->escapes ? 2 : 1);
    walk.deepest = &walk.lists[size_min(size_max(most_symbols, 1), TRIE_DEPTH_MAX)];

    /* The near starts go first, because the far ones spend each word that they find. */
    if (grid->has_near)
        walk_depth_first(&walk, first_symbols, START_IS_NEAR);
    if (grid->has_far && walk.outcome == OUTCOME_SOLVED)
        walk_far_starts(&walk, first_symbols);

    for (size_t i = 0; i < walk.met_count; i++)
        walk.spent[walk.met[i]] = 0;
    for (size_t i = 0; grid->search->scoring.path_matters && i < walk.met_count; i++)
        walk.find_at[walk.met[i]] = 0;
    return walk.outcome;
}
