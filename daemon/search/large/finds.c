#include "daemon/search/large/finds.h"

/* A long list takes time to count, so the clock is read this often. */
enum { PATHS_BETWEEN_CHECKS = 4096 };

struct find {
    struct tile_score tiles;
    uint32_t node;
    uint16_t move_count;
    uint16_t move_capacity; /* 0 unless the query wants paths */
    struct move moves[];
};

/* Places that are near each other mostly differ in their low bits, which settles it in one pass. */
static inline bool crosses_itself(const struct trace *trace)
{
    uint64_t seen = 0;
    uint64_t seen_twice = 0;
    for (size_t i = 0; i < trace->count; i++) {
        const uint64_t bit = UINT64_C(1) << trace->places[i] % 64;
        seen_twice |= seen & bit;
        seen |= bit;
    }
    if (!seen_twice)
        return false;
    bool crosses = false;
    for (size_t i = 2; i < trace->count; i++)
        for (size_t earlier = 0; earlier + 2 <= i; earlier++)
            crosses |= trace->places[earlier] == trace->places[i];
    return crosses;
}

static bool passes_through(const struct trace *trace, uint32_t place)
{
    bool passes = false;
    for (size_t i = 0; i < trace->count; i++)
        passes |= trace->places[i] == place;
    return passes;
}

static inline bool is_within_tile(const struct walk *walk, const struct list *list, size_t step)
{
    return list->is_spelled_out && !walk->grid->pieces.items[walk->steps.pieces[step]].ends_tile;
}

/* Follows a path back from its last step, and returns whether it counts. */
static inline bool trace_path(const struct walk *walk, const struct list *list, size_t step,
                              struct trace *trace)
{
    const struct query *query = &walk->grid->search->query;
    if (is_within_tile(walk, list, step))
        return false;
    size_t count = 0;
    for (; list > walk->lists; step = walk->steps.origins[step] / DIRECTIONS, list--) {
        count += !is_within_tile(walk, list, step);
        trace->places[count - 1] = walk->steps.places[step];
        trace->pieces[count - 1] = list->is_spelled_out ? walk->steps.pieces[step] : 0;
    }
    trace->count = count;
    return (query->through == NO_CELL ||
            passes_through(trace, grid_place(walk->grid, query->through))) &&
           (query->rules->reuse != REUSE_NEVER || !crosses_itself(trace));
}

static const struct piece *piece_of(const struct grid *grid, const struct trace *trace, size_t i)
{
    if (trace->pieces[i])
        return &grid->pieces.items[trace->pieces[i]];
    const struct tile_pieces *tile = grid_tile(grid, trace->places[i]);
    return &grid->pieces.items[tile->first[tile->symbol]];
}

static uint64_t score_of(const struct search *search, size_t length, struct tile_score tiles)
{
    return scoring_word(search->query.rules, length, tiles.sum, tiles.multiplier);
}

static struct find *earlier_find(const struct walk *walk, uint32_t node)
{
    if (!walk->grid->search->scoring.path_matters || !walk->find_at[node])
        return NULL;
    return (struct find *)((uint64_t *)walk->finds->data + walk->find_at[node] - 1);
}

static inline struct find *new_find(struct walk *walk, uint32_t node, size_t most_tiles)
{
    const struct search *search = walk->grid->search;
    const size_t capacity = query_wants(&search->query, WANT_PATHS) ? most_tiles : 0;
    const size_t size = sizeof(struct find) + capacity * sizeof(struct move);
    struct find *find = (struct find *)buffer_reserve(walk->finds, size);
    *find = (struct find){NO_TILES, node, .move_capacity = (uint16_t)capacity};
    if (search->scoring.path_matters)
        walk->find_at[node] = (uint32_t)(walk->finds->size / sizeof(uint64_t) + 1);
    walk->finds->size += size;
    __builtin_prefetch(&search->dictionary->word_at[node], 0, 2);
    return find;
}

/* Keeps a path for its word, unless the word has one as good. No path that is offered for the word
 * later has more than `most_tiles`. */
