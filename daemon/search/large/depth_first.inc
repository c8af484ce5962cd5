/* Walks the trie depth first, and keeps for each node on the way a list of paths that spell it. So
 * a node is read once for all of them, and a word's paths can be compared and counted together.
 *
 * Each step carries the symbols around it, so a list's neighbours lie together in memory, and one
 * pass of comparisons over them finds all the moves onto a symbol. The includer gives match_group
 * and copy_neighbours, and may give a faster way with long lists. */
#include "daemon/search/bits.h"
#include "daemon/search/large/finds.h"
#include "daemon/search/large/spell_out.h"

enum {
    /* The first few starts spend the common words. Longer lists then save walks of the trie. */
    FIRST_STARTS = 1024,
    MOST_STARTS = 8192,
    /* A slice is at most this part of the free stack, so that the lists below it have room. */
    SLICES_IN_STACK = 24,
    PLACES_AT_ONCE = 32 * GROUP_SYMBOLS,
};

/* Groups of symbols that have a match wait in the steps that they will become: each has its bits in
 * `neighbours`, and the index of its first symbol in `origins`. */
struct group_queue {
    size_t end;
    size_t match_count;
};

static inline void queue_matches(const struct walk *walk, struct group_queue *queue,
                                 const uint8_t *symbols, struct range range, unsigned symbol,
                                 uint64_t allowed)
{
    uint64_t *bits = walk->steps.neighbours;
    uint32_t *indexes = walk->steps.origins;
    for (size_t index = range.first; index < range.end; index += GROUP_SYMBOLS) {
        const uint64_t matches = match_group(symbols + index, symbol) & allowed;
        bits[queue->end] = matches;
        indexes[queue->end] = (uint32_t)index;
        queue->end += matches != 0;
        queue->match_count += count_wide_bits(matches);
    }
}

/* Returns the index of a queued group's first match, and queues the rest of the group again. So no
 * branch depends on how many matches a group has. */
static inline uint32_t take_match(uint64_t *bits, uint32_t *indexes, size_t at, size_t *end)
{
    const uint64_t matches = bits[at];
    const uint32_t index = indexes[at];
    const uint64_t rest = matches & (matches - 1);
    bits[*end] = rest;
    indexes[*end] = index;
    *end += rest != 0;
    return index + (uint32_t)lowest_bit(matches);
}

__attribute__((noinline)) static void make_moves(const struct walk *walk, struct range moves,
                                                 size_t queue_end)
{
    const struct grid *grid = walk->grid;
    const uint8_t *symbols = grid->symbols;
    const struct steps steps = walk->steps;
    for (size_t step = moves.first; step < moves.end; step++) {
        const uint32_t origin = take_match(steps.neighbours, steps.origins, step, &queue_end);
        steps.origins[step] = origin;
        const uint32_t place =
            grid_move(grid, steps.places[origin / DIRECTIONS], origin % DIRECTIONS);
        steps.places[step] = place;
        copy_neighbours(&steps.neighbours[step], symbols + place);
    }
}

static void bar_directions(const struct walk *walk, struct range moves)
{
    const uint64_t *barred = walk->grid->barred;
    const struct steps steps = walk->steps;
    for (size_t step = moves.first; step < moves.end; step++)
        steps.neighbours[step] |= barred[steps.origins[step] % DIRECTIONS];
}

static void add_scores(const struct walk *walk, const struct list *list)
{
    const struct pieces pieces = walk->grid->pieces;
    const uint16_t *tile_numbers = walk->grid->tile_numbers;
    const struct steps steps = walk->steps;
    const struct range range = list->steps;
    const bool is_spelled_out = list->is_spelled_out;
    for (size_t step = range.first; step < range.end; step++) {
        const struct tile_score *own = is_spelled_out
                                           ? &pieces.items[steps.pieces[step]].score
                                           : &pieces.tiles[tile_numbers[steps.places[step]]].score;
        steps.scores[step] = tile_score_join(steps.scores[steps.origins[step] / DIRECTIONS], *own);
    }
}

