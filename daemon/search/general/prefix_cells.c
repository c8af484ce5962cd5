/* Each step takes `blocks` as an argument, so that the compiler makes a second copy of it, free of
 * loops, for the boards whose sets are a single word. */
#include "daemon/search/general/prefix_cells.h"

ALWAYS_INLINE void spread(const struct prefix_cells *prefix, uint64_t *to, const uint64_t *from,
                          size_t blocks)
{
    if (blocks == 1 && prefix->neighbours) {
        *to = neighbour_table_spread(prefix->neighbours, *from);
        return;
    }
    const struct rules *rules = prefix->rules;
    const int64_t columns = prefix->board->columns;
    const int64_t last_row = prefix->board->cell_count - columns;
    uint64_t *band = prefix->band; /* the cells whose moves up and down count */

    memset(to, 0, blocks * sizeof *to);
    cellset_add_moved(to, from, prefix->not_last_column, 1, blocks);
    cellset_add_moved(to, from, prefix->not_first_column, -1, blocks);
    if (rules->wrap && columns > 2) {
        cellset_add_moved(to, from, prefix->first_column, columns - 1, blocks);
        cellset_add_moved(to, from, prefix->last_column, 1 - columns, blocks);
    }
    for (size_t i = 0; i < blocks; i++) {
        band[i] = from[i] | (rules->adjacency == ADJACENCY_KING ? to[i] : 0);
        to[i] |= rules->reuse == REUSE_REPEAT ? from[i] : 0;
    }
    cellset_add_moved(to, band, band, columns, blocks);
    cellset_add_moved(to, band, band, -columns, blocks);
    if (rules->wrap && prefix->board->rows > 2) {
        cellset_add_moved(to, band, band, last_row, blocks);
        cellset_add_moved(to, band, band, -last_row, blocks);
    }
}

void prefix_cells_spread(const struct prefix_cells *prefix, uint64_t *to, const uint64_t *from)
{
    if (prefix->blocks == 1)
        spread(prefix, to, from, 1);
    else
        spread(prefix, to, from, prefix->blocks);
}

void prefix_cells_neighbours(const struct prefix_cells *prefix, uint64_t *to, uint32_t cell)
{
    uint32_t cells[NEIGHBOURS_MAX];
    if (prefix->blocks == 1) {
        spread(prefix, to, &(uint64_t){UINT64_C(1) << cell}, 1);
        return;
    }
    memset(to, 0, prefix->blocks * sizeof *to);
    for (size_t i = board_neighbours(prefix->board, prefix->rules, cell, cells); i-- > 0;)
        cellset_add(to, cells[i]);
}

/* Adds the cells whose long face or affix ends at `depth`. */
static void add_patterns(const struct prefix_cells *prefix, uint64_t *ends, size_t depth,
                         size_t swaps, bool only_last)
{
    for (size_t i = 0; i < prefix->pattern_count; i++) {
        const struct pattern *pattern = &prefix->patterns[i];
        if (pattern->face->only_last == only_last &&
            prefix_cells_face_fits(prefix, pattern->face, depth))
            cellset_add_common(ends,
                               prefix_cells_entries(prefix, depth - pattern->face->length, swaps),
                               pattern->cells, prefix->blocks);
    }
}

/* Whether the letters up to `depth` can stop part of the way through a long face. */
static bool is_inside_face(const struct prefix_cells *prefix, size_t depth)
{
    for (size_t i = 0; i < prefix->pattern_count; i++) {
        struct face start = *prefix->patterns[i].face;
        while (--start.length > 0)
            if (prefix_cells_face_fits(prefix, &start, depth) &&
                cellset_meets(
                    prefix_cells_entries(prefix, depth - start.length, prefix->layers - 1),
                    prefix->patterns[i].cells, prefix->blocks))
                return true;
    }
    return false;
}

/* Fills the sets of one layer. Returns whether the letters can end anywhere. */
ALWAYS_INLINE bool fill_layer(const struct prefix_cells *prefix, size_t depth, size_t swaps,
                              size_t blocks)
{
    const uint64_t *plain = prefix->levels[depth].last.on_board->cells;
    const uint64_t *entries = prefix_cells_entries(prefix, depth - 1, swaps);
    uint64_t *ends = prefix_cells_ends(prefix, depth, swaps);
    for (size_t i = 0; i < blocks; i++)
        ends[i] = entries[i] & (prefix->wild[i] | (plain ? plain[i] : 0));
    if (swaps)
        cellset_add_common(ends, prefix_cells_entries(prefix, depth - 1, swaps - 1), prefix->open,
                           blocks);
    if (prefix->pattern_count)
        add_patterns(prefix, ends, depth, swaps, false);
    if (cellset_meets(ends, ends, blocks))
        spread(prefix, prefix_cells_entries(prefix, depth, swaps), ends, blocks);
    else
        memset(prefix_cells_entries(prefix, depth, swaps), 0, blocks * sizeof *ends);
    if (prefix->pattern_count)
        add_patterns(prefix, ends, depth, swaps, true);
    return cellset_meets(ends, ends, blocks);
}

