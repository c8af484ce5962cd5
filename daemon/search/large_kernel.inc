/* The two loops of small_kernel.inc, for a board too large for a set of cells. The includer gives
 * match_neighbours: the ways from a place whose symbol is in a mask.
 *
 * A path is only kept from stepping straight back. Whether it crosses itself is checked when it
 * reaches a word that is still wanted, which soon becomes rare. */

static inline size_t sweep_expand(struct sweep *sweep, uint32_t *steps, size_t count)
{
    struct trail *trail = sweep->trail;
    struct branch *branches = (struct branch *)trail->branches;
    const struct node *nodes = sweep->nodes;
    const uint32_t *spent = sweep->spent;
    const uint8_t *symbols = sweep->grid->symbols;
    const uint32_t *offsets = sweep->grid->offsets;
    const uint32_t long_symbols = sweep->grid->long_symbols;
    size_t step = *steps;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct branch branch = branches[i];
        size_t from = link_step(branch.link);
        uint32_t way = (uint32_t)__builtin_ctz(branch.moves);
        uint32_t place = trail->places[from] + offsets[way];
        uint32_t symbol = symbols[place];
        const struct node *node = &nodes[trail->nodes[from]];
        uint32_t child = node->first + count_bits(node->mask & ((UINT32_C(1) << symbol) - 1));
        trail->links[step] = branch.link | way;
        trail->places[step] = place;
        branch.moves &= branch.moves - 1;
        branches[kept] = branch;
        kept += branch.moves != 0;
        if (UNLIKELY(long_symbols >> symbol & 1) &&
            !(child = sweep_finish_tile(sweep, place, child)))
            continue;
        __builtin_prefetch(&nodes[child]);
        __builtin_prefetch(&spent[child]);
        trail->nodes[step++] = child;
    }
    *steps = (uint32_t)step;
    return kept;
}

static inline size_t sweep_visit(struct sweep *sweep, size_t step, size_t end, size_t *found_count)
{
    struct trail *trail = sweep->trail;
    struct branch *branches = (struct branch *)trail->branches;
    const struct node *nodes = sweep->nodes;
    const uint32_t *spent = sweep->spent;
    const uint8_t *symbols = sweep->grid->symbols;
    const uint8_t *onward = sweep->grid->onward;
    const size_t stride = sweep->grid->stride;
    size_t found = 0;
    size_t count = 0;
    for (; step < end; step++) {
        uint32_t node = trail->nodes[step];
        uint32_t wanted = nodes[node].mask & ~spent[node];
        uint32_t moves = match_neighbours(symbols + trail->places[step], stride, wanted) &
                         onward[link_choice(trail->links[step])];
        trail->found[found] = (uint32_t)step;
        found += wanted >> 31;
        branches[count] = (struct branch){(uint32_t)step << 8, moves};
        count += moves != 0;
    }
    *found_count = found;
    return count;
}

static bool sweep_from(struct sweep *sweep, uint32_t start_count)
{
    uint32_t first = 1;
    uint32_t steps = first + start_count;
    for (uint32_t tiles = 1; first < steps; tiles++) {
        size_t found = 0;
        size_t count = sweep_visit(sweep, first, steps, &found);
        if (found)
            sweep_collect(sweep, found, tiles);
        first = steps;
        while (count && tiles < sweep->tiles_max) {
            if (steps + count > STEPS_MAX)
                return false;
            count = sweep_expand(sweep, &steps, count);
        }
    }
    return true;
}
