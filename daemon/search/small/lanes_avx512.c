/* The walk of kernel.inc for up to 32 slots, sixteen steps at a time. The Makefile gives this
 * file alone the flags for AVX-512.
 *
 * Every table of 32 entries fits two registers, so a look-up is one instruction, and lists are
 * filtered by compressing. A queued step carries all that its moves need, so only nodes are fetched
 * one by one. */
#include "daemon/search/small/kernel.h"

#ifdef __AVX512BW__
#include <immintrin.h>

enum { LANES = 16, SLICE_BITS = 5, SLICES = SYMBOL_COUNT / SLICE_BITS };

typedef __m512i lanes;

struct table {
    lanes low, high;
};

struct walker {
    struct table next, keep, below;
    lanes tile_ends;            /* a set of slots */
    struct table slots[SLICES]; /* for each value of five bits of a mask, the slots that match */
};

struct branches {
    lanes step, moves, free, mask, first;
};

/* One level's branches, and the steps that they become. */
struct level {
    uint32_t *before, *moves, *free, *mask, *first;
    uint32_t *step_nodes, *step_free;
    uint8_t *step_slots;
    struct node *fetched;
};

static inline lanes all(uint32_t value)
{
    return _mm512_set1_epi32((int)value);
}

static inline lanes counting_from(uint32_t start)
{
    return _mm512_add_epi32(
        all(start), _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
}

static inline lanes load(const uint32_t *from)
{
    return _mm512_loadu_si512(from);
}

static inline lanes widen(const uint8_t *bytes)
{
    return _mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)bytes));
}

/* Only the low five bits of each index count. */
static inline lanes look_up(const struct table *table, lanes index)
{
    return _mm512_permutex2var_epi32(table->low, index, table->high);
}

static inline __mmask16 first_lanes(size_t count)
{
    return (__mmask16)_bzhi_u32(0xffff, (unsigned)size_min(count, LANES));
}

/* Writes the chosen lanes, and after them rubbish, which the arrays have room for. */
static inline void append(uint32_t *to, __mmask16 chosen, lanes values)
{
    _mm512_storeu_si512(to, _mm512_maskz_compress_epi32(chosen, values));
}

static inline lanes count_bits(lanes bits)
{
    const lanes counts = _mm512_set4_epi32(0x04030302, 0x03020201, 0x03020201, 0x02010100);
    const lanes nibble = all(0x0f0f0f0f);
    lanes bytes = _mm512_add_epi8(_mm512_shuffle_epi8(counts, bits & nibble),
                                  _mm512_shuffle_epi8(counts, _mm512_srli_epi32(bits, 4) & nibble));
    return _mm512_madd_epi16(_mm512_maddubs_epi16(bytes, all(0x01010101)), all(0x00010001));
}

/* The low 32 bits of sixteen sets. */
static inline lanes narrow(const slot_set *sets)
{
    const lanes picks = _mm512_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28, 0, 4, 8, 12, 16, 20, 24, 28);
    const uint32_t *words = (const uint32_t *)sets;
    return _mm512_mask_blend_epi32(
        0xff00, _mm512_permutex2var_epi32(load(words), picks, load(words + 16)),
        _mm512_permutex2var_epi32(load(words + 32), picks, load(words + 48)));
}

static inline lanes symbols_before(const uint8_t *symbols)
{
    return _mm512_sub_epi32(_mm512_sllv_epi32(all(1), widen(symbols)), all(1));
}

static inline void prepare(struct walker *walker, const struct slot_graph *graph)
{
    static const __mmask16 has_bit[] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};
    uint32_t of_symbol[SYMBOL_NONE + 1] = {0};
    for (size_t slot = 0; slot < graph->count; slot++)
        of_symbol[graph->symbol[slot]] |= UINT32_C(1) << slot;
    walker->tile_ends = all((uint32_t)~graph->inside_tiles);
#pragma GCC unroll 6
    for (size_t slice = 0; slice < SLICES; slice++) {
        const uint32_t *slots = of_symbol + slice * SLICE_BITS;
        lanes low = all(0);
#pragma GCC unroll 4
        for (size_t bit = 0; bit < COUNT_OF(has_bit); bit++)
            low = _mm512_mask_or_epi32(low, has_bit[bit], low, all(slots[bit]));
        walker->slots[slice] = (struct table){low, low | all(slots[SLICE_BITS - 1])};
    }
    walker->next = (struct table){narrow(graph->next), narrow(graph->next + LANES)};
    walker->keep = (struct table){narrow(graph->keep), narrow(graph->keep + LANES)};
    walker->below =
        (struct table){symbols_before(graph->symbol), symbols_before(graph->symbol + LANES)};
}

static inline lanes match(const struct walker *walker, lanes mask)
{
    lanes slots = all(0);
#pragma GCC unroll 6
    for (unsigned slice = 0; slice < SLICES; slice++)
        slots |= look_up(&walker->slots[slice], _mm512_srli_epi32(mask, slice * SLICE_BITS));
    return slots;
}

/* Queues each of the branches that has moves. Returns the new end. */
ALWAYS_INLINE size_t queue(const struct level *level, size_t end, __mmask16 real,
                           struct branches branches, bool keeps_paths)
{
    __mmask16 kept = _mm512_mask_test_epi32_mask(real, branches.moves, branches.moves);
    if (keeps_paths)
        append(level->before + end, kept, branches.step);
    append(level->moves + end, kept, branches.moves);
    append(level->free + end, kept, branches.free);
    append(level->mask + end, kept, branches.mask);
    append(level->first + end, kept, branches.first);
    return end + (size_t)__builtin_popcount(kept);
}

