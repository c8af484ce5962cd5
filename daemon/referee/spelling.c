/* Tile by tile, it keeps the best way to each number of letters and of swaps. A plain tile leaves
 * one such way, whatever the swaps allowed. */
#include "daemon/referee/spelling.h"

#include "common/base/utf8.h"
#include "daemon/referee/step.h"

/* A way to spell the word's first letters with the path's first tiles. */
struct way {
    struct tile_score tiles;
    uint32_t before; /* the way that it extends by one tile */
    uint32_t letter; /* as in a move */
    uint8_t length, swaps;
};

struct speller {
    struct workspace *workspace;
    uint32_t letters[WORD_LETTERS_MAX];
    size_t length, swaps;

    struct way *ways;
    size_t count, capacity;
    size_t first_new; /* the ways from here on end on the current tile */
    uint32_t *latest; /* by length and swaps, the last way that had them */
};

static bool offer(struct speller *speller, struct way way)
{
    uint32_t *latest = &speller->latest[way.length * (speller->swaps + 1) + way.swaps];
    if (*latest >= speller->first_new && *latest < speller->count) {
        if (way.tiles.sum > speller->ways[*latest].tiles.sum)
            speller->ways[*latest] = way;
        return true;
    }
    speller->ways = workspace_extend(speller->workspace, speller->ways, speller->count,
                                     &speller->capacity, sizeof *speller->ways);
    if (!speller->ways)
        return false;
    *latest = (uint32_t)speller->count;
    speller->ways[speller->count++] = way;
    return true;
}

static struct way way_after(const struct speller *speller, size_t before, const struct tile *tile,
                            size_t length, uint64_t value)
{
    struct way way = speller->ways[before];
    way.before = (uint32_t)before;
    way.letter = 0;
    way.length = (uint8_t)(way.length + length);
    tile_score_add(&way.tiles, tile, value);
    return way;
}

static bool extend(struct speller *speller, const struct scoring *scoring, size_t before,
                   const struct step *step)
{
    const struct tile *tile = step->tile;
    const struct way from = speller->ways[before];
    const bool is_wild = tile->traits & TRAIT_WILD;
    bool shows_letter = false;
    for (size_t i = 0; i < step->choice_count; i++) {
        const struct face *face = step->choices[i].face;
        if (!face_spells(face, speller->letters, speller->length, from.length))
            continue;
        shows_letter |= face->length == 1;
        if (!offer(speller, way_after(speller, before, tile, face->length, step->choices[i].value)))
            return false;
    }
    if (from.length == speller->length || shows_letter ||
        (!is_wild && from.swaps == speller->swaps))
        return true;
    const uint32_t letter = speller->letters[from.length];
    struct way way =
        way_after(speller, before, tile, 1, scoring_tile(tile, scoring_letter(scoring, letter)));
    way.letter = letter;
    way.swaps = (uint8_t)(way.swaps + !is_wild);
    return offer(speller, way);
}

/* Chooses among the ways that end on the last tile. */
static bool take_best(const struct speller *speller, const struct rules *rules,
                      const struct path *path, struct path *spelt)
{
    const struct way *best = NULL;
    for (size_t swaps = 0; swaps <= speller->swaps; swaps++) {
        const size_t number = speller->latest[speller->length * (speller->swaps + 1) + swaps];
        if (number < speller->first_new)
            continue;
        const struct way *way = &speller->ways[number];
        const uint64_t score =
            scoring_word(rules, way->length, way->tiles.sum, way->tiles.multiplier);
        if (!best || score > spelt->score) {
            best = way;
            spelt->score = score;
        }
    }
    if (!best)
        return true;
    struct move *moves = workspace_allocate(speller->workspace, path->count, sizeof *moves);
    if (!moves)
        return false;
    *spelt = (struct path){moves, path->count, best->tiles.gems, spelt->score};
    for (size_t at = path->count; at-- > 0; best = &speller->ways[best->before])
        moves[at] = (struct move){path->moves[at].cell, best->letter};
    return true;
}

bool spelling_find(const struct board *board, const struct scoring *scoring,
                   const struct path *path, struct span key, size_t swaps, struct path *spelt)
{
    struct speller speller = {.workspace = board->workspace, .swaps = swaps};
    *spelt = (struct path){0};
    assert(path->count > 0 && utf8_length(key) <= WORD_LETTERS_MAX);
    while (key.size)
        speller.letters[speller.length++] = utf8_next(&key);
    if (path->count > speller.length)
        return true;
    speller.latest = workspace_allocate_zeroed(board->workspace, (speller.length + 1) * (swaps + 1),
                                               sizeof *speller.latest);
    if (!speller.latest || !offer(&speller, (struct way){.tiles = NO_TILES}))
        return false;
    for (size_t at = 0; at < path->count; at++) {
        struct step step;
        step_init(&step, board, scoring, path, at);
        size_t before = speller.first_new;
        speller.first_new = speller.count;
        if (speller.count - before > FACE_LETTERS_MAX && !workspace_has_time(board->workspace))
            return false;
        for (; before < speller.first_new; before++)
            if (!extend(&speller, scoring, before, &step))
                return false;
    }
    return take_best(&speller, scoring->rules, path, spelt);
}
