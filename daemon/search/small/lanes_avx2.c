/* The walk of kernel.inc eight steps at a time, for up to 32 slots if no cell has several faces.
 * The Makefile gives this file the flags for AVX2.
 *
 * Each member of a branch or a step has an array of its own, and lists are filtered by packing the
 * lanes that stay. Only nodes are fetched one by one, in a loop where no step waits for another. */
#include "daemon/search/small/kernel.h"

#ifdef __AVX2__
#include "daemon/search/packing_avx2.h"
#include "daemon/search/small/match_avx2.h"

struct branches {
    uint32_t *mask, *first, *free, *moves;
};

struct walker {
    struct branches branches;
    uint32_t *child, *free, *slot; /* of each step, from expand */
    struct node *fetched;          /* and from fetch */
    uint32_t *moves;

    uint32_t next[32];
    __m256i low_symbols, high_symbols;
    struct slot_symbols symbols;
    lanes used_once, inside_tiles; /* sets of slots */
    const struct node *nodes;
    struct path_tree *tree;
    size_t first; /* the number in the tree of this level's first step */
    size_t found;
};

/* The lanes whose highest bit is set, among the first `count`. */
static inline unsigned chosen_of(lanes signs, size_t count)
{
    return _bzhi_u32((unsigned)_mm256_movemask_ps((__m256)signs), (unsigned)size_min(count, LANES));
}

static inline lanes count_lane_bits(lanes bits)
{
    const __m256i counts = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, 0, 1, 1,
                                            2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    __m256i bytes = _mm256_add_epi8(_mm256_shuffle_epi8(counts, (__m256i)(bits & 0x0f0f0f0f)),
                                    _mm256_shuffle_epi8(counts, (__m256i)(bits >> 4 & 0x0f0f0f0f)));
    return (lanes)bytes * 0x01010101 >> 24;
}

/* The place of a lone bit is the exponent of its value as a float. */
static inline lanes slot_of(lanes bit)
{
    return (((lanes)_mm256_cvtepi32_ps((__m256i)bit) >> 23) + 1) & 31;
}

static inline lanes symbol_of(const struct walker *walker, lanes slot)
{
    __m256 low = (__m256)_mm256_shuffle_epi8(walker->low_symbols, (__m256i)slot);
    __m256 high = (__m256)_mm256_shuffle_epi8(walker->high_symbols, (__m256i)slot);
    return (lanes)_mm256_blendv_ps(low, high, (__m256)(slot << 27)) & 31;
}

/* As in kernel.inc. */
ALWAYS_INLINE size_t expand(const struct walker *walker, size_t count, size_t room,
                            bool keeps_paths)
{
    const struct branches branches = walker->branches;
    uint32_t *const before = walker->tree->before + walker->first;
    size_t i = 0;
    while (i < count) {
        if (UNLIKELY(count >= room))
            return room;
        const size_t real = size_min(count - i, LANES);
        const lanes moves = LANES_AT(branches.moves + i);
        const lanes mask = LANES_AT(branches.mask + i);
        const lanes first = LANES_AT(branches.first + i);
        const lanes free = LANES_AT(branches.free + i);
        const lanes rest = moves & (moves - 1);
        const lanes taken = moves ^ rest;
        const lanes slot = slot_of(taken);
        const lanes below = (((lanes){0} + 1) << symbol_of(walker, slot)) - 1;
        const unsigned chosen = chosen_of(rest | -rest, real);
        const __m256i packing = packing_of(chosen);
        append(branches.moves + count, packing, rest);
        append(branches.mask + count, packing, mask);
        append(branches.first + count, packing, first);
        append(branches.free + count, packing, free);
        if (keeps_paths)
            append(before + count, packing, LANES_AT(before + i));
        LANES_AT(walker->child + i) = first + count_lane_bits(mask & below);
        LANES_AT(walker->free + i) = free & ~(taken & walker->used_once);
        LANES_AT(walker->slot + i) = slot;
        count += (size_t)__builtin_popcount(chosen);
        i += real;
    }
    return i;
}

/* Reads each step's node, and matches it with the slots that may follow. The steps past the end
 * read the root. */
ALWAYS_INLINE void fetch(const struct walker *walker, size_t count, bool keeps_paths)
{
    const struct slot_symbols symbols = walker->symbols;
    const struct node *const nodes = walker->nodes;
    const uint32_t *const child = walker->child;
    const uint32_t *const slot = walker->slot;
    uint32_t *const moves = walker->moves;
    struct node *const fetched = walker->fetched;
    uint8_t *const slots = walker->tree->slots + walker->first;
    LANES_AT(walker->child + count) = LANES_AT(walker->slot + count) = (lanes){0};
    for (size_t group = 0; group < count; group += 4) {
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++) {
            const size_t i = group + k;
            const __m256i node = node_in_lanes(&nodes[child[i]]);
            _mm_storel_epi64((__m128i *)&fetched[i], _mm256_castsi256_si128(node));
            if (keeps_paths)
                slots[i] = (uint8_t)slot[i];
            moves[i] = match_slots(&symbols, node) & walker->next[slot[i]];
        }
    }
}

