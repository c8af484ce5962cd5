#include "daemon/search/general/score_fronts.h"

enum { WORK_BETWEEN_CLOCKS = 1 << 14 };

/* All that a path's beginning adds to its score, or takes from its choices. */
struct standing {
    struct tile_score tiles;
    uint64_t product; /* of their sum and their multiplier */
    uint8_t swaps;
    bool has_passed; /* over `through` */
};

/* Cells that do the same to a standing, if they spell the same letters. */
struct kind {
    const struct tile *tile; /* any one of them */
    bool is_through;
    uint64_t *cells;
};

/* The fronts stand one after another in `standings`. */
struct score_fronts {
    const struct prefix_cells *prefix;
    uint32_t through;
    struct kind *kinds;
    size_t kind_count, kind_capacity;
    uint64_t top_word_mark, top_letter_mark, top_own_value; /* among them */
    uint64_t top_pair; /* the most that the word marks of two tiles in a row come to */

    size_t depth;   /* of the last front */
    uint32_t *word; /* the letters that they are for */
    size_t *starts; /* of the front of each depth, and of the one after the last */
    struct standing *standings;
    uint64_t *sets; /* two for each standing: the cells where it ends, and those that can follow */
    size_t count, capacity, set_capacity;

    uint64_t *shown; /* scratch: the cells that spell the last letter with no swap */
    struct move *moves;
    size_t work;
};

ALWAYS_INLINE uint64_t *ends_of(const struct score_fronts *fronts, size_t place, size_t blocks)
{
    return fronts->sets + 2 * place * blocks;
}

ALWAYS_INLINE uint64_t *entries_of(const struct score_fronts *fronts, size_t place, size_t blocks)
{
    return ends_of(fronts, place, blocks) + blocks;
}

static inline bool is_equal(const struct standing *a, const struct standing *b)
{
    return a->tiles.sum == b->tiles.sum && a->tiles.multiplier == b->tiles.multiplier &&
           a->tiles.gems == b->tiles.gems && a->swaps == b->swaps && a->has_passed == b->has_passed;
}

/* Whatever follows adds to the product in proportion to the multiplier, and then multiplies both.
 * So a lower sum is no loss if the multiplier makes up for it. */
static inline bool dominates(const struct standing *a, const struct standing *b)
{
    return (a->product >= b->product) & (a->tiles.multiplier >= b->tiles.multiplier) &
           (a->tiles.gems >= b->tiles.gems) & (a->swaps <= b->swaps) &
           (a->has_passed >= b->has_passed);
}

/* The standing after a tile that spells letters worth `letters`. */
static inline struct standing advance(struct standing standing, const struct tile *tile,
                                      uint64_t letters, bool is_swapped, bool is_through)
{
    tile_score_add(&standing.tiles, tile, scoring_tile(tile, letters));
    standing.product = score_multiply(standing.tiles.sum, standing.tiles.multiplier);
    standing.swaps += is_swapped;
    standing.has_passed |= is_through;
    return standing;
}

static bool make_room(struct score_fronts *fronts)
{
    struct workspace *workspace = fronts->prefix->workspace;
    fronts->standings = workspace_extend(workspace, fronts->standings, fronts->count,
                                         &fronts->capacity, sizeof *fronts->standings);
    fronts->sets = workspace_extend(workspace, fronts->sets, fronts->count, &fronts->set_capacity,
                                    2 * fronts->prefix->blocks * sizeof *fronts->sets);
    return fronts->standings && fronts->sets;
}

/* Finds a standing in the front that is being made, or adds it. Returns the cells where it ends. */
ALWAYS_INLINE uint64_t *ends_for(struct score_fronts *fronts, struct standing standing,
                                 size_t blocks)
{
    for (size_t place = fronts->starts[fronts->depth]; place < fronts->count; place++)
        if (is_equal(&fronts->standings[place], &standing))
            return ends_of(fronts, place, blocks);
    if (UNLIKELY(fronts->count >= size_min(fronts->capacity, fronts->set_capacity)) &&
        !make_room(fronts))
        return NULL;
    fronts->standings[fronts->count] = standing;
    return memset(ends_of(fronts, fronts->count++, blocks), 0, 2 * blocks * sizeof *fronts->sets);
}

