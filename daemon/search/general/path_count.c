/* With reuse, the ways to finish a word do not depend on how it began. So one table, filled from
 * the word's end, gives their number and a bound on their score. The bound leads to the first few
 * paths. */
#include "daemon/search/general/path_count.h"

enum { LETTERS_MAX = 1024 /* it recurses for each */, STEPS_BETWEEN_CLOCKS = 1024 };

/* Where a path stands: before a tile, with some letters spelt and some swaps left. */
struct position {
    size_t depth, swaps;
    uint32_t cell;
};

struct endings {
    uint64_t count;
    struct tile_score most;
};

struct counter {
    const struct prefix_cells *prefix;
    struct ranked_paths *ranked;
    struct endings *table; /* by position; only those in the prefix cells' entries are set */
    struct move *moves;
    size_t steps;
};

size_t path_count_size(const struct prefix_cells *prefix)
{
    if (prefix->rules->reuse == REUSE_NEVER || prefix->depth > LETTERS_MAX)
        return SIZE_MAX;
    return prefix->depth * prefix->layers * prefix->board->cell_count;
}

/* NULL if no path comes to this position. */
static struct endings *endings_at(const struct counter *counter, struct position at)
{
    const struct prefix_cells *prefix = counter->prefix;
    if (!cellset_has(prefix->open, at.cell) ||
        !cellset_has(prefix_cells_entries(prefix, at.depth, prefix->layers - 1 - at.swaps),
                     at.cell))
        return NULL;
    return &counter->table[(at.depth * prefix->layers + at.swaps) * prefix->board->cell_count +
                           at.cell];
}

/* Tries one option of the tile: a face, or after them, any letter. If it fits, moves `at` past it
 * and gives the tile's score and its move. */
static bool take_option(const struct prefix_cells *prefix, size_t option, struct position *at,
                        struct tile_score *score, struct move *move)
{
    const struct tile *tile = board_tile_at(prefix->board, at->cell);
    const bool is_face = option < tile->face_count;
    const size_t end = at->depth + (is_face ? tile->faces[option].length : 1);
    if (end > prefix->depth)
        return false;
    if (is_face ? !prefix_cells_face_ends(prefix, &tile->faces[option], end)
                : !(tile->traits & TRAIT_WILD) &&
                      (at->swaps-- == 0 || prefix_cells_tile_shows(prefix, tile, end)))
        return false;
    *move = (struct move){at->cell, is_face ? 0 : prefix->levels[end].last.letter};
    tile_score_add(score, tile,
                   scoring_tile(tile, prefix->levels[end].value - prefix->levels[at->depth].value));
    at->depth = end;
    return true;
}

static bool has_time(struct counter *counter)
{
    return ++counter->steps % STEPS_BETWEEN_CLOCKS ||
           workspace_has_time(counter->prefix->workspace);
}

static void add_endings(struct endings *sum, uint64_t count, struct tile_score most)
{
    sum->count = score_add(sum->count, count);
    if (count)
        tile_score_raise(&sum->most, most);
}

static struct endings count_endings(const struct counter *counter, struct position from)
{
    const struct prefix_cells *prefix = counter->prefix;
    uint32_t next[NEIGHBOURS_MAX];
    const size_t next_count = board_neighbours(prefix->board, prefix->rules, from.cell, next);
    struct endings sum = {0};
    for (size_t option = 0; option <= board_tile_at(prefix->board, from.cell)->face_count;
         option++) {
        struct position at = from;
        struct tile_score tile = NO_TILES;
        struct move move;
        if (!take_option(prefix, option, &at, &tile, &move))
            continue;
        add_endings(&sum, at.depth == prefix->depth, tile);
        for (size_t i = 0; at.depth < prefix->depth && i < next_count; i++) {
            const struct endings *rest =
                endings_at(counter, (struct position){at.depth, at.swaps, next[i]});
            if (rest)
                add_endings(&sum, rest->count, tile_score_join(tile, rest->most));
        }
    }
    return sum;
}

static bool fill_table(struct counter *counter)
{
    const struct prefix_cells *prefix = counter->prefix;
    for (size_t depth = prefix->depth; depth-- > 0;) {
        for (size_t swaps = 0; swaps < prefix->layers; swaps++) {
            for (uint32_t cell = 0; cell < prefix->board->cell_count; cell++) {
                struct endings *endings =
                    endings_at(counter, (struct position){depth, swaps, cell});
                if (endings)
                    *endings = count_endings(counter, (struct position){depth, swaps, cell});
                if (!has_time(counter))
                    return false;
            }
        }
    }
    return true;
}

static struct path path_of(const struct counter *counter, size_t count, struct tile_score tiles)
{
    const struct prefix_cells *prefix = counter->prefix;
    return (struct path){counter->moves, (uint32_t)count, tiles.gems,
                         scoring_word(prefix->rules, prefix->depth, tiles.sum, tiles.multiplier)};
}

/* Offers the paths that go on from a position, after `count` moves that came to `so_far`. */
static bool list_from(struct counter *counter, struct position from, size_t count,
                      struct tile_score so_far)
{
    const struct prefix_cells *prefix = counter->prefix;
    const struct endings *endings = endings_at(counter, from);
    if (!endings || endings->count == 0)
        return true;
    counter->moves[count].cell = from.cell;
    const struct path best = path_of(counter, count + 1, tile_score_join(so_far, endings->most));
    if (!ranked_paths_could_take(counter->ranked, &best))
        return true;

    uint32_t next[NEIGHBOURS_MAX];
    const size_t next_count = board_neighbours(prefix->board, prefix->rules, from.cell, next);
    bool ok = has_time(counter);
    for (size_t option = 0; ok && option <= board_tile_at(prefix->board, from.cell)->face_count;
         option++) {
        struct position at = from;
        struct tile_score tiles = so_far;
        if (!take_option(prefix, option, &at, &tiles, &counter->moves[count]))
            continue;
        const struct path whole = path_of(counter, count + 1, tiles);
        ok = at.depth < prefix->depth || ranked_paths_offer(counter->ranked, &whole);
        for (size_t i = 0; ok && at.depth < prefix->depth && i < next_count; i++)
            ok = list_from(counter, (struct position){at.depth, at.swaps, next[i]}, count + 1,
                           tiles);
    }
    return ok;
}

bool path_count_run(const struct prefix_cells *prefix, struct ranked_paths *ranked)
{
    struct workspace *workspace = prefix->workspace;
    struct counter counter = {
        .prefix = prefix,
        .ranked = ranked,
        .table = workspace_allocate(workspace, path_count_size(prefix), sizeof *counter.table),
        .moves = workspace_allocate(workspace, prefix->depth, sizeof *counter.moves),
    };
    if (!counter.table || !counter.moves || !fill_table(&counter))
        return false;
    uint64_t total = 0;
    for (struct position at = {.swaps = prefix->layers - 1}; at.cell < prefix->board->cell_count;
         at.cell++)
        total = score_add(total, endings_at(&counter, at) ? endings_at(&counter, at)->count : 0);
    /* A list that cannot fit is refused before any of it is made. */
    if (size_min(total, ranked->top) >
        workspace->allowance.memory / (prefix->depth * sizeof(struct move) + sizeof(struct path)))
        return workspace_halt(workspace, HALT_MEMORY);
    for (struct position at = {.swaps = prefix->layers - 1}; at.cell < prefix->board->cell_count;
         at.cell++)
        if (!list_from(&counter, at, 0, NO_TILES))
            return false;
    ranked->total = total;
    return true;
}
