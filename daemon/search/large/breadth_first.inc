/* The two loops of small/kernel.inc, for a board too large for a set of cells. Every tile that a
 * path can reach has one face, which may stand anywhere, and no path scores more than another.
 *
 * The includer gives match_group, and match_neighbours: the directions from a cell whose symbol is
 * in a mask. */
#include "daemon/search/bits.h"
#include "daemon/search/large/finds.h"

enum {
    /* Enough starts to fill the loops, and few enough to stay in the cache. */
    STARTS_AT_ONCE = 128,
    /* Expanding stops here. Matching a level queues at most one step for each, which then still
       fit. */
    EXPANDED_MAX = TREE_STEPS_MAX / 2,
};

static const struct piece *first_piece(const struct grid *grid, uint32_t place)
{
    return &grid->pieces.items[grid_tile(grid, place)->first[grid->symbols[place]]];
}

/* Goes on from `node`, which a tile's first symbol reached, to the tile's end. Returns 0 if nothing
 * wanted lies that way. */
__attribute__((noinline)) static uint32_t finish_tile(const struct walk *walk, uint32_t place,
                                                      uint32_t node)
{
    for (const struct piece *piece = first_piece(walk->grid, place); !piece++->ends_tile;) {
        if (!(walk_wanted(walk, node) >> piece->symbol & 1))
            return 0;
        node = node_child(walk->nodes[node], piece->symbol);
    }
    return node;
}

static inline size_t expand_level(struct walk *walk, size_t step, size_t end)
{
    struct step_tree *tree = walk->tree;
    const struct grid *grid = walk->grid;
    const struct node *nodes = walk->nodes;
    const uint32_t *spent = walk->spent;
    const uint8_t *symbols = grid->symbols;
    const uint32_t long_symbols = grid->unusual_symbols;
    for (; step < end && end < EXPANDED_MAX; step++) {
        uint32_t moves = tree->moves[step];
        size_t from = tree->before[step];
        size_t direction = lowest_bit(moves);
        uint32_t place = grid_move(grid, tree->places[from], direction);
        uint32_t symbol = symbols[place];
        struct node parent = nodes[tree->nodes[from]];
        size_t child = parent.first + count_bits(parent.mask & ((UINT32_C(1) << symbol) - 1));
        if (UNLIKELY(long_symbols >> symbol & 1)) {
            child = finish_tile(walk, place, (uint32_t)child);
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

ALWAYS_INLINE size_t match_level(struct walk *walk, size_t step, size_t end, size_t *found_count,
                                 bool may_stay)
{
    struct step_tree *tree = walk->tree;
    const struct node *nodes = walk->nodes;
    const uint32_t *spent = walk->spent;
    const uint8_t *symbols = walk->grid->symbols;
    const uint16_t *onward = walk->grid->onward;
    size_t found = 0;
    for (const size_t level_end = end; step < level_end; step++) {
        uint32_t node = tree->nodes[step];
        uint32_t wanted = nodes[node].mask & ~spent[node];
        const uint8_t *own = symbols + tree->places[step];
        uint32_t moves = match_neighbours(own, wanted);
        if (may_stay)
            moves |= (wanted >> *own & 1) << STAY;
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

/* These two return whether they have emptied the node. */
static inline bool spend_symbol(struct walk *walk, uint32_t node, unsigned symbol)
{
    walk_spend(walk, node, UINT32_C(1) << symbol);
    return !walk_wanted(walk, node);
}

/* Spends, from the last, the pieces that lead on from `node`, while that empties their nodes. */
static bool spend_pieces(struct walk *walk, uint32_t node, const struct piece *piece)
{
    return (piece->ends_tile ||
            spend_pieces(walk, node_child(walk->nodes[node], piece->symbol), piece + 1)) &&
           spend_symbol(walk, node, piece->symbol);
}

static void spend_word(struct walk *walk, uint32_t step)
{
    const struct step_tree *tree = walk->tree;
    const struct grid *grid = walk->grid;
    walk_spend(walk, tree->nodes[step], NODE_IS_WORD);
    for (bool is_empty = !walk_wanted(walk, tree->nodes[step]); is_empty && step;) {
        const uint32_t place = tree->places[step];
        const unsigned symbol = grid->symbols[place];
        const bool is_long = grid->unusual_symbols >> symbol & 1;
        step = tree->before[step];
        is_empty = is_long ? spend_pieces(walk, tree->nodes[step], first_piece(grid, place))
                           : spend_symbol(walk, tree->nodes[step], symbol);
    }
}

static void take_words(struct walk *walk, size_t count, size_t tiles)
{
    const struct step_tree *tree = walk->tree;
    struct trace trace;
    trace.count = tiles;
    memset(trace.pieces, 0, tiles * sizeof *trace.pieces);
    for (size_t i = 0; i < count; i++) {
        const uint32_t step = tree->found[i];
        if (walk->spent[tree->nodes[step]] & NODE_IS_WORD)
            continue;
        for (size_t tile = 0, at = step; tile < tiles; tile++, at = tree->before[at])
            trace.places[tile] = tree->places[at];
        if (finds_take_path(walk, tree->nodes[step], &trace))
            spend_word(walk, step);
    }
}

/* Follows the paths that start with the steps before `level_end`. */
static bool grow_tree(struct walk *walk, size_t level_end)
{
    const size_t most_tiles = walk->grid->search->query.rules->max_length;
    for (size_t tiles = 1, first = 1; first < level_end && tiles <= most_tiles; tiles++) {
        size_t found = 0;
        const size_t end = walk->repeats ? match_level(walk, first, level_end, &found, true)
                                         : match_level(walk, first, level_end, &found, false);
        take_words(walk, found, tiles);
        first = level_end;
        level_end = expand_level(walk, first, end);
        if (level_end >= EXPANDED_MAX)
            return false;
    }
    return walk_check(walk);
}

/* Returns the new end of the tree's first level. */
static inline size_t add_start(struct walk *walk, size_t step, uint32_t place, unsigned symbol)
{
    struct step_tree *tree = walk->tree;
    uint32_t node = node_child(walk->nodes[0], symbol);
    if (walk->grid->unusual_symbols >> symbol & 1)
        node = finish_tile(walk, place, node);
    tree->nodes[step] = node;
    tree->places[step] = place;
    tree->before[step] = 0;
    tree->directions[step] = NO_DIRECTION;
    return step + (node != 0);
}

/* Goes symbol by symbol, so that the part of the trie in use stays in the cache. */
static bool breadth_first(struct walk *walk, uint32_t symbols)
{
    const struct grid *grid = walk->grid;
    size_t end = 1;
    walk->tree->nodes[0] = 0;
    for (; symbols; symbols &= symbols - 1) {
        const unsigned symbol = (unsigned)lowest_bit(symbols);
        for (size_t group = 0; group < grid->size; group += GROUP_SYMBOLS) {
            const uint64_t matches = match_group(grid->starts + group, symbol) & OWN_PLACES;
            for (uint64_t rest = matches; rest; rest &= rest - 1)
                end = add_start(walk, end, (uint32_t)(group + lowest_bit(rest)), symbol);
            if (end <= STARTS_AT_ONCE)
                continue;
            if (!grow_tree(walk, end))
                return false;
            end = 1;
        }
    }
    return grow_tree(walk, end);
}