static void unwrap_moves(const struct walk *walk, struct range moves)
{
    const struct grid *grid = walk->grid;
    const struct steps *steps = &walk->steps;
    for (size_t step = moves.first; step < moves.end; step++) {
        if (grid->starts[steps->places[step]] != START_IS_COPY)
            continue;
        steps->places[step] = grid_unwrap(grid, steps->places[step]);
        steps->neighbours[step] =
            grid_neighbours(grid, steps->places[step], steps->origins[step] % DIRECTIONS);
    }
}

/* Lists at `top` the moves from a slice onto the places that have a symbol. */
ALWAYS_INLINE bool find_moves(struct walk *walk, struct range slice, unsigned symbol, size_t top,
                              struct range *moves)
{
#ifdef LISTS_MANY_MOVES
    if (has_many_moves(walk, slice, top)) {
        *moves = (struct range){top, list_many_moves(walk, slice, symbol, top)};
        return true;
    }
#endif
    struct group_queue queue = {.end = top};
    if (!walk_reserve(walk, top + (slice.end - slice.first) / GROUP_STEPS + 1))
        return false;
    queue_matches(walk, &queue, (const uint8_t *)walk->steps.neighbours,
                  (struct range){slice.first * DIRECTIONS, slice.end * DIRECTIONS}, symbol,
                  UINT64_MAX);
    *moves = (struct range){top, top + queue.match_count};
    if (moves->end == top)
        return true;
    if (!walk_reserve(walk, moves->end))
        return false;
    make_moves(walk, *moves, queue.end);
    return true;
}

/* The same, but ready to go on from. Barring directions is needless unless a path could take one.
 */
ALWAYS_INLINE bool list_moves(struct walk *walk, struct range slice, unsigned symbol, size_t top,
                              bool bars, struct range *moves)
{
    if (!find_moves(walk, slice, symbol, top, moves))
        return false;
    if (bars & (moves->end > top))
        bar_directions(walk, *moves);
    if (UNLIKELY(walk->wraps))
        unwrap_moves(walk, *moves);
    return true;
}

static inline void set_simple_list(const struct walk *walk, struct list *list, struct range steps,
                                   unsigned symbol)
{
    list->steps = steps;
    list->symbol = symbol;
    list->is_spelled_out = false;
    list->inner_symbols = 0;
    list->repeat_symbols = (uint32_t)walk->repeats << symbol;
}

/* The walk goes through each level of the trie in order, so the nodes after these come soon too. */
static inline void prefetch_children(const struct walk *walk, uint32_t node)
{
    enum { LINE_BYTES = 64 };
    const uint32_t first = walk->nodes[node].first;
    for (size_t line = 0; line < 3; line++)
        __builtin_prefetch((const char *)&walk->nodes[first] + line * LINE_BYTES);
    for (size_t line = 0; line < 2; line++)
        __builtin_prefetch((const char *)&walk->spent[first] + line * LINE_BYTES);
}

static bool visit(struct walk *walk, uint32_t node, struct list *list);

/* Visits each child of a node that some paths of a slice can reach. */
static inline bool visit_children(struct walk *walk, uint32_t node, struct list *list,
                                  struct range slice, size_t top)
{
    const struct node parent = walk->nodes[node];
    uint32_t to_spell_out =
        walk->grid->unusual_symbols | list->inner_symbols | list->repeat_symbols;
    struct range several = {top, top};
    if (UNLIKELY(walk->grid->has_several)) {
        if (!list_moves(walk, slice, SYMBOL_SEVERAL, top, true, &several))
            return false;
        to_spell_out = several.end > top ? UINT32_MAX : to_spell_out;
    }
    for (uint32_t rest = walk_wanted(walk, node) & NODE_CHILDREN; rest; rest &= rest - 1) {
        const unsigned symbol = (unsigned)lowest_bit(rest);
        const uint32_t bit = rest & -rest;
        const uint32_t child = parent.first + count_bits(parent.mask & (bit - 1));
        prefetch_children(walk, child);
        const bool may_step_back = walk->nodes[child].mask >> list->symbol & 1;
        struct range moves;
        if (!list_moves(walk, slice, symbol, several.end, may_step_back | walk->is_rook, &moves))
            return false;
        set_simple_list(walk, list + 1, moves, symbol);
        if (UNLIKELY(to_spell_out & bit) && !spell_out(walk, list + 1, slice, several))
            return false;
        if (list[1].steps.first == list[1].steps.end)
            continue;
        if (!visit(walk, child, list + 1))
            return false;
        walk->spent[node] |= walk_wanted(walk, child) ? 0 : bit;
    }
    return true;
}