ALWAYS_INLINE void offer_path(struct walk *walk, uint32_t node, const struct trace *trace,
                              size_t most_tiles)
{
    const struct grid *grid = walk->grid;
    const struct search *search = grid->search;
    struct tile_score tiles = NO_TILES;
    for (size_t i = 0; !search->scoring.by_length_alone && i < trace->count; i++)
        tiles = tile_score_join(tiles, piece_of(grid, trace, i)->score);

    struct find *find = earlier_find(walk, node);
    if (find) {
        const size_t length = dictionary_word(search->dictionary, node)->length;
        if (!score_beats(score_of(search, length, tiles), tiles.gems,
                         score_of(search, length, find->tiles), find->tiles.gems))
            return;
    } else {
        find = new_find(walk, node, most_tiles);
    }
    find->tiles = tiles;
    find->move_count = find->move_capacity ? (uint16_t)trace->count : 0;
    for (size_t i = 0; i < find->move_count; i++)
        find->moves[trace->count - 1 - i] =
            (struct move){grid_cell(grid, trace->places[i]),
                          trace->pieces[i] ? piece_of(grid, trace, i)->letter : 0};
}

bool finds_take_path(struct walk *walk, uint32_t node, const struct trace *trace)
{
    if (walk->grid->search->query.rules->reuse == REUSE_NEVER && crosses_itself(trace))
        return false;
    offer_path(walk, node, trace, trace->count);
    return true;
}

static void take_any_path(struct walk *walk, uint32_t node, const struct list *list)
{
    struct trace trace;
    for (size_t step = list->steps.first; step < list->steps.end; step++) {
        if (trace_path(walk, list, step, &trace)) {
            offer_path(walk, node, &trace, (size_t)(list - walk->lists));
            walk->spent[node] |= NODE_IS_WORD;
            return;
        }
    }
}

/* Only a path that beats the best so far is traced. */
static void take_best_path(struct walk *walk, uint32_t node, const struct list *list)
{
    const struct search *search = walk->grid->search;
    const size_t length = dictionary_word(search->dictionary, node)->length;
    const struct find *best = earlier_find(walk, node);
    uint64_t best_score = best ? score_of(search, length, best->tiles) : 0;
    struct trace trace;
    for (size_t step = list->steps.first; step < list->steps.end; step++) {
        const struct tile_score tiles = walk->steps.scores[step];
        const uint64_t score = score_of(search, length, tiles);
        if ((!best || score_beats(score, tiles.gems, best_score, best->tiles.gems)) &&
            trace_path(walk, list, step, &trace)) {
            offer_path(walk, node, &trace, (size_t)(list - walk->lists));
            best = earlier_find(walk, node);
            best_score = score;
        }
    }
}

static inline void count_once(struct tile_count *tile, uint32_t node)
{
    tile->words += tile->last_node != node;
    tile->last_node = node;
}

/* The list has all the word's paths, so no other word comes between two of them. */
static bool count_tiles(struct walk *walk, uint32_t node, const struct list *list)
{
    const struct search *search = walk->grid->search;
    struct trace trace;
    if (!search_admits(search, dictionary_word(search->dictionary, node)))
        return true;
    for (size_t step = list->steps.first; step < list->steps.end; step++) {
        if (step % PATHS_BETWEEN_CHECKS == 0 && !walk_check(walk))
            return false;
        if (!trace_path(walk, list, step, &trace))
            continue;
        for (size_t i = 0; i < trace.count; i++)
            count_once(&walk->counts.anywhere[trace.places[i]], node);
        if (walk->counts.at_start)
            count_once(&walk->counts.at_start[trace.places[trace.count - 1]], node);
    }
    return true;
}

bool finds_take_word(struct walk *walk, uint32_t node, const struct list *list)
{
    if (walk->compares_scores)
        take_best_path(walk, node, list);
    else
        take_any_path(walk, node, list);
    return !walk->counts.anywhere || count_tiles(walk, node, list);
}

static const struct find *next_find(const struct find *find)
{
    return (const struct find *)(find->moves + find->move_capacity);
}

static bool add_find(struct search *search, const struct find *find)
{
    const struct word *word = dictionary_word(search->dictionary, find->node);
    if (!search_admits(search, word))
        return true;
    struct path path = {.moves = find->move_count ? find->moves : NULL,
                        .count = find->move_count,
                        .gems = find->tiles.gems,
                        .score = score_of(search, word->length, find->tiles)};
    return (!path.moves || path_keep(&path, search->workspace)) && search_add(search, word, path);
}

bool finds_add_to_solution(const struct buffer *finds, struct search *search)
{
    if (finds->size == 0)
        return true;
    const struct find *first = (const struct find *)finds->data;
    const struct find *end = (const struct find *)(finds->data + finds->size);
    for (const struct find *find = first; find < end; find = next_find(find))
        __builtin_prefetch(dictionary_word(search->dictionary, find->node), 0, 2);
    for (const struct find *find = first; find < end; find = next_find(find))
        if (!add_find(search, find))
            return false;
    return workspace_has_time(search->workspace);
}
