/* Where on a board each prefix of a word can end, if tiles may be used again.
 *
 * That is a set of cells for each letter, found from the set before by a few shifts, however many
 * paths there are. With reuse it is the exact answer. Without, it rules out nearly every word that
 * is not there, and guides path_search.h to the paths of those that are. It knows every tile and
 * rule. */
#pragma once

#include "daemon/board/scoring.h"
#include "daemon/search/general/cellset.h"
#include "daemon/search/general/neighbour_table.h"

struct board_letter {
    uint32_t letter;
    uint64_t *cells; /* those with a face that is just this letter; or NULL */
    int64_t spare;   /* how many the board has, less how many the word has so far */
};

/* A letter, looked up once so that it can be pushed many times. */
struct prefix_letter {
    uint32_t letter;
    uint32_t value;
    struct board_letter *on_board;
};

/* What is known after some letters. */
struct level {
    struct prefix_letter last;
    uint64_t value; /* of all the letters so far */
    /* No path so far has more, by the swaps allowed. They are set only if the path matters. */
    struct tile_score bounds[RULES_SWAPS_MAX + 1];
    size_t shortfall; /* letters that need a wildcard or a swap */
    bool has_end;
};

struct prefix_cells {
    const struct board *board;
    const struct rules *rules;
    const struct scoring *scoring;
    struct workspace *workspace;
    size_t blocks; /* in each set */
    size_t layers; /* sets for each level: one for each number of swaps allowed */

    uint64_t *open, *wild; /* cells that are not blocked; wild */
    uint64_t *special;     /* those that are more than just one letter, or just wild */
    uint64_t *first_column, *last_column, *not_first_column, *not_last_column;
    uint64_t *band;                           /* scratch for prefix_cells_spread */
    const struct neighbour_table *neighbours; /* or NULL */
    struct board_letter *letters;
    size_t letter_count, letter_capacity;
    struct board_letter absent;
    struct pattern { /* a face that is long or an affix */
        const struct face *face;
        uint64_t *cells;
    } * patterns;
    size_t pattern_count, pattern_capacity;
    size_t wild_count, capacity, longest_face;
    uint64_t all_multipliers; /* no path has more than these two */
    uint32_t all_gems;

    size_t depth, depth_max;
    uint32_t *word; /* the letters so far */
    struct level *levels;
    uint64_t *sets;
};

/* Makes the prefix cells, in the board's workspace, for words of up to `depth_max` letters. */
bool prefix_cells_init(struct prefix_cells *prefix, const struct board *board,
                       const struct scoring *scoring, size_t depth_max);

/* On a board of one block, makes `neighbours`, unless it is there. That pays after a few words. */
bool prefix_cells_make_table(struct prefix_cells *prefix);

/* An empty set, or NULL. */
uint64_t *prefix_cells_new_set(const struct prefix_cells *prefix);

struct prefix_letter prefix_cells_letter(struct prefix_cells *prefix, uint32_t letter);

/* Adds a letter to the word. Returns false, and adds nothing, if no path can spell that far. */
bool prefix_cells_push(struct prefix_cells *prefix, const struct prefix_letter *letter);
void prefix_cells_pop(struct prefix_cells *prefix);

/* Fills the sets afresh, for only the paths that begin on one of `cells`. It changes nothing else.
 */
void prefix_cells_begin_on(const struct prefix_cells *prefix, const uint64_t *cells);

/* Sets `to` to the neighbours of `from`, and perhaps bits past the last cell. */
void prefix_cells_spread(const struct prefix_cells *prefix, uint64_t *to, const uint64_t *from);

/* The same for one cell. */
void prefix_cells_neighbours(const struct prefix_cells *prefix, uint64_t *to, uint32_t cell);

/* Whether a face spells the letters that end at `depth`, and may stand there as far as being first
 * goes. */
static inline bool prefix_cells_face_fits(const struct prefix_cells *prefix,
                                          const struct face *face, size_t depth)
{
    return face->length <= depth && face_spells(face, prefix->word, depth, depth - face->length);
}

/* The same, and as far as being last goes, once the whole word has been pushed. */
static inline bool prefix_cells_face_ends(const struct prefix_cells *prefix,
                                          const struct face *face, size_t depth)
{
    return face->length <= depth &&
           face_spells(face, prefix->word, prefix->depth, depth - face->length);
}

/* Whether a tile spells the letter at `depth` with no swap. */
static inline bool prefix_cells_tile_shows(const struct prefix_cells *prefix,
                                           const struct tile *tile, size_t depth)
{
    for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++)
        if (face->length == 1 && prefix_cells_face_ends(prefix, face, depth))
            return true;
    return false;
}

/* The cells on which the first `depth` letters can end, with at most `swaps` swaps. */
static inline uint64_t *prefix_cells_ends(const struct prefix_cells *prefix, size_t depth,
                                          size_t swaps)
{
    return prefix->sets + (depth * prefix->layers + swaps) * 2 * prefix->blocks;
}

/* The cells that can come next after them. */
static inline uint64_t *prefix_cells_entries(const struct prefix_cells *prefix, size_t depth,
                                             size_t swaps)
{
    return prefix_cells_ends(prefix, depth, swaps) + prefix->blocks;
}
