/* Most paths use only plain tiles, so any one of them is as good as another, and the large walk
 * stops looking for a word once it has it. The paths that touch any other tile, or an edge that
 * wraps, are all listed, and each word then takes the better of its two paths.
 *
 * Words with different first letters share nothing, so each first symbol is a walk of its own, and
 * any idle thread may take one. */
#include "daemon/search/large/large.h"

#include "daemon/search/large/large_walk.h"
#include "daemon/search/large/path_lists.h"

#include <stdlib.h>

enum {
    /* Below this, one walk takes all the symbols, since each has too few cells to fill the kernel.
     */
    SHARED_CELLS = 4096,
    /* Wildcards that stand closer together than this make too many paths to list. */
    CELLS_FOR_A_WILDCARD = 32,
};

struct plan {
    struct plain_tiles tiles;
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

/* Also counts, in `cells_of`, the cells that begin with each symbol. */
static bool list_plain_tiles(struct plain_tiles *tiles, const struct search *search,
                             size_t *cells_of)
{
    const struct board *board = search->query.board;
    size_t tile_count = TILE_BUILT_IN + board->tile_count;
    tiles->spellings = workspace_allocate(search->workspace, tile_count, sizeof *tiles->spellings);
    if (!tiles->spellings || !grid_init(&tiles->grid, search))
        return false;
    for (size_t number = 0; number < tile_count; number++) {
        const struct tile *tile = board_tile(board, number);
        struct plain_spelling *spelling = &tiles->spellings[number];
        spelling->count = 0;
        if (tile_is_plain(tile))
            spelling->count =
                (uint8_t)face_symbols(tile->faces, search->dictionary, spelling->symbols);
        if (spelling->count == 0)
            spelling->symbols[0] = SYMBOL_NONE;
        if (spelling->count > 1)
            tiles->long_symbols |= UINT32_C(1) << spelling->symbols[0];
    }
    const uint16_t *cell = board->cells;
    for (size_t row = 1; row <= board->rows; row++) {
        uint8_t *symbols = tiles->grid.symbols + row * tiles->grid.stride + 1;
        for (size_t column = 0; column < board->columns; column++) {
            uint8_t symbol = tiles->spellings[*cell++].symbols[0];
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
        large_walk_run(&plan->tiles, plan->parts[next].symbols, workspace, &finds);
    plan->parts[next].finds = finds;
    if (outcome != OUTCOME_SOLVED)
        atomic_store(&plan->outcome, (int)outcome);
    if (outcome == OUTCOME_HALTED && workspace->halt == HALT_TOTAL_MEMORY)
        plan->lacks_memory = true;
    return true;
}

static int by_word(const void *word, const void *hit)
{
    const struct word *other = ((const struct hit *)hit)->word;
    return ((const struct word *)word > other) - ((const struct word *)word < other);
}

/* A word that is also among the `listed` ones is left to be added from there. */
static bool add_find(struct search *search, const struct grid *grid, const struct find *find,
                     const struct listed_words *listed)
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
    const struct path path = {moves, find->place_count, 0,
                              scoring_word(search->query.rules, word->length, sum, 1)};
    struct hit *rival =
        listed->count ? bsearch(word, listed->hits, listed->count, sizeof *rival, by_word) : NULL;
    if (rival && !score_beats(rival->path.score, rival->path.gems, path.score, 0))
        rival->path = path;
    return rival || search_add(search, word, path);
}

static const struct find *next_find(const struct find *find)
{
    return (const struct find *)(find->places + find->place_count);
}

static bool add_finds(struct search *search, const struct grid *grid, const struct buffer *finds,
                      const struct listed_words *listed)
{
    if (finds->size == 0)
        return true;
    const struct find *first = (const struct find *)finds->data;
    const struct find *end = (const struct find *)(finds->data + finds->size);
    for (const struct find *find = first; find < end; find = next_find(find))
        __builtin_prefetch(dictionary_word(search->dictionary, find->node), 0, 2);
    for (const struct find *find = first; find < end; find = next_find(find))
        if (!add_find(search, grid, find, listed))
            return false;
    return workspace_has_time(search->workspace);
}

static enum outcome walk_plain_tiles(struct search *search, const struct listed_words *listed)
{
    struct workspace *workspace = search->workspace;
    struct plan plan = {.outcome = OUTCOME_SOLVED};
    size_t cells_of[SYMBOL_NONE + 1] = {0};
    if (!list_plain_tiles(&plan.tiles, search, cells_of))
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
        if (outcome == OUTCOME_SOLVED &&
            !add_finds(search, &plan.tiles.grid, &plan.parts[i].finds, listed))
            outcome = OUTCOME_HALTED;
        buffer_free(&plan.parts[i].finds);
    }
    return outcome;
}

static enum outcome large_search(struct search *search)
{
    const struct query *query = &search->query;
    if (search->traits & TRAIT_WILD &&
        board_count_traits(query->board, TRAIT_WILD) * CELLS_FOR_A_WILDCARD >
            query->board->cell_count)
        return OUTCOME_DECLINED;
    const struct workspace_position start = search->workspace->position;
    struct listed_words listed = {0};
    enum outcome outcome = OUTCOME_SOLVED;
    if (search->traits & ~(unsigned)TRAIT_LONG || query->rules->wrap || query->through != NO_CELL ||
        query_wants(query, WANT_TILES))
        outcome = path_lists_run(search, &listed);
    if (outcome == OUTCOME_SOLVED && !listed.is_whole)
        outcome = walk_plain_tiles(search, &listed);
    if (outcome == OUTCOME_DECLINED)
        workspace_rewind(search->workspace, start);
    for (size_t i = 0; outcome == OUTCOME_SOLVED && i < listed.count; i++)
        if (!search_add(search, listed.hits[i].word, listed.hits[i].path))
            outcome = OUTCOME_HALTED;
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
