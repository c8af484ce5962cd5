/* Each step takes `blocks` as an argument, so that the compiler makes a second copy of it, free of
 * loops, for the boards whose sets are a single word. */
#include "daemon/search/lattice.h"

ALWAYS_INLINE void spread(const struct lattice *lattice, uint64_t *to, const uint64_t *from,
                          size_t blocks)
{
    const struct rules *rules = lattice->rules;
    const int64_t columns = lattice->board->columns;
    const int64_t last_row = lattice->board->cell_count - columns;
    uint64_t *band = lattice->band; /* the cells whose moves up and down count */

    memset(to, 0, blocks * sizeof *to);
    cellset_add_moved(to, from, lattice->not_last_column, 1, blocks);
    cellset_add_moved(to, from, lattice->not_first_column, -1, blocks);
    if (rules->wrap && columns > 2) {
        cellset_add_moved(to, from, lattice->first_column, columns - 1, blocks);
        cellset_add_moved(to, from, lattice->last_column, 1 - columns, blocks);
    }
    for (size_t i = 0; i < blocks; i++) {
        band[i] = from[i] | (rules->adjacency == ADJACENCY_KING ? to[i] : 0);
        to[i] |= rules->reuse == REUSE_REPEAT ? from[i] : 0;
    }
    cellset_add_moved(to, band, band, columns, blocks);
    cellset_add_moved(to, band, band, -columns, blocks);
    if (rules->wrap && lattice->board->rows > 2) {
        cellset_add_moved(to, band, band, last_row, blocks);
        cellset_add_moved(to, band, band, -last_row, blocks);
    }
}

void lattice_spread(const struct lattice *lattice, uint64_t *to, const uint64_t *from)
{
    spread(lattice, to, from, lattice->blocks);
}

/* Adds the cells whose long face or affix ends at `depth`. */
static void add_patterns(const struct lattice *lattice, uint64_t *ends, size_t depth, size_t swaps,
                         bool only_last)
{
    for (size_t i = 0; i < lattice->pattern_count; i++) {
        const struct pattern *pattern = &lattice->patterns[i];
        if (pattern->face->only_last == only_last &&
            lattice_face_fits(lattice, pattern->face, depth))
            cellset_add_common(ends, lattice_entries(lattice, depth - pattern->face->length, swaps),
                               pattern->cells, lattice->blocks);
    }
}

/* Whether the letters up to `depth` can stop part of the way through a long face. */
static bool is_inside_face(const struct lattice *lattice, size_t depth)
{
    for (size_t i = 0; i < lattice->pattern_count; i++) {
        struct face start = *lattice->patterns[i].face;
        while (--start.length > 0)
            if (lattice_face_fits(lattice, &start, depth) &&
                cellset_meets(lattice_entries(lattice, depth - start.length, lattice->layers - 1),
                              lattice->patterns[i].cells, lattice->blocks))
                return true;
    }
    return false;
}

/* Fills the sets of one layer. Returns whether the letters can end anywhere. */
ALWAYS_INLINE bool fill_layer(const struct lattice *lattice, size_t depth, size_t swaps,
                              size_t blocks)
{
    const uint64_t *plain = lattice->levels[depth].last.on_board->cells;
    const uint64_t *entries = lattice_entries(lattice, depth - 1, swaps);
    uint64_t *ends = lattice_ends(lattice, depth, swaps);
    for (size_t i = 0; i < blocks; i++)
        ends[i] = entries[i] & (lattice->wild[i] | (plain ? plain[i] : 0));
    if (swaps)
        cellset_add_common(ends, lattice_entries(lattice, depth - 1, swaps - 1), lattice->open,
                           blocks);
    if (lattice->pattern_count)
        add_patterns(lattice, ends, depth, swaps, false);
    if (cellset_meets(ends, ends, blocks))
        spread(lattice, lattice_entries(lattice, depth, swaps), ends, blocks);
    else
        memset(lattice_entries(lattice, depth, swaps), 0, blocks * sizeof *ends);
    if (lattice->pattern_count)
        add_patterns(lattice, ends, depth, swaps, true);
    return cellset_meets(ends, ends, blocks);
}

/* Allows for a tile that spells the level's last `length` letters, after `swaps` swaps before it.
 */
static inline void raise_bound(struct bound *bound, const struct level *level,
                               const struct tile *tile, size_t length, size_t swaps)
{
    const struct level *before = level - length;
    uint64_t sum = before->bounds[swaps].sum + scoring_tile(tile, level->value - before->value);
    uint64_t multiplier = score_multiply(before->bounds[swaps].multiplier, tile->word_multiplier);
    bound->sum = sum > bound->sum ? sum : bound->sum;
    bound->multiplier = multiplier > bound->multiplier ? multiplier : bound->multiplier;
}

static struct bound bound_of(const struct lattice *lattice, size_t depth, size_t swaps)
{
    const struct level *level = &lattice->levels[depth];
    const uint64_t *ends = lattice_ends(lattice, depth, swaps);
    const uint64_t *plain = level->last.on_board->cells;
    struct bound bound = {0};
    if (swaps)
        raise_bound(&bound, level, &built_in_tiles[0], 1, swaps - 1);
    for (size_t i = 0; i < lattice->blocks; i++) {
        if (plain && ends[i] & plain[i] & ~lattice->special[i])
            raise_bound(&bound, level, &built_in_tiles[0], 1, swaps);
        for (uint64_t cells = ends[i] & lattice->special[i]; cells; cells &= cells - 1) {
            const struct tile *tile =
                board_tile_at(lattice->board, i * 64 + (size_t)__builtin_ctzll(cells));
            if (tile->traits & TRAIT_WILD || swaps)
                raise_bound(&bound, level, tile, 1, tile->traits & TRAIT_WILD ? swaps : swaps - 1);
            for (size_t face = 0; face < tile->face_count; face++)
                if (lattice_face_fits(lattice, &tile->faces[face], depth))
                    raise_bound(&bound, level, tile, tile->faces[face].length, swaps);
        }
    }
    return bound;
}

bool lattice_push(struct lattice *lattice, const struct lattice_letter *letter)
{
    size_t depth = lattice->depth + 1;
    if (depth > lattice->depth_max)
        return false;
    struct level *level = &lattice->levels[depth];
    level->last = *letter;
    level->value = level[-1].value + letter->value;
    level->shortfall = level[-1].shortfall + (letter->on_board->spare <= 0);
    if (lattice->rules->reuse == REUSE_NEVER &&
        level->shortfall > lattice->wild_count + lattice->rules->swaps)
        return false;

    for (size_t swaps = 0; swaps < lattice->layers; swaps++)
        level->has_end = lattice->blocks == 1 ? fill_layer(lattice, depth, swaps, 1)
                                              : fill_layer(lattice, depth, swaps, lattice->blocks);
    if (!level->has_end && !is_inside_face(lattice, depth))
        return false;
    for (size_t swaps = 0; lattice->scoring->path_matters && swaps < lattice->layers; swaps++)
        level->bounds[swaps] = bound_of(lattice, depth, swaps);
    letter->on_board->spare--;
    lattice->depth = depth;
    return true;
}

void lattice_pop(struct lattice *lattice)
{
    lattice->levels[lattice->depth--].last.on_board->spare++;
}