/* Adds the paths whose last tile is one of `cells`, and spells the last `length` letters. */
ALWAYS_INLINE bool add_tiles(struct score_fronts *fronts, const uint64_t *cells, size_t length,
                             bool is_swapped, size_t blocks)
{
    const struct prefix_cells *prefix = fronts->prefix;
    const size_t before = fronts->depth - length;
    const uint64_t letters = prefix->levels[fronts->depth].value - prefix->levels[before].value;
    for (const struct kind *kind = fronts->kinds; kind < fronts->kinds + fronts->kind_count;
         kind++) {
        if (!cellset_meets(kind->cells, cells, blocks))
            continue;
        for (size_t place = fronts->starts[before]; place < fronts->starts[before + 1]; place++) {
            uint64_t any = 0;
            for (size_t i = 0; i < blocks; i++)
                any |= entries_of(fronts, place, blocks)[i] & kind->cells[i] & cells[i];
            if (!any || (is_swapped && fronts->standings[place].swaps == prefix->rules->swaps))
                continue;
            uint64_t *ends = ends_for(fronts,
                                      advance(fronts->standings[place], kind->tile, letters,
                                              is_swapped, kind->is_through),
                                      blocks);
            if (!ends)
                return false;
            for (size_t i = 0; i < blocks; i++)
                ends[i] |= entries_of(fronts, place, blocks)[i] & kind->cells[i] & cells[i];
        }
    }
    return true;
}

/* Adds the paths that end with a long face or an affix. */
static bool add_patterns(struct score_fronts *fronts, bool only_last)
{
    const struct prefix_cells *prefix = fronts->prefix;
    for (size_t i = 0; i < prefix->pattern_count; i++) {
        const struct pattern *pattern = &prefix->patterns[i];
        if (pattern->face->only_last == only_last &&
            prefix_cells_face_fits(prefix, pattern->face, fronts->depth) &&
            !add_tiles(fronts, pattern->cells, pattern->face->length, false, prefix->blocks))
            return false;
    }
    return true;
}

/* Leaves each cell to the best standings that can go on to it. One that is left with no cell, and
 * is no better as the end of a word, is dropped. */
ALWAYS_INLINE void drop_dominated(struct score_fronts *fronts, size_t blocks)
{
    const size_t start = fronts->starts[fronts->depth];
    for (size_t place = fronts->count; place-- > start;) {
        uint64_t *restrict entries = entries_of(fronts, place, blocks);
        bool is_dominated = false;
        for (size_t other = start; other < fronts->count; other++) {
            if (other == place || !dominates(&fronts->standings[other], &fronts->standings[place]))
                continue;
            is_dominated = true;
            for (size_t i = 0; i < blocks; i++)
                entries[i] &= ~entries_of(fronts, other, blocks)[i];
        }
        if (is_dominated && !cellset_meets(entries, fronts->prefix->open, blocks)) {
            fronts->standings[place] = fronts->standings[--fronts->count];
            memmove(ends_of(fronts, place, blocks), ends_of(fronts, fronts->count, blocks),
                    2 * blocks * sizeof *entries);
        }
    }
}

/* Makes the front of the next letter. */
ALWAYS_INLINE bool add_front(struct score_fronts *fronts, size_t blocks)
{
    const struct prefix_cells *prefix = fronts->prefix;
    const size_t depth = ++fronts->depth;
    const uint64_t *plain = prefix->levels[depth].last.on_board->cells;
    fronts->word[depth - 1] = prefix->word[depth - 1];
    for (size_t i = 0; i < blocks; i++)
        fronts->shown[i] = prefix->wild[i] | (plain ? plain[i] : 0);
    if (!add_tiles(fronts, fronts->shown, 1, false, blocks) || !add_patterns(fronts, false))
        return false;
    for (size_t i = 0; i < blocks; i++)
        fronts->shown[i] = ~fronts->shown[i];
    if (prefix->rules->swaps && !add_tiles(fronts, fronts->shown, 1, true, blocks))
        return false;
    for (size_t place = fronts->starts[depth]; place < fronts->count; place++)
        prefix_cells_spread(prefix, entries_of(fronts, place, blocks),
                            ends_of(fronts, place, blocks));
    /* Nothing follows a suffix. */
    if (!add_patterns(fronts, true))
        return false;
    const size_t size = fronts->count - fronts->starts[depth];
    fronts->work += size * size * blocks;
    drop_dominated(fronts, blocks);
    fronts->starts[depth + 1] = fronts->count;
    return true;
}

/* Whether the word could score so much if each letter after the last front had the best of marks.
 */
static bool may_score(const struct score_fronts *fronts, uint64_t least_score)
{
    const struct prefix_cells *prefix = fronts->prefix;
    struct tile_score rest = NO_TILES;
    uint64_t pairs = 1; /* the most that the whole pairs of tiles among them can multiply by */
    for (size_t depth = prefix->depth;
         depth-- > 0 && depth + prefix->longest_face > fronts->depth;) {
        rest.sum += fronts->top_own_value +
                    fronts->top_letter_mark * (uint64_t)prefix->levels[depth + 1].last.value;
        if ((prefix->depth - depth) % 2)
            rest.multiplier = score_multiply(pairs, fronts->top_word_mark);
        else
            rest.multiplier = pairs = score_multiply(pairs, fronts->top_pair);
        if (depth > fronts->depth)
            continue;
        for (size_t place = fronts->starts[depth]; place < fronts->starts[depth + 1]; place++) {
            const struct tile_score most = tile_score_join(fronts->standings[place].tiles, rest);
            if (scoring_word(prefix->rules, prefix->depth, most.sum, most.multiplier) >=
                least_score)
                return true;
        }
    }
    return false;
}

