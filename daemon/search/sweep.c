#include "daemon/search/sweep.h"

#include "daemon/search/small.h"

#include <stdlib.h>

/* Enough starting cells to fill the kernel's loops, and few enough to stay in the cache. */
enum { STARTS_AT_ONCE = 128 };

static const struct spelling *spelling_at(const struct grid *grid, uint32_t place)
{
    return &grid->spellings[grid->search->query.board->cells[grid_cell(grid, place)]];
}

static uint32_t wanted_of(const struct sweep *sweep, uint32_t node)
{
    return sweep->nodes[node].mask & ~sweep->spent[node];
}

uint32_t sweep_finish_tile(const struct sweep *sweep, uint32_t place, uint32_t node)
{
    const struct spelling *spelling = spelling_at(sweep->grid, place);
    for (size_t i = 1; i < spelling->count; i++) {
        if (!(wanted_of(sweep, node) >> spelling->symbols[i] & 1))
            return 0;
        node = node_child(sweep->nodes[node], spelling->symbols[i]);
    }
    return node;
}

/* Returns whether nothing is left in the node. */
static inline bool spend(struct sweep *sweep, uint32_t node, uint32_t bit)
{
    memcpy(buffer_reserve(sweep->touched, sizeof node), &node, sizeof node);
    sweep->touched->size += sweep->spent[node] ? 0 : sizeof node;
    sweep->spent[node] |= bit;
    return wanted_of(sweep, node) == 0;
}

/* Spends, from the last, the symbols that lead on from `node`, while that empties their nodes. */
static bool spend_symbols(struct sweep *sweep, uint32_t node, const uint8_t *symbols, size_t count)
{
    if (count > 1 &&
        !spend_symbols(sweep, node_child(sweep->nodes[node], symbols[0]), symbols + 1, count - 1))
        return false;
    return spend(sweep, node, UINT32_C(1) << symbols[0]);
}

static void spend_word(struct sweep *sweep, uint32_t step)
{
    const struct trail *trail = sweep->trail;
    const struct grid *grid = sweep->grid;
    for (bool empty = spend(sweep, trail->nodes[step], NODE_IS_WORD); empty && step;) {
        uint32_t place = trail->places[step];
        uint32_t bit = UINT32_C(1) << grid->symbols[place];
        step = trail->before[step];
        if (grid->long_symbols & bit)
            empty = spend_symbols(sweep, trail->nodes[step], spelling_at(grid, place)->symbols,
                                  spelling_at(grid, place)->count);
        else
            empty = spend(sweep, trail->nodes[step], bit);
    }
}

/* Writes the places of a path. Returns false if it uses one twice. */
static inline bool list_places(const struct trail *trail, uint32_t step, uint32_t tiles,
                               uint32_t *places)
{
    bool crosses = false;
    for (uint32_t i = tiles; i-- > 0; step = trail->before[step]) {
        places[i] = trail->places[step];
        for (uint32_t later = i + 3; later < tiles; later++)
            crosses |= places[later] == places[i];
    }
    return !crosses;
}

void sweep_collect(struct sweep *sweep, size_t count, uint32_t tiles)
{
    const struct trail *trail = sweep->trail;
    for (size_t i = 0; i < count; i++) {
        uint32_t step = trail->found[i];
        if (sweep->spent[trail->nodes[step]] & NODE_IS_WORD)
            continue;
        struct find *find =
            (struct find *)buffer_reserve(sweep->finds, sizeof *find + tiles * sizeof(uint32_t));
        if (!list_places(trail, step, tiles, find->places))
            continue;
        find->node = trail->nodes[step];
        find->place_count = sweep->keeps_paths ? tiles : 0;
        sweep->finds->size += sizeof *find + find->place_count * sizeof(uint32_t);
        spend_word(sweep, step);
    }
}

static enum outcome sweep_starts(struct sweep *sweep, struct workspace *workspace,
                                 const uint32_t *places, size_t count)
{
    const struct grid *grid = sweep->grid;
    struct trail *trail = sweep->trail;
    uint32_t step = 1;
    if (!workspace_may_go_on(workspace, &grid->search->workspace->allowance))
        return OUTCOME_HALTED;
    for (size_t i = 0; i < count; i++) {
        uint8_t symbol = grid->symbols[places[i]];
        uint32_t node = node_child(sweep->nodes[0], symbol);
        if (grid->long_symbols >> symbol & 1)
            node = sweep_finish_tile(sweep, places[i], node);
        trail->nodes[step] = node;
        trail->places[step] = places[i];
        trail->before[step] = 0;
        trail->choices[step] = NO_WAY;
        step += node != 0;
    }
    if (workspace->kernels->sweep(sweep, step - 1))
        return OUTCOME_SOLVED;
    if (count == 1)
        return OUTCOME_DECLINED;
    enum outcome outcome = sweep_starts(sweep, workspace, places, count / 2);
    return outcome == OUTCOME_SOLVED
               ? sweep_starts(sweep, workspace, places + count / 2, count - count / 2)
               : outcome;
}

/* Goes symbol by symbol, so that the part of the trie in use stays in the cache. */
static enum outcome sweep_symbols(struct sweep *sweep, struct workspace *workspace,
                                  uint32_t symbols)
{
    const uint8_t *first = sweep->grid->symbols;
    const uint8_t *end = first + sweep->grid->size;
    uint32_t places[STARTS_AT_ONCE];
    size_t count = 0;
    for (; symbols; symbols &= symbols - 1) {
        int symbol = __builtin_ctz(symbols);
        for (const uint8_t *at = first; wanted_of(sweep, 0) >> symbol & 1; at++) {
            at = memchr(at, symbol, (size_t)(end - at));
            if (!at)
                break;
            places[count++] = (uint32_t)(at - first);
            if (count < STARTS_AT_ONCE)
                continue;
            enum outcome outcome = sweep_starts(sweep, workspace, places, count);
            if (outcome != OUTCOME_SOLVED)
                return outcome;
            count = 0;
        }
    }
    return sweep_starts(sweep, workspace, places, count);
}

static struct large_scratch *scratch_for(struct workspace *workspace, size_t node_count)
{
    if (!workspace->large)
        workspace->large = allocate(1, sizeof *workspace->large);
    struct large_scratch *scratch = workspace->large;
    if (scratch->node_count < node_count) {
        free(scratch->spent);
        scratch->spent = allocate(node_count, sizeof *scratch->spent);
        scratch->node_count = node_count;
    }
    return scratch;
}

enum outcome sweep_run(const struct grid *grid, uint32_t first_symbols, struct workspace *workspace,
                       struct buffer *finds)
{
    const struct search *search = grid->search;
    struct large_scratch *scratch = scratch_for(workspace, search->dictionary->node_count);
    struct sweep sweep = {
        .grid = grid,
        .nodes = search->dictionary->nodes,
        .spent = scratch->spent,
        .trail = small_trail(workspace),
        .tiles_max = search->query.rules->max_length,
        .touched = &scratch->touched,
        .finds = finds,
        .keeps_paths = query_wants(&search->query, WANT_PATHS) || !search->scoring.by_length_alone,
    };
    sweep.trail->nodes[0] = 0;
    enum outcome outcome = sweep_symbols(&sweep, workspace, first_symbols);

    const uint32_t *touched = (const uint32_t *)scratch->touched.data;
    for (size_t i = 0; i < scratch->touched.size / sizeof *touched; i++)
        scratch->spent[touched[i]] = 0;
    scratch->touched.size = 0;
    return outcome;
}