ALWAYS_INLINE size_t expand(const struct walker *walker, const struct level *level, size_t end,
                            size_t room, bool keeps_paths)
{
    for (size_t step = 0; step < end && end < room;) {
        size_t count = size_min(end - step, LANES);
        struct branches from = {load(level->before + step), load(level->moves + step),
                                load(level->free + step), load(level->mask + step),
                                load(level->first + step)};
        lanes rest = from.moves & _mm512_sub_epi32(from.moves, all(1));
        lanes slot = _mm512_lzcnt_epi32(from.moves ^ rest) ^ all(31);
        lanes child =
            _mm512_add_epi32(from.first, count_bits(from.mask & look_up(&walker->below, slot)));
        _mm512_storeu_si512(level->step_nodes + step, child);
        _mm_storeu_si128((__m128i *)(level->step_slots + step), _mm512_cvtepi32_epi8(slot));
        _mm512_storeu_si512(level->step_free + step, from.free & look_up(&walker->keep, slot));
        from.moves = rest;
        end = queue(level, end, first_lanes(count), from, keeps_paths);
        step += count;
    }
    return end;
}

/* Reads each step's node, in a loop where no step waits for another: the gather instructions are
 * slow on many processors. The steps past the end read the root. */
static inline void fetch(const struct node *nodes, const struct level *level, size_t count)
{
    _mm512_storeu_si512(level->step_nodes + count, all(0));
    for (size_t group = 0; group < count; group += LANES) {
#pragma GCC unroll 16
        for (size_t k = 0; k < LANES; k++)
            level->fetched[group + k] = nodes[level->step_nodes[group + k]];
    }
}

/* `first` is the number in the tree of the level's first step. Returns the number of branches. */
ALWAYS_INLINE size_t visit(const struct walker *walker, const struct node *nodes,
                           struct path_tree *tree, const struct level *level, size_t first,
                           size_t count, size_t *found, bool keeps_paths)
{
    const lanes evens = _mm512_slli_epi32(counting_from(0), 1);
    size_t end = 0;
    fetch(nodes, level, count);
    for (size_t step = 0; step < count; step += LANES) {
        struct branches to = {.step = counting_from((uint32_t)(first + step)),
                              .free = load(level->step_free + step)};
        struct table pairs = {_mm512_loadu_si512(level->fetched + step),
                              _mm512_loadu_si512(level->fetched + step + 8)};
        lanes slot = widen(level->step_slots + step);
        to.mask = look_up(&pairs, evens);
        to.first = look_up(&pairs, evens | all(1));
        to.moves = match(walker, to.mask) & look_up(&walker->next, slot) & to.free;
        lanes word_bit = _mm512_slli_epi32(_mm512_srlv_epi32(walker->tile_ends, slot), 31);
        __mmask16 are_words = _mm512_test_epi32_mask(to.mask, word_bit);
        append(tree->found + *found, are_words, load(level->step_nodes + step));
        if (keeps_paths)
            append(tree->found_steps + *found, are_words, to.step);
        *found += (size_t)__builtin_popcount(are_words);
        end = queue(level, end, first_lanes(count - step), to, keeps_paths);
    }
    return end;
}

ALWAYS_INLINE bool walk(const struct slot_graph *graph, const struct node *nodes, uint32_t levels,
                        struct path_tree *tree, bool keeps_paths)
{
    struct walker walker;
    struct level level = {.before = tree->before + 1,
                          .moves = path_tree_list(tree, 0),
                          .free = path_tree_list(tree, 1),
                          .mask = path_tree_list(tree, 2),
                          .first = path_tree_list(tree, 3),
                          .step_nodes = path_tree_list(tree, 4),
                          .step_free = path_tree_list(tree, 5),
                          .step_slots = tree->slots + 1,
                          .fetched = (struct node *)path_tree_list(tree, 6)};
    prepare(&walker, graph);
    struct branches root = {
        .free = all(UINT32_MAX), .mask = all(nodes->mask), .first = all(nodes->first)};
    lanes starts = match(&walker, root.mask) & all((uint32_t)graph->starts);
    size_t count = 0;
    for (uint32_t half = 0; half < 32; half += LANES) {
        root.moves = starts & _mm512_sllv_epi32(all(1), counting_from(half));
        count = queue(&level, count, first_lanes(LANES), root, keeps_paths);
    }
    tree->levels = tree->level_ends[0] = 0;
    for (size_t first = 1, found = 0; count && tree->levels < levels;) {
        const size_t steps = expand(&walker, &level, count, tree->capacity - first, keeps_paths);
        if (first + steps >= tree->capacity)
            return false;
        level.before += steps;
        count = visit(&walker, nodes, tree, &level, first, steps, &found, keeps_paths);
        tree->level_ends[++tree->levels] = (uint32_t)found;
        level.step_slots += steps;
        first += steps;
    }
    return true;
}

bool small_lanes_avx512(const struct slot_graph *graph, const struct node *nodes, uint32_t levels,
                        struct path_tree *tree)
{
    return tree->keeps_paths ? walk(graph, nodes, levels, tree, true)
                             : walk(graph, nodes, levels, tree, false);
}
#endif
