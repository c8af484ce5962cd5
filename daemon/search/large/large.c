/* Words with different first letters share nothing, so each first symbol is a walk of its own, and
 * any idle thread may take one. */
#include "daemon/search/large/large.h"

#include "daemon/search/large/large_walk.h"

#include <stdlib.h>

/* Below this, one walk takes all the symbols, since each has too few cells to fill the kernel. */
enum { SHARED_CELLS = 4096 };

struct plan {
    struct grid grid;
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

static void set_directions(struct grid *grid, const struct rules *rules)
{
    const uint8_t rook_directions = 1 << 1 | 1 << 3 | 1 << 4 | 1 << 6;
    const uint8_t directions = rules->adjacency == ADJACENCY_ROOK ? rook_directions : UINT8_MAX;
    for (size_t direction = 0; direction < DIRECTIONS; direction++) {
        size_t square =
            direction + (direction >= DIRECTIONS / 2); /* of the three by three, less the middle */
        grid->offsets[direction] = (uint32_t)((square / 3 - 1) * grid->stride + square % 3 - 1);
        grid->onward[direction] = (uint8_t)(directions & ~(1U << (DIRECTIONS - 1 - direction)));
    }
    grid->onward[NO_DIRECTION] = directions;
}

/* Also counts, in `cells_of`, the cells that begin with each symbol. */
static bool build_grid(struct grid *grid, const struct search *search, size_t *cells_of)
{
    const struct board *board = search->query.board;
    size_t tile_count = TILE_BUILT_IN + board->tile_count;
    *grid = (struct grid){.search = search, .stride = board->columns + 2};
    grid->size = (board->rows + 2) * grid->stride + 1; /* the kernel reads four bytes of a row */
    grid->symbols = workspace_allocate(search->workspace, grid->size, 1);
    grid->spellings = workspace_allocate(search->workspace, tile_count, sizeof *grid->spellings);
    if (!grid->symbols || !grid->spellings)
        return false;
    set_directions(grid, search->query.rules);

    for (size_t number = 0; number < tile_count; number++) {
        struct spelling *spelling = &grid->spellings[number];
        spelling->count = (uint8_t)face_symbols(&board_tile(board, number)->faces[0],
                                                search->dictionary, spelling->symbols);
        if (spelling->count == 0)
            spelling->symbols[0] = SYMBOL_NONE;
        if (spelling->count > 1)
            grid->long_symbols |= UINT32_C(1) << spelling->symbols[0];
    }
    memset(grid->symbols, SYMBOL_NONE, grid->size);
    const uint16_t *cell = board->cells;
    for (size_t row = 1; row <= board->rows; row++) {
        uint8_t *symbols = grid->symbols + row * grid->stride + 1;
        for (size_t column = 0; column < board->columns; column++) {
            uint8_t symbol = grid->spellings[*cell++].symbols[0];
            symbols[column] = symbol;
            cells_of[symbol]++;
        }
    }
    return true;
}

static int heaviest_first(const void *a, const void *b)
{
    size_t left = ((const struct part *)a)->weight;
    size_t right = ((const struct part *)b)->weight;
    return (left < right) - (left > right);
}

/* The longest walks go first, so that the threads finish together. */
static void divide(struct plan *plan, const struct search *search, const size_t *cells_of)
{
    uint32_t symbols = search->dictionary->nodes[0].mask;
    if (search->query.board->cell_count < SHARED_CELLS) {
        plan->parts[plan->part_count++].symbols = symbols;
        return;
    }
    for (; symbols; symbols &= symbols - 1)
        plan->parts[plan->part_count++] = (struct part){.symbols = symbols & -symbols,
                                                        .weight = cells_of[__builtin_ctz(symbols)]};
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
        large_walk_run(&plan->grid, plan->parts[next].symbols, workspace, &finds);
    plan->parts[next].finds = finds;
    if (outcome != OUTCOME_SOLVED)
        atomic_store(&plan->outcome, (int)outcome);
    if (outcome == OUTCOME_HALTED && workspace->halt == HALT_TOTAL_MEMORY)
        plan->lacks_memory = true;
    return true;
}

static bool add_find(struct search *search, const struct grid *grid, const struct find *find)
{
    const struct word *word = dictionary_word(search->dictionary, find->node);
    if (!search_admits(search, word))
        return true;
    struct move *moves = workspace_allocate(search->workspace, find->place_count, sizeof *moves);
    if (!moves)
        return false;
    uint64_t sum = 0;
    for (size_t i = 0; i < find->place_count; i++) {
        moves[i] = (struct move){grid_cell(grid, find->places[i]), 0};
        const struct tile *tile = board_tile_at(search->query.board, moves[i].cell);
        sum += scoring_face(&search->scoring, tile, &tile->faces[0]);
    }
    uint64_t score = scoring_word(search->query.rules, word->length, sum, 1);
    return search_add(search, word, (struct path){moves, find->place_count, 0, score});
}

static const struct find *next_find(const struct find *find)
{
    return (const struct find *)(find->places + find->place_count);
}

static bool add_finds(struct search *search, const struct grid *grid, const struct buffer *finds)
{
    if (finds->size == 0)
        return true;
    const struct find *first = (const struct find *)finds->data;
    const struct find *end = (const struct find *)(finds->data + finds->size);
    for (const struct find *find = first; find < end; find = next_find(find))
        __builtin_prefetch(dictionary_word(search->dictionary, find->node), 0, 2);
    for (const struct find *find = first; find < end; find = next_find(find))
        if (!add_find(search, grid, find))
            return false;
    return true;
}

static enum outcome large_search(struct search *search)
{
    struct workspace *workspace = search->workspace;
    struct plan plan = {.outcome = OUTCOME_SOLVED};
    size_t cells_of[SYMBOL_NONE + 1] = {0};
    if (!build_grid(&plan.grid, search, cells_of))
        return OUTCOME_HALTED;
    divide(&plan, search, cells_of);
    if (workspace->helpers && plan.part_count > 1)
        workspace->helpers->share(workspace->helpers, walk_next_part, &plan, workspace);
    else
        while (walk_next_part(&plan, workspace))
            continue;

    enum outcome outcome = (enum outcome)atomic_load(&plan.outcome);
    if (outcome == OUTCOME_HALTED)
        workspace_halt(workspace, plan.lacks_memory ? HALT_TOTAL_MEMORY : HALT_TIME);
    for (size_t i = 0; i < plan.part_count; i++) {
        if (outcome == OUTCOME_SOLVED && !add_finds(search, &plan.grid, &plan.parts[i].finds))
            outcome = OUTCOME_HALTED;
        buffer_free(&plan.parts[i].finds);
    }
    return outcome;
}

const struct method large_method = {
    .search = large_search,
    .traits = TRAIT_LONG,
    .rules = WORD_RULES | RULE_BIT(KEY_ADJACENCY),
    .wants = WANT_PATHS,
};
