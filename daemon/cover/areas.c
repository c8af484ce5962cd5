#include "daemon/cover/areas.h"

#include "common/base/utf8.h"
#include "daemon/search/bits.h"

enum { WORD_BUCKETS = 4096, TICKS_FOR_A_MOVE = 6, TICKS_FOR_A_PLACEMENT = 64 };

#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

struct listed_word {
    struct candidate candidate;
    const void *source; /* a word of the dictionary, or a given one */
    struct listed_word *next;
};

struct listing {
    const struct cover_order *order;
    const struct layout *layout;
    struct effort *effort;
    struct word_census census;
    const struct tile *tiles[COVER_OPEN_CELLS_MAX];
    struct listed_word **buckets;
    struct placement *placements; /* linked by `next`, the last one first */
    size_t count;

    /* The walk follows a layer's trie, or else one given word. */
    const struct dictionary *layer;
    const struct given_word *given;
    uint8_t path[COVER_OPEN_CELLS_MAX];
    uint32_t letters[WORD_LETTERS_MAX + FACE_LETTERS_MAX];
};

/* How far a path has come. */
struct progress {
    uint64_t cells;
    uint32_t place; /* a node of the trie, or a number of bytes of the given word's key */
    uint16_t count, length;
};

/* Fibonacci hashing, for a table of any size. */
static size_t bucket_of(uint64_t key, size_t size)
{
    return (size_t)(((key ^ key >> 29) * GOLDEN_RATIO >> 32) * size >> 32);
}

/* A given word that the dictionary lacks counts as a common one. */
static unsigned find_tier(const struct listing *listing, const struct word *word)
{
    const struct lexicon *lexicon = listing->order->lexicon;
    if (!word)
        word = dictionary_find(lexicon->base, listing->given->key);
    return word && lexicon_tier_count(lexicon) ? lexicon_tier(lexicon, word) : 1;
}

static struct candidate describe_word(const struct listing *listing, const struct word *word,
                                      struct progress progress)
{
    const struct cover_order *order = listing->order;
    const unsigned tier = find_tier(listing, word);
    struct candidate candidate = {
        .spelling = word ? word_spelling(word) : listing->given->spelling,
        .hash = NO_LETTERS,
        .costs = costs_of_word(&listing->census, listing->letters, progress.length, tier),
        .cells = progress.cells,
        .length = (uint8_t)progress.length,
        .needed =
            !word && order->needs_given ? (uint8_t)(listing->given - order->given) : NOT_NEEDED,
    };
    for (size_t i = 0; i < progress.length; i++)
        candidate.hash = letters_hash_join(
            candidate.hash, (struct letters_hash){listing->letters[i], GOLDEN_RATIO});
    if (word && word->length < order->board->rules->min_length)
        candidate.costs.alone = candidate.costs.spanning = COST_BARRED;
    if (!word || !order->has_spanning)
        candidate.costs.part = COST_BARRED;
    return candidate;
}

/* `word` is NULL for the given word in hand. */
static struct candidate *find_candidate(struct listing *listing, const struct word *word,
                                        struct progress progress)
{
    const void *source = word ? (const void *)word : listing->given;
    struct listed_word **bucket = &listing->buckets[bucket_of((uintptr_t)source, WORD_BUCKETS)];
    for (struct listed_word *listed = *bucket; listed; listed = listed->next)
        if (listed->source == source)
            return &listed->candidate;
    struct listed_word *listed = workspace_allocate(listing->effort->workspace, 1, sizeof *listed);
    if (!listed)
        return NULL;
    *listed = (struct listed_word){describe_word(listing, word, progress), source, *bucket};
    *bucket = listed;
    return &listed->candidate;
}

static bool add_placement(struct listing *listing, const struct word *word,
                          struct progress progress)
{
    struct candidate *candidate = find_candidate(listing, word, progress);
    struct placement *placement =
        workspace_allocate(listing->effort->workspace, 1, sizeof *placement + progress.count);
    if (!candidate || !placement || ++listing->count > PLACEMENTS_MAX)
        return false;
    candidate->has_rival_cells |= progress.cells != candidate->cells;
    *placement = (struct placement){candidate, listing->placements, progress.cells,
                                    .count = (uint8_t)progress.count};
    memcpy(placement->path, listing->path, progress.count);
    listing->placements = placement;
    return effort_spend(listing->effort, TICKS_FOR_A_PLACEMENT);
}

static bool admits(const struct cover_order *order, const struct word *word)
{
    return (order->has_spanning || word->length >= order->board->rules->min_length) &&
           word->length <= order->board->rules->max_length && !lexicon_hides(order->lexicon, word);
}

static bool add_if_word(struct listing *listing, struct progress progress)
{
    if (listing->given)
        return progress.place < listing->given->key.size || add_placement(listing, NULL, progress);
    if (!(listing->layer->nodes[progress.place].mask & NODE_IS_WORD))
        return true;
    const struct word *word = dictionary_word(listing->layer, progress.place);
    return !admits(listing->order, word) || add_placement(listing, word, progress);
}