/* The layer with the most swaps goes first, since it alone tells whether any path spells so far. */
ALWAYS_INLINE bool fill_level(const struct prefix_cells *prefix, size_t depth, size_t blocks)
{
    prefix->levels[depth].has_end = fill_layer(prefix, depth, prefix->layers - 1, blocks);
    if (!prefix->levels[depth].has_end && !is_inside_face(prefix, depth))
        return false;
    for (size_t swaps = 0; swaps + 1 < prefix->layers; swaps++)
        fill_layer(prefix, depth, swaps, blocks);
    return true;
}

/* Allows for a tile that spells the level's last `length` letters, after `swaps` swaps before it.
 */
static inline void raise_bound(struct tile_score *bound, const struct level *level,
                               const struct tile *tile, size_t length, size_t swaps)
{
    const struct level *before = level - length;
    struct tile_score score = before->bounds[swaps];
    tile_score_add(&score, tile, scoring_tile(tile, level->value - before->value));
    tile_score_raise(bound, score);
}

static struct tile_score bound_of(const struct prefix_cells *prefix, size_t depth, size_t swaps)
{
    const struct level *level = &prefix->levels[depth];
    const uint64_t *ends = prefix_cells_ends(prefix, depth, swaps);
    const uint64_t *plain = level->last.on_board->cells;
    struct tile_score bound = {0};
    if (swaps)
        raise_bound(&bound, level, &built_in_tiles[0], 1, swaps - 1);
    for (size_t i = 0; i < prefix->blocks; i++) {
        if (plain && ends[i] & plain[i] & ~prefix->special[i])
            raise_bound(&bound, level, &built_in_tiles[0], 1, swaps);
        if (ends[i] & prefix->wild[i] & ~prefix->special[i])
            raise_bound(&bound, level, &built_in_tiles[TILE_WILD], 1, swaps);
        for (uint64_t cells = ends[i] & prefix->special[i]; cells; cells &= cells - 1) {
            const struct tile *tile =
                board_tile_at(prefix->board, i * 64 + (size_t)__builtin_ctzll(cells));
            if (tile->traits & TRAIT_WILD || swaps)
                raise_bound(&bound, level, tile, 1, tile->traits & TRAIT_WILD ? swaps : swaps - 1);
            for (size_t face = 0; face < tile->face_count; face++)
                if (prefix_cells_face_fits(prefix, &tile->faces[face], depth))
                    raise_bound(&bound, level, tile, tile->faces[face].length, swaps);
        }
    }
    return bound;
}

bool prefix_cells_push(struct prefix_cells *prefix, const struct prefix_letter *letter)
{
    size_t depth = prefix->depth + 1;
    if (depth > prefix->depth_max)
        return false;
    struct level *level = &prefix->levels[depth];
    prefix->word[depth - 1] = letter->letter;
    level->last = *letter;
    level->value = level[-1].value + letter->value;
    level->shortfall = level[-1].shortfall + (letter->on_board->spare <= 0);
    if (prefix->rules->reuse == REUSE_NEVER &&
        level->shortfall > prefix->wild_count + prefix->rules->swaps)
        return false;

    if (!(prefix->blocks == 1 ? fill_level(prefix, depth, 1)
                              : fill_level(prefix, depth, prefix->blocks)))
        return false;
    for (size_t swaps = 0; prefix->scoring->path_matters && swaps < prefix->layers; swaps++)
        level->bounds[swaps] = bound_of(prefix, depth, swaps);
    letter->on_board->spare--;
    prefix->depth = depth;
    return true;
}

void prefix_cells_pop(struct prefix_cells *prefix)
{
    assert(prefix->depth > 0);
    prefix->levels[prefix->depth--].last.on_board->spare++;
}

void prefix_cells_begin_on(const struct prefix_cells *prefix, const uint64_t *cells)
{
    for (size_t swaps = 0; swaps < prefix->layers; swaps++) {
        memcpy(prefix_cells_entries(prefix, 0, swaps), cells, prefix->blocks * sizeof *cells);
        for (size_t depth = 1; depth <= prefix->depth; depth++)
            fill_layer(prefix, depth, swaps, prefix->blocks);
    }
}