/* Makes the fronts of the word, but stops short of its end if it cannot score enough. */
static bool follow_word(struct score_fronts *fronts, uint64_t least_score)
{
    const struct prefix_cells *prefix = fronts->prefix;
    size_t common = 0;
    while (common < size_min(fronts->depth, prefix->depth) &&
           fronts->word[common] == prefix->word[common])
        common++;
    fronts->depth = common;
    fronts->count = fronts->starts[common + 1];
    while (fronts->depth < prefix->depth && (!least_score || may_score(fronts, least_score))) {
        if (!(prefix->blocks == 1 ? add_front(fronts, 1) : add_front(fronts, prefix->blocks)))
            return false;
        if (fronts->work > WORK_BETWEEN_CLOCKS) {
            fronts->work = 0;
            if (!workspace_has_time(prefix->workspace))
                return false;
        }
    }
    return true;
}

/* A standing, and the letters that it has spelt. */
struct position {
    size_t place, depth;
};

/* Moves `at` back over the tile at `move->cell`, if some path came to it that way. */
static bool step_back(const struct score_fronts *fronts, struct position *at, struct move *move)
{
    const struct prefix_cells *prefix = fronts->prefix;
    const struct tile *tile = board_tile_at(prefix->board, move->cell);
    for (size_t option = 0; option <= tile->face_count; option++) {
        const bool is_face = option < tile->face_count;
        if (is_face && !prefix_cells_face_ends(prefix, &tile->faces[option], at->depth))
            continue;
        const size_t before = at->depth - (is_face ? tile->faces[option].length : 1);
        const uint64_t letters = prefix->levels[at->depth].value - prefix->levels[before].value;
        const bool is_swapped = !is_face && !(tile->traits & TRAIT_WILD);
        for (size_t place = fronts->starts[before]; place < fronts->starts[before + 1]; place++) {
            if (!cellset_has(entries_of(fronts, place, prefix->blocks), move->cell))
                continue;
            const struct standing after = advance(fronts->standings[place], tile, letters,
                                                  is_swapped, move->cell == fronts->through);
            if (is_equal(&after, &fronts->standings[at->place])) {
                move->letter = is_face ? 0 : prefix->word[before];
                *at = (struct position){place, before};
                return true;
            }
        }
    }
    return false;
}

/* Fills in the moves of a path that ends with this standing. */
static void trace(struct score_fronts *fronts, size_t place, struct path *path)
{
    const struct prefix_cells *prefix = fronts->prefix;
    struct position at = {place, prefix->depth};
    struct move *move = fronts->moves + prefix->depth;
    for (const uint64_t *next = prefix->open; at.depth > 0; next = fronts->shown) {
        const uint64_t *ends = ends_of(fronts, at.place, prefix->blocks);
        for (size_t i = 0; i < prefix->blocks; i++)
            fronts->shown[i] = next[i] & ends[i];
        (--move)->cell = 0;
        while (cellset_next(fronts->shown, prefix->blocks, &move->cell) &&
               !step_back(fronts, &at, move))
            move->cell++;
        assert(move >= fronts->moves && move->cell < prefix->board->cell_count);
        prefix_cells_neighbours(prefix, fronts->shown, move->cell);
    }
    path->moves = move;
    path->count = (uint32_t)(fronts->moves + prefix->depth - move);
}

bool score_fronts_best(struct score_fronts *fronts, uint64_t least_score, bool takes_any,
                       struct path *best)
{
    const struct prefix_cells *prefix = fronts->prefix;
    const struct standing *leader = NULL;
    assert(prefix->rules->reuse != REUSE_NEVER);
    *best = (struct path){0};
    if (!follow_word(fronts, least_score))
        return false;
    if (fronts->depth < prefix->depth)
        return true;
    for (size_t place = fronts->starts[prefix->depth]; place < fronts->count; place++) {
        const struct standing *standing = &fronts->standings[place];
        const struct tile_score tiles = standing->tiles;
        const uint64_t score =
            scoring_word(prefix->rules, prefix->depth, tiles.sum, tiles.multiplier);
        if (!standing->has_passed || score < least_score)
            continue;
        const bool is_tied = takes_any || (score == best->score && tiles.gems == best->gems);
        if (!leader || (is_tied ? standing->swaps < leader->swaps
                                : score_beats(score, tiles.gems, best->score, best->gems))) {
            leader = standing;
            *best = (struct path){.gems = tiles.gems, .score = score};
        }
    }
    if (leader)
        trace(fronts, (size_t)(leader - fronts->standings), best);
    return true;
}