/* The masks of eight nodes, or else their first children. */
#define HALVES(low, high, picks) \
    ((lanes)_mm256_permute4x64_pd((__m256d)_mm256_shuffle_ps(low, high, picks), 0xd8))

/* As in kernel.inc. */
ALWAYS_INLINE size_t visit(struct walker *walker, size_t step_count, bool keeps_paths)
{
    const struct branches branches = walker->branches;
    struct path_tree *tree = walker->tree;
    uint32_t *const found_nodes = tree->found;
    uint32_t *const found_steps = tree->found_steps;
    uint32_t *const before = tree->before + walker->first + step_count;
    size_t found = walker->found;
    size_t count = 0;
    for (size_t i = 0; i < step_count; i += LANES) {
        const __m256 low = (__m256)LANES_AT(walker->fetched + i);
        const __m256 high = (__m256)LANES_AT(walker->fetched + i + 4);
        const lanes mask = HALVES(low, high, 0x88);
        const lanes first = HALVES(low, high, 0xdd);
        const lanes free = LANES_AT(walker->free + i);
        const lanes moves = LANES_AT(walker->moves + i) & free;
        const lanes step = (lanes){0, 1, 2, 3, 4, 5, 6, 7} + (uint32_t)(walker->first + i);
        const lanes is_inside = walker->inside_tiles >> LANES_AT(walker->slot + i) << 31;

        unsigned chosen = chosen_of(mask & ~is_inside, step_count - i);
        __m256i packing = packing_of(chosen);
        append(found_nodes + found, packing, LANES_AT(walker->child + i));
        if (keeps_paths)
            append(found_steps + found, packing, step);
        found += (size_t)__builtin_popcount(chosen);

        chosen = chosen_of(moves | -moves, step_count - i);
        packing = packing_of(chosen);
        append(branches.moves + count, packing, moves);
        append(branches.mask + count, packing, mask);
        append(branches.first + count, packing, first);
        append(branches.free + count, packing, free);
        if (keeps_paths)
            append(before + count, packing, step);
        count += (size_t)__builtin_popcount(chosen);
    }
    walker->found = found;
    walker->first += step_count;
    return count;
}

ALWAYS_INLINE bool walk_levels(struct walker *walker, size_t count, uint32_t levels,
                               bool keeps_paths)
{
    struct path_tree *tree = walker->tree;
    while (count && tree->levels < levels) {
        const size_t room = tree->capacity - walker->first;
        const size_t step_count = expand(walker, count, room, keeps_paths);
        if (step_count == room)
            return false;
        fetch(walker, step_count, keeps_paths);
        count = visit(walker, step_count, keeps_paths);
        tree->level_ends[++tree->levels] = (uint32_t)walker->found;
    }
    return true;
}

static inline void prepare(struct walker *walker, const struct slot_graph *graph,
                           struct path_tree *tree)
{
    const __m128i *symbols = (const __m128i *)graph->symbol;
    walker->branches = (struct branches){path_tree_list(tree, 0), path_tree_list(tree, 1),
                                         path_tree_list(tree, 2), path_tree_list(tree, 3)};
    walker->child = path_tree_list(tree, 4);
    walker->free = path_tree_list(tree, 5);
    walker->slot = path_tree_list(tree, 6);
    walker->moves = path_tree_list(tree, 7);
    walker->fetched = (struct node *)path_tree_list(tree, 8);
    for (size_t slot = 0; slot < graph->count; slot++)
        walker->next[slot] = (uint32_t)graph->next[slot];
    walker->inside_tiles = (lanes){0} + (uint32_t)graph->inside_tiles;
    walker->used_once = (lanes){0} - (graph->geometry.reuse == REUSE_NEVER);
    walker->low_symbols = _mm256_broadcastsi128_si256(symbols[0]);
    walker->high_symbols = _mm256_broadcastsi128_si256(symbols[1]);
    walker->symbols = slot_symbols_of(graph->symbol);
    walker->tree = tree;
    walker->first = 1;
    walker->found = 0;
}

bool small_lanes_avx2(const struct slot_graph *graph, const struct node *nodes, uint32_t levels,
                      struct path_tree *tree)
{
    struct walker walker;
    assert(graph->count <= 32 && !graph->has_forks);
    prepare(&walker, graph, tree);
    walker.nodes = nodes;

    size_t count = 0;
    const uint32_t starts =
        match_slots(&walker.symbols, node_in_lanes(nodes)) & (uint32_t)graph->starts;
    for (size_t i = 0; i < 32; i += LANES) {
        const unsigned chosen = starts >> i & 0xff;
        append(walker.branches.moves + count, packing_of(chosen),
               (lanes){1, 2, 4, 8, 16, 32, 64, 128} << i);
        LANES_AT(walker.branches.mask + i) = (lanes){0} + nodes->mask;
        LANES_AT(walker.branches.first + i) = (lanes){0} + nodes->first;
        LANES_AT(walker.branches.free + i) = ~(lanes){0};
        LANES_AT(tree->before + 1 + i) = (lanes){0};
        count += (size_t)__builtin_popcount(chosen);
    }
    tree->levels = tree->level_ends[0] = 0;
    return tree->keeps_paths ? walk_levels(&walker, count, levels, true)
                             : walk_levels(&walker, count, levels, false);
}
#endif
