/* The two loops of small_kernel.inc, for a board too large for a set of cells. The includer gives
 * match_neighbours: the ways from a place whose symbol is in a mask.
 *
 * A path is only kept from stepping straight back. Whether it crosses itself is checked when it
 * reaches a word that is still wanted, which soon becomes rare. */

static inline size_t sweep_expand(struct sweep *sweep, size_t step, size_t end)
{
    struct trail *trail = sweep->trail;
    const struct node *nodes = sweep->nodes;
    const uint32_t *spent = sweep->spent;
    const uint8_t *symbols = sweep->grid->symbols;
    uint32_t offsets[WAYS]; /* a copy on the stack needs no register */
    memcpy(offsets, sweep->grid->offsets, sizeof offsets);
    const uint32_t long_symbols = sweep->grid->long_symbols;
    for (; step < end && end < EXPANDED_MAX; step++) {
        uint32_t moves = trail->moves_32[step];
        size_t from = trail->before[step];
        size_t way = lowest_32(moves);
        uint32_t place = trail->places[from] + offsets[way];
        uint32_t symbol = symbols[place];
        struct node parent = nodes[trail->nodes[from]];
        size_t child = parent.first + count_bits(parent.mask & ((UINT32_C(1) << symbol) - 1));
        if (UNLIKELY(long_symbols >> symbol & 1)) {
            child = sweep_finish_tile(sweep, place, (uint32_t)child);
            way = child ? way : DEAD_END;
        }
        __builtin_prefetch(&nodes[child]);
        __builtin_prefetch(&spent[child]);
        trail->nodes[step] = (uint32_t)child;
        trail->choices[step] = (uint8_t)way;
        trail->places[step] = place;
        moves &= moves - 1;
        trail->moves_32[end] = moves;
        trail->before[end] = (uint32_t)from;
        end += moves != 0;
    }
    return end;
}

static inline size_t sweep_visit(struct sweep *sweep, size_t step, size_t end, size_t *found_count)
{
    struct trail *trail = sweep->trail;
    const struct node *nodes = sweep->nodes;
    const uint32_t *spent = sweep->spent;
    const uint8_t *symbols = sweep->grid->symbols;
    const uint8_t *onward = sweep->grid->onward;
    const size_t stride = sweep->grid->stride;
    size_t found = 0;
    for (const size_t level_end = end; step < level_end; step++) {
        uint32_t node = trail->nodes[step];
        uint32_t wanted = nodes[node].mask & ~spent[node];
        uint32_t moves = match_neighbours(symbols + trail->places[step], stride, wanted) &
                         onward[trail->choices[step]];
        trail->found[found] = (uint32_t)step;
        found += wanted >> 31;
        trail->moves_32[end] = moves;
        trail->before[end] = (uint32_t)step;
        end += moves != 0;
    }
    *found_count = found;
    return end;
}

static bool sweep_from(struct sweep *sweep, uint32_t start_count)
{
    size_t first = 1;
    size_t level_end = first + start_count;
    for (uint32_t tiles = 1; first < level_end && tiles <= sweep->tiles_max; tiles++) {
        size_t found = 0;
        size_t end = sweep_visit(sweep, first, level_end, &found);
        if (found)
            sweep_collect(sweep, found, tiles);
        first = level_end;
        level_end = sweep_expand(sweep, first, end);
        if (level_end >= EXPANDED_MAX)
            return false;
    }
    return true;
}