bool score_fronts_follow(struct score_fronts *fronts)
{
    return follow_word(fronts, 0);
}

bool score_fronts_bound(const struct score_fronts *fronts, const struct path_end *end,
                        struct path *bound)
{
    const struct prefix_cells *prefix = fronts->prefix;
    bool is_found = false;
    *bound = (struct path){0};
    for (size_t place = fronts->starts[end->depth]; place < fronts->starts[end->depth + 1];
         place++) {
        const struct standing *standing = &fronts->standings[place];
        if (!cellset_has(entries_of(fronts, place, prefix->blocks), end->cell) ||
            standing->swaps > end->swaps || !(standing->has_passed || end->has_passed))
            continue;
        const struct tile_score tiles = tile_score_join(standing->tiles, end->tiles);
        const uint64_t score =
            scoring_word(prefix->rules, prefix->depth, tiles.sum, tiles.multiplier);
        if (score_beats(score, tiles.gems, bound->score, bound->gems))
            *bound = (struct path){.gems = tiles.gems, .score = score};
        is_found = true;
    }
    return is_found;
}

static bool scores_alike(const struct tile *a, const struct tile *b)
{
    return a->word_multiplier == b->word_multiplier && !((a->traits ^ b->traits) & TRAIT_GEM) &&
           scoring_tile(a, 0) == scoring_tile(b, 0) && scoring_tile(a, 1) == scoring_tile(b, 1);
}

static bool add_to_kind(struct score_fronts *fronts, uint32_t cell)
{
    const struct prefix_cells *prefix = fronts->prefix;
    const struct tile *tile = board_tile_at(prefix->board, cell);
    const bool is_through = cell == fronts->through;
    size_t i = 0;
    while (i < fronts->kind_count && !(fronts->kinds[i].is_through == is_through &&
                                       scores_alike(fronts->kinds[i].tile, tile)))
        i++;
    if (i == fronts->kind_count) {
        fronts->kinds = workspace_extend(prefix->workspace, fronts->kinds, fronts->kind_count,
                                         &fronts->kind_capacity, sizeof *fronts->kinds);
        uint64_t *cells = prefix_cells_new_set(prefix);
        if (!fronts->kinds || !cells)
            return false;
        fronts->kinds[fronts->kind_count++] = (struct kind){tile, is_through, cells};
    }
    cellset_add(fronts->kinds[i].cells, cell);
    return true;
}

static void note_marks(struct score_fronts *fronts, uint32_t cell)
{
    const struct board *board = fronts->prefix->board;
    const struct tile *tile = board_tile_at(board, cell);
    uint64_t beside = 1;
    uint32_t next[NEIGHBOURS_MAX];
    if (tile->word_multiplier > 1)
        for (size_t i = board_neighbours(board, fronts->prefix->rules, cell, next); i-- > 0;)
            beside = size_max(beside, board_tile_at(board, next[i])->word_multiplier);
    fronts->top_pair = size_max(fronts->top_pair, tile->word_multiplier * beside);
    fronts->top_word_mark = size_max(fronts->top_word_mark, tile->word_multiplier);
    fronts->top_letter_mark = size_max(fronts->top_letter_mark, tile->letter_multiplier);
    fronts->top_own_value = size_max(fronts->top_own_value, scoring_tile(tile, 0));
}

struct score_fronts *score_fronts_new(const struct prefix_cells *prefix, uint32_t through)
{
    struct workspace *workspace = prefix->workspace;
    struct score_fronts *fronts = workspace_allocate(workspace, 1, sizeof *fronts);
    if (!fronts)
        return NULL;
    *fronts = (struct score_fronts){
        .prefix = prefix,
        .through = through,
        .word = workspace_allocate(workspace, prefix->depth_max, sizeof *fronts->word),
        .starts = workspace_allocate_zeroed(workspace, prefix->depth_max + 2, sizeof(size_t)),
        .shown = prefix_cells_new_set(prefix),
        .moves = workspace_allocate(workspace, prefix->depth_max, sizeof *fronts->moves),
    };
    if (!fronts->word || !fronts->starts || !fronts->shown || !fronts->moves ||
        !ends_for(fronts, (struct standing){NO_TILES, .has_passed = through == NO_CELL},
                  prefix->blocks))
        return NULL;
    memcpy(entries_of(fronts, 0, prefix->blocks), prefix->open, prefix->blocks * sizeof(uint64_t));
    fronts->starts[1] = 1;
    for (uint32_t cell = 0; cellset_next(prefix->open, prefix->blocks, &cell); cell++) {
        note_marks(fronts, cell);
        if (!add_to_kind(fronts, cell) || (cell % 1024 == 1023 && !workspace_has_time(workspace)))
            return NULL;
    }
    return fronts;
}