/* A long list goes on in slices, so that the stack does not grow with the board. A walk that counts
 * tiles needs all the paths of a word in one list, and takes each whole. */
static bool visit(struct walk *walk, uint32_t node, struct list *list)
{
    const struct range steps = list->steps;
    const size_t top = walk_close(walk, steps);
    /* Branches that the board lacks the symbols for, or whose words are too long, are spent. */
    const uint32_t possible = list == walk->deepest ? 0 : walk->grid->present_symbols;
    walk_spend(walk, node, NODE_CHILDREN & ~possible);
    walk->steps_taken += steps.end - steps.first;
    if (UNLIKELY(walk->steps_taken >= walk->next_check) && !walk_check(walk))
        return false;
    if (walk->compares_scores)
        add_scores(walk, list);
    if (walk_wanted(walk, node) & NODE_IS_WORD && !finds_take_word(walk, node, list))
        return false;

    const size_t groups = (walk->steps.capacity - top) / SLICES_IN_STACK / GROUP_STEPS + 1;
    const size_t most = walk->counts.anywhere ? steps.end : groups * GROUP_STEPS;
    for (size_t first = steps.first; first < steps.end && walk_wanted(walk, node) & NODE_CHILDREN;
         first += most) {
        const struct range slice = {first, size_min(first + most, steps.end)};
        if (!visit_children(walk, node, list, slice, top))
            return false;
    }
    return true;
}

/* Lists about `most` starts, from the group at `*next` on, and moves that past them. */
static bool list_starts(struct walk *walk, unsigned symbol, unsigned flags, size_t most,
                        size_t *next)
{
    const struct grid *grid = walk->grid;
    struct group_queue queue = {.end = 1};
    while (*next < grid->size && queue.match_count < most) {
        const struct range places = {*next, size_min(*next + PLACES_AT_ONCE, grid->size)};
        if (!walk_reserve(walk, 1 + queue.match_count + PLACES_AT_ONCE))
            return false;
        queue_matches(walk, &queue, grid->starts, places, symbol | flags, OWN_PLACES);
        if (grid->has_several)
            queue_matches(walk, &queue, grid->starts, places, SYMBOL_SEVERAL | flags, OWN_PLACES);
        *next = places.end;
    }
    const struct steps steps = walk->steps;
    const size_t end = 1 + queue.match_count;
    for (size_t step = 1; step < end; step++) {
        const uint32_t place = take_match(steps.neighbours, steps.origins, step, &queue.end);
        steps.places[step] = place;
        steps.origins[step] = 0;
        steps.neighbours[step] = grid_neighbours(grid, place, NO_DIRECTION);
    }
    const struct range none = {0, 0};
    set_simple_list(walk, &walk->lists[1], (struct range){1, end}, symbol);
    return !(grid->has_several || walk->grid->unusual_symbols >> symbol & 1) ||
           spell_out(walk, &walk->lists[1], none, none);
}

static bool depth_first(struct walk *walk, unsigned symbol, unsigned flags)
{
    const uint32_t node = node_child(walk->nodes[0], symbol);
    size_t most = walk->compares_scores ? MOST_STARTS : FIRST_STARTS;
    for (size_t next = 0; next < walk->grid->size && walk_wanted(walk, node);) {
        if (!list_starts(walk, symbol, flags, walk->counts.anywhere ? SIZE_MAX : most, &next) ||
            !visit(walk, node, &walk->lists[1]))
            return false;
        most = size_min(2 * most, MOST_STARTS);
    }
    return true;
}
