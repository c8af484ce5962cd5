/* Words with different first letters share nothing, so each first symbol is a walk of its own, and
 * any idle thread may take one. */
#include "daemon/search/large/large.h"

#include "daemon/search/large/finds.h"

#include <stdlib.h>

enum {
    /* A smaller board is not worth another thread, so one walk takes all the symbols. */
    SHARED_CELLS = 4096,
    /* Wildcards that stand closer together than this make too many paths to list. */
    CELLS_FOR_A_WILDCARD = 32,
    /* How many starts are looked at, to guess which walks are the longest. */
    STARTS_SAMPLED = 4096,
};

struct plan {
    struct grid grid;
    struct tile_counts counts;
    struct part {
        uint32_t symbols;
        size_t weight;
        struct buffer finds;
    } parts[SYMBOL_COUNT];
    size_t part_count;
    atomic_size_t next_part;
    atomic_int outcome;
    atomic_bool lacks_memory;
};

static int heaviest_first(const void *a, const void *b)
{
    size_t left = ((const struct part *)a)->weight;
    size_t right = ((const struct part *)b)->weight;
    return (left < right) - (left > right);
}

/* The longest walks go first, so that the threads finish together. */
static void divide(struct plan *plan, const struct search *search)
{
    const struct grid *grid = &plan->grid;
    uint32_t symbols = search->dictionary->nodes[0].mask & grid->present_symbols;
    if (search->query.board->cell_count < SHARED_CELLS || plan->counts.anywhere) {
        plan->parts[plan->part_count++].symbols = symbols;
        return;
    }
    size_t starts_of[UINT8_MAX + 1] = {0};
    for (size_t place = 0; place < grid->size; place += grid->size / STARTS_SAMPLED | 1)
        starts_of[grid->starts[place] & ~START_IS_NEAR]++;
    for (; symbols; symbols &= symbols - 1)
        plan->parts[plan->part_count++] = (struct part){
            .symbols = symbols & -symbols, .weight = starts_of[__builtin_ctz(symbols)]};
    qsort(plan->parts, plan->part_count, sizeof *plan->parts, heaviest_first);
}

static bool walk_next_part(void *argument, struct workspace *workspace)
{
    struct plan *plan = argument;
    size_t next = atomic_fetch_add(&plan->next_part, 1);
    if (next >= plan->part_count || atomic_load(&plan->outcome) != OUTCOME_SOLVED)
        return false;
    struct buffer finds = {0}; /* not in the plan, where threads would share its cache line */
    enum outcome outcome =
        walk_run(&plan->grid, plan->parts[next].symbols, plan->counts, workspace, &finds);
    plan->parts[next].finds = finds;
    if (outcome != OUTCOME_SOLVED)
        atomic_store(&plan->outcome, (int)outcome);
    if (outcome == OUTCOME_HALTED && workspace->halt == HALT_TOTAL_MEMORY)
        plan->lacks_memory = true;
    return true;
}

static enum outcome walk_parts(struct plan *plan, struct search *search)
{
    struct workspace *workspace = search->workspace;
    divide(plan, search);
    if (workspace->helpers && plan->part_count > 1)
        workspace->helpers->share(workspace->helpers, walk_next_part, plan, workspace);
    else
        while (walk_next_part(plan, workspace))
            continue;

    enum outcome outcome = (enum outcome)atomic_load(&plan->outcome);
    if (outcome == OUTCOME_HALTED)
        workspace_halt(workspace, plan->lacks_memory ? HALT_TOTAL_MEMORY : HALT_TIME);
    for (size_t i = 0; i < plan->part_count; i++) {
        if (outcome == OUTCOME_SOLVED && !finds_add_to_solution(&plan->parts[i].finds, search))
            outcome = OUTCOME_HALTED;
        buffer_free(&plan->parts[i].finds);
    }
    return outcome;
}

/* These two do nothing if the solution has no such `totals`. */
static bool start_counts(const struct grid *grid, const uint32_t *totals,
                         struct tile_count **counts)
{
    if (totals)
        *counts = workspace_allocate_zeroed(grid->search->workspace, grid->size, sizeof **counts);
    return !totals || *counts;
}

static void add_counts(const struct grid *grid, uint32_t *totals, const struct tile_count *counts)
{
    for (uint32_t cell = 0; totals && cell < grid->search->query.board->cell_count; cell++)
        totals[cell] += counts[grid_place(grid, cell)].words;
}

static enum outcome large_search(struct search *search)
{
    const struct board *board = search->query.board;
    const struct solution *solution = search->solution;
    if (search->traits & TRAIT_WILD &&
        board_count_traits(board, TRAIT_WILD) * CELLS_FOR_A_WILDCARD > board->cell_count)
        return OUTCOME_DECLINED;
    const struct workspace_position start = search->workspace->position;
    struct plan plan = {.outcome = OUTCOME_SOLVED};
    if (!grid_init(&plan.grid, search) ||
        !start_counts(&plan.grid, solution->tile_words, &plan.counts.anywhere) ||
        !start_counts(&plan.grid, solution->tile_starts, &plan.counts.at_start))
        return OUTCOME_HALTED;

    const enum outcome outcome = walk_parts(&plan, search);
    if (outcome == OUTCOME_DECLINED)
        workspace_rewind(search->workspace, start);
    if (outcome == OUTCOME_SOLVED) {
        add_counts(&plan.grid, solution->tile_words, plan.counts.anywhere);
        add_counts(&plan.grid, solution->tile_starts, plan.counts.at_start);
    }
    return outcome;
}

const struct method large_method = {
    .search = large_search,
    .traits = TRAIT_WILD | TRAIT_EITHER | TRAIT_AFFIX | TRAIT_LONG | TRAIT_MARKED |
              TRAIT_OWN_VALUE | TRAIT_GEM,
    .rules = WORD_RULES | MOVE_RULES,
    .wants = WANT_PATHS | WANT_STARTS,
    .takes_through = true,
};
