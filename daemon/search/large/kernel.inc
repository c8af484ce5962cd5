/* The two loops of small/kernel.inc, for a board too large for a set of cells. The includer names
 * KERNEL, and gives match_neighbours: the directions from a place whose symbol is in a mask.
 *
 * Without reuse, a path is only kept from stepping straight back. Whether it crosses itself is
 * checked when it reaches a word that is still wanted, which soon becomes rare. */
#include "daemon/search/bits.h"

static inline size_t expand(struct large_walk *walk, size_t step, size_t end)
{
    struct large_tree *tree = walk->tree;
    const struct node *nodes = walk->nodes;
    const uint32_t *spent = walk->spent;
    const uint8_t *symbols = walk->grid->symbols;
    uint32_t offsets[STAY + 1]; /* a copy on the stack needs no register */
    memcpy(offsets, walk->grid->offsets, sizeof offsets);
    const uint32_t long_symbols = walk->tiles->long_symbols;
    for (; step < end && end < LARGE_EXPANDED_MAX; step++) {
        uint32_t moves = tree->moves[step];
        size_t from = tree->before[step];
        size_t direction = lowest_bit(moves);
        uint32_t place = tree->places[from] + offsets[direction];
        uint32_t symbol = symbols[place];
        struct node parent = nodes[tree->nodes[from]];
        size_t child = parent.first + count_bits(parent.mask & ((UINT32_C(1) << symbol) - 1));
        if (UNLIKELY(long_symbols >> symbol & 1)) {
            child = large_walk_finish_tile(walk, place, (uint32_t)child);
            direction = child ? direction : DEAD_END;
        }
        __builtin_prefetch(&nodes[child]);
        __builtin_prefetch(&spent[child]);
        tree->nodes[step] = (uint32_t)child;
        tree->directions[step] = (uint8_t)direction;
        tree->places[step] = place;
        moves &= moves - 1;
        tree->moves[end] = moves;
        tree->before[end] = (uint32_t)from;
        end += moves != 0;
    }
    return end;
}

ALWAYS_INLINE size_t visit(struct large_walk *walk, size_t step, size_t end, size_t *found_count,
                           bool may_stay)
{
    struct large_tree *tree = walk->tree;
    const struct node *nodes = walk->nodes;
    const uint32_t *spent = walk->spent;
    const uint8_t *symbols = walk->grid->symbols;
    const uint16_t *onward = walk->grid->onward;
    const size_t stride = walk->grid->stride;
    size_t found = 0;
    for (const size_t level_end = end; step < level_end; step++) {
        uint32_t node = tree->nodes[step];
        uint32_t wanted = nodes[node].mask & ~spent[node];
        const uint8_t *place = symbols + tree->places[step];
        uint32_t moves = match_neighbours(place, stride, wanted);
        if (may_stay)
            moves |= (wanted >> *place & 1) << STAY;
        moves &= onward[tree->directions[step]];
        tree->found[found] = (uint32_t)step;
        found += wanted >> 31;
        tree->moves[end] = moves;
        tree->before[end] = (uint32_t)step;
        end += moves != 0;
    }
    *found_count = found;
    return end;
}

bool KERNEL(struct large_walk *walk, uint32_t count)
{
    size_t first = 1;
    size_t level_end = first + count;
    for (uint32_t tiles = 1; first < level_end && tiles <= walk->tiles_max; tiles++) {
        size_t found = 0;
        size_t end = walk->grid->onward[STAY] >> STAY
                         ? visit(walk, first, level_end, &found, true)
                         : visit(walk, first, level_end, &found, false);
        if (found)
            large_walk_collect(walk, found, tiles);
        first = level_end;
        level_end = expand(walk, first, end);
        walk->step_count += level_end - first;
        if (level_end >= LARGE_EXPANDED_MAX)
            return false;
    }
    return true;
}