static inline bool follow_letter(const struct listing *listing, uint32_t code_point,
                                 uint32_t *place)
{
    if (listing->given) {
        struct span rest = span_after(listing->given->key, *place);
        const bool is_next = rest.size && utf8_next(&rest) == code_point;
        *place = (uint32_t)(listing->given->key.size - rest.size);
        return is_next;
    }
    const struct letter *letter = dictionary_letter(listing->layer, code_point);
    return letter && dictionary_step(listing->layer, letter, place);
}

static inline bool follow_face(struct listing *listing, const struct face *face,
                               struct progress *progress)
{
    for (size_t i = 0; i < face->length; i++) {
        if (progress->length == WORD_LETTERS_MAX ||
            !follow_letter(listing, face->letters[i], &progress->place))
            return false;
        listing->letters[progress->length++] = face->letters[i];
    }
    return true;
}

/* Extends a path to each of some cells. */
static bool walk(struct listing *listing, struct progress before, uint64_t choices)
{
    if (!effort_spend(listing->effort, TICKS_FOR_A_MOVE * (size_t)layout_count(choices)))
        return false;
    for (; choices; choices &= choices - 1) {
        const size_t cell = lowest_bit(choices);
        const struct tile *tile = listing->tiles[cell];
        for (const struct face *face = tile->faces; face < tile->faces + tile->face_count; face++) {
            struct progress after = before;
            if (!follow_face(listing, face, &after))
                continue;
            after.cells |= layout_bit(cell);
            listing->path[after.count++] = (uint8_t)cell;
            if (!add_if_word(listing, after) ||
                !walk(listing, after, listing->layout->neighbours[cell] & ~after.cells))
                return false;
        }
    }
    return true;
}

static int32_t least(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

/* Once all the paths of its word are known, gives a placement its squares and its costs. */
static void finish_placement(const struct listing *listing, struct placement *placement)
{
    const struct layout *layout = listing->layout;
    int32_t crossing = 0;
    for (size_t i = 1; i < placement->count; i++) {
        const uint64_t square = layout->squares[placement->path[i - 1]][placement->path[i]];
        crossing = placement->squares & square ? COST_OF_SELF_CROSSING : crossing;
        placement->squares |= square;
    }
    struct word_costs *costs = &placement->costs;
    *costs = placement->word->costs;
    costs->alone += crossing + (placement->word->has_rival_cells ? COST_OF_RIVAL_CELLS : 0);
    costs->part += crossing;
    costs->spanning += crossing;
    if (!listing->order->has_spanning || !layout_is_spanned(layout, placement->cells))
        costs->spanning = COST_BARRED;
}

static void add_to_area(struct area *area, struct placement *placement)
{
    const struct word_costs *costs = &placement->costs;
    area->squares &= placement->squares;
    area->cost_alone = least(area->cost_alone, costs->alone);
    area->cost = least(least(area->cost, costs->alone), least(costs->spanning, costs->part));
    placement->next = area->placements;
    area->placements = placement;
}

static bool group_by_cells(const struct listing *listing, struct areas *areas)
{
    struct workspace *workspace = listing->effort->workspace;
    const size_t size = 2 * listing->count + 1;
    /* A hash table by cells, of one more than an area's place. */
    uint32_t *index = workspace_allocate_zeroed(workspace, size, sizeof *index);
    areas->items = workspace_allocate(workspace, listing->count, sizeof *areas->items);
    if (!index || !areas->items)
        return false;
    for (struct placement *placement = listing->placements, *next; placement; placement = next) {
        const uint8_t needed = placement->word->needed;
        size_t at = bucket_of(placement->cells, size);
        while (index[at] && (areas->items[index[at] - 1].cells != placement->cells ||
                             areas->items[index[at] - 1].needed != needed))
            at = (at + 1) % size;
        if (!index[at]) {
            areas->items[areas->count++] =
                (struct area){placement->cells, UINT64_MAX, .cost = COST_BARRED,
                              .cost_alone = COST_BARRED, .needed = needed};
            index[at] = (uint32_t)areas->count;
        }
        next = placement->next;
        finish_placement(listing, placement);
        add_to_area(&areas->items[index[at] - 1], placement);
    }
    return true;
}

bool areas_list(const struct cover_order *order, const struct layout *layout, struct effort *effort,
                struct areas *areas, bool *is_crowded)
{
    struct listing listing = {
        .order = order, .layout = layout, .effort = effort, .layer = order->lexicon->base};
    listing.buckets =
        workspace_allocate_zeroed(effort->workspace, WORD_BUCKETS, sizeof(struct listed_word *));
    bool ok = listing.buckets;
    costs_take_census(&listing.census, order->lexicon->base);
    for (size_t cell = 0; cell < layout->count; cell++)
        listing.tiles[cell] = board_tile_at(order->board, layout->board_cells[cell]);
    for (size_t i = 0; ok && lexicon_layer(order->lexicon, i); i++) {
        listing.layer = lexicon_layer(order->lexicon, i);
        ok = walk(&listing, (struct progress){0}, layout->all);
    }
    for (size_t i = 0; ok && i < order->given_count; i++) {
        listing.given = &order->given[i];
        ok = walk(&listing, (struct progress){0}, layout->all);
    }
    *areas = (struct areas){.needed_count = order->needs_given ? order->given_count : 0};
    *is_crowded = listing.count > PLACEMENTS_MAX;
    return ok && group_by_cells(&listing, areas);
}
