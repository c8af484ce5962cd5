/* Letters that the same cells can hold are of one kind, and words that are the same series of kinds
 * have the same paths. So one walk goes over such series, with a list of the prefixes that spell
 * each and a list of the paths that do. Every pair of a word and a path is a placement.
 *
 * A tile that is on the board is a kind of its own, even where levels can hold it too. So a word's
 * paths with and without that tile's cell are in one list, and can be compared. */
#include "daemon/proof/placements.h"

#include "daemon/proof/stems.h"
#include "daemon/search/bits.h"

#include <stdlib.h>

enum { RECENT_BITS = 12, WORK_BETWEEN_CHECKS = 1 << 15 };

/* A tile, as the trie spells it. */
struct spelling {
    const struct spelling *next; /* of the same kind and first symbol */
    uint8_t letter;              /* of the problem, if a level can hold the tile */
    uint8_t length;
    uint8_t symbol_count;
    uint8_t symbols[FACE_SYMBOLS_MAX];
};

struct kind {
    uint32_t levels;        /* those that can hold its letters */
    uint16_t tile;          /* if it is a tile that is on the board; else TILE_UNSET */
    const uint64_t *digits; /* of that tile, by level */
    uint32_t first_symbols;
    const struct spelling *by_symbol[SYMBOL_COUNT];
};

struct prefix {
    uint32_t node;
    uint32_t length;
    uint8_t letters[FREE_CELLS_MAX]; /* those that are not on the board, in order */
};

struct partial_path {
    const struct partial_path *before;
    struct stem stem;
    uint32_t fixed; /* a bit for each fixed cell that it uses, by the cell's number modulo 32 */
    uint16_t used;  /* a set of levels */
    uint16_t cell;  /* the last */
};

/* The prefixes and the paths of one series of kinds. */
struct series {
    struct prefix *prefixes;
    struct partial_path *paths;
    size_t prefix_count, prefix_capacity, path_count, path_capacity;
    size_t tile_count;
    size_t letter_count; /* that each prefix has in `letters` */
};

struct surroundings {
    uint32_t levels;
    uint32_t fixed_count;
    uint32_t fixed[NEIGHBOURS_MAX];
};

struct walk {
    const struct problem *problem;
    const struct levels *levels;
    const struct solution *settled;
    struct placements *placements;
    struct store *store;
    const struct dictionary *dictionary;
    struct surroundings *around; /* each cell */
    struct kind *kinds;
    size_t kind_count;
    size_t work;
    struct stem *stems; /* of the series whose words are being placed */
    size_t stem_count, stem_capacity;
    struct stem_table stem_table;
    uint64_t word_number;
    struct series series[WORD_LETTERS_MAX + 2];           /* by their number of tiles */
    uint64_t digits[PROBLEM_LETTERS_MAX][FREE_CELLS_MAX]; /* of a letter at a level, in place */
    struct recent {
        uint64_t key, word_number;
    } recent[1 << RECENT_BITS];
};

static bool spend(struct walk *walk, size_t work)
{
    walk->work += work;
    if (walk->work < WORK_BETWEEN_CHECKS)
        return true;
    walk->work = 0;
    return workspace_has_time(walk->store->workspace);
}

static int by_word(const void *a, const void *b)
{
    const uintptr_t left = (uintptr_t)((const struct hit *)a)->word;
    const uintptr_t right = (uintptr_t)((const struct hit *)b)->word;
    return (left > right) - (left < right);
}

static bool counts(const struct walk *walk, const struct prefix *prefix)
{
    if (!(walk->dictionary->nodes[prefix->node].mask & NODE_IS_WORD) ||
        problem_worth(walk->problem, prefix->length) == 0)
        return false;
    const struct solution *settled = walk->settled;
    if (settled->count == 0 && !lexicon_hides_some(walk->problem->lexicon))
        return true;
    const struct hit hit = {.word = dictionary_word(walk->dictionary, prefix->node)};
    return !lexicon_hides(walk->problem->lexicon, hit.word) &&
           !(settled->count && bsearch(&hit, settled->hits, settled->count, sizeof hit, by_word));
}

static bool has_letter_twice(const uint8_t *letters, size_t count)
{
    uint64_t seen = 0;
    for (size_t i = 0; i < count; i++)
        seen |= UINT64_C(1) << letters[i] % 64;
    return count_bits((uint32_t)seen) + count_bits((uint32_t)(seen >> 32)) < count;
}

/* Two paths of a word can put the same letters on the same cells. Counting both would only loosen
 * the bound, so a small table that may forget is enough to tell. */
ALWAYS_INLINE bool place_word(struct walk *walk, const struct series *series,
                              const struct prefix *word, bool may_repeat)
{
    const size_t letter_count = series->letter_count;
    const uint64_t *digits[FREE_CELLS_MAX];
    for (size_t i = 0; i < letter_count; i++)
        digits[i] = walk->digits[word->letters[i]];
    const uint64_t word_number = ++walk->word_number;
    const uint64_t length = word->length;
    const struct stem *end = walk->stems + walk->stem_count;
    for (const struct stem *stem = walk->stems; stem < end; stem++) {
        uint64_t key = stem->key;
        uint64_t levels = stem->levels;
        for (size_t i = 0; i < letter_count; i++, levels >>= DIGIT_BITS)
            key |= digits[i][levels % DIGIT_COUNT];
        struct arena *bucket = &walk->placements->buckets[key >> (64 - BUCKET_BITS)];
        if (UNLIKELY(bucket->next == bucket->end) && !arena_grow(bucket, walk->store))
            return false;
        bool is_new = true;
        if (may_repeat) {
            const uint64_t hash = (key ^ key >> 29) * UINT64_C(0x9e3779b97f4a7c15);
            struct recent *recent = &walk->recent[hash >> (64 - RECENT_BITS)];
            is_new = (recent->key ^ key) | (recent->word_number ^ word_number);
            *recent = (struct recent){key, word_number};
        }
        uint64_t *placement = (uint64_t *)bucket->next;
        *placement = key << BUCKET_BITS | length;
        bucket->next = (char *)(placement + is_new);
    }
    return spend(walk, walk->stem_count);
}

/* Returns room for `count` items, which need not be the old room nor hold what that did. */
static void *make_room(struct walk *walk, void *items, size_t *capacity, size_t count, size_t size)
{
    if (items && count <= *capacity)
        return items;
    *capacity = size_max(count, *capacity * 2) + 1;
    return store_take(walk->store, *capacity * size);
}

static bool choose_stems(struct walk *walk, const struct series *series)
{
    walk->stems =
        make_room(walk, walk->stems, &walk->stem_capacity, series->path_count, sizeof *walk->stems);
    if (!walk->stems)
        return false;
    walk->stem_count = series->path_count;
    for (size_t i = 0; i < series->path_count; i++)
        walk->stems[i] = series->paths[i].stem;
    const bool may_overlap = series->tile_count > series->letter_count && series->path_count > 1;
    return !may_overlap ||
           stems_thin_out(walk->stems, &walk->stem_count, &walk->stem_table, walk->store);
}

static bool place_words(struct walk *walk, const struct series *series)
{
    walk->stem_count = 0;
    for (size_t i = 0; i < series->prefix_count; i++) {
        const struct prefix *word = &series->prefixes[i];
        if (!counts(walk, word))
            continue;
        if (walk->stem_count == 0 && !choose_stems(walk, series))
            return false;
        const bool may_repeat = has_letter_twice(word->letters, series->letter_count);
        if (!(may_repeat ? place_word(walk, series, word, true)
                         : place_word(walk, series, word, false)))
            return false;
    }
    return true;
}

/* Follows a spelling from a node. Returns false if no word goes on so. */
static bool follow(const struct node *nodes, uint32_t *node, const struct spelling *spelling)
{
    for (size_t i = 0; i < spelling->symbol_count; i++) {
        if (!(nodes[*node].mask >> spelling->symbols[i] & 1))
            return false;
        *node = node_child(nodes[*node], spelling->symbols[i]);
    }
    return true;
}

static bool extend_prefixes(struct walk *walk, const struct series *from, const struct kind *kind,
                            struct series *to)
{
    const struct node *nodes = walk->dictionary->nodes;
    to->prefix_count = 0;
    for (const struct prefix *old = from->prefixes; old < from->prefixes + from->prefix_count;
         old++) {
        for (uint32_t left = nodes[old->node].mask & kind->first_symbols; left; left &= left - 1) {
            for (const struct spelling *spelling = kind->by_symbol[lowest_bit(left)]; spelling;
                 spelling = spelling->next) {
                if (UNLIKELY(to->prefix_count == to->prefix_capacity))
                    to->prefixes =
                        workspace_extend(walk->store->workspace, to->prefixes, to->prefix_count,
                                         &to->prefix_capacity, sizeof *to->prefixes);
                if (!to->prefixes)
                    return false;
                struct prefix *added = &to->prefixes[to->prefix_count];
                *added = *old;
                added->length += spelling->length;
                if (kind->tile == TILE_UNSET)
                    added->letters[from->letter_count] = spelling->letter;
                to->prefix_count += follow(nodes, &added->node, spelling) &&
                                    added->length <= walk->problem->rules->max_length;
            }
        }
    }
    return spend(walk, from->prefix_count);
}

/* For a fixed cell. */
static bool path_has(const struct partial_path *path, uint32_t cell)
{
    if (!(path->fixed >> cell % 32 & 1))
        return false;
    while (path && path->cell != cell)
        path = path->before;
    return path;
}

/* `place` is how many letters the path's prefixes have in `letters`. */
ALWAYS_INLINE struct partial_path step_to_level(const struct walk *walk,
                                                const struct partial_path *old,
                                                const struct kind *kind, size_t place, size_t level)
{
    struct partial_path path = *old;
    path.before = old;
    path.used |= (uint16_t)(1 << level);
    path.cell = (uint16_t)walk->levels->at[level].cell;
    if (kind->tile == TILE_UNSET)
        path.stem.levels |= (uint64_t)level << place * DIGIT_BITS;
    else
        path.stem.key |= kind->digits[level];
    return path;
}

static struct partial_path step_to_fixed(const struct partial_path *old, uint32_t cell)
{
    return (struct partial_path){old, old->stem, old->fixed | UINT32_C(1) << cell % 32, old->used,
                                 (uint16_t)cell};
}

static void start_paths(const struct walk *walk, const struct kind *kind, struct series *to)
{
    static const struct partial_path empty = {.cell = UINT16_MAX};
    const struct board *board = walk->problem->board;
    for (uint32_t left = kind->levels; left; left &= left - 1)
        to->paths[to->path_count++] = step_to_level(walk, &empty, kind, 0, lowest_bit(left));
    for (uint32_t cell = 0; cell < board->cell_count; cell++)
        if (board->cells[cell] == kind->tile)
            to->paths[to->path_count++] = step_to_fixed(&empty, cell);
}

static bool extend_paths(struct walk *walk, const struct series *from, const struct kind *kind,
                         struct series *to)
{
    const struct board *board = walk->problem->board;
    const size_t most = from->tile_count ? from->path_count * NEIGHBOURS_MAX : board->cell_count;
    to->paths = make_room(walk, to->paths, &to->path_capacity, most, sizeof *to->paths);
    to->path_count = 0;
    if (!to->paths)
        return false;
    if (from->tile_count == 0)
        start_paths(walk, kind, to);
    struct partial_path *added = to->paths + to->path_count;
    for (size_t i = 0; i < from->path_count; i++) {
        const struct partial_path *old = &from->paths[i];
        const struct surroundings *around = &walk->around[old->cell];
        for (uint32_t left = around->levels & kind->levels & ~old->used; left; left &= left - 1)
            *added++ = step_to_level(walk, old, kind, from->letter_count, lowest_bit(left));
        for (size_t k = 0; kind->tile != TILE_UNSET && k < around->fixed_count; k++)
            if (board->cells[around->fixed[k]] == kind->tile && !path_has(old, around->fixed[k]))
                *added++ = step_to_fixed(old, around->fixed[k]);
    }
    to->path_count = (size_t)(added - to->paths);
    return spend(walk, from->path_count);
}

static bool walk_on(struct walk *walk, const struct series *from)
{
    struct series *to = &walk->series[from->tile_count + 1];
    for (const struct kind *kind = walk->kinds; kind < walk->kinds + walk->kind_count; kind++) {
        if (kind->tile == TILE_UNSET && from->letter_count == walk->levels->count)
            continue;
        to->tile_count = from->tile_count + 1;
        to->letter_count = from->letter_count + (kind->tile == TILE_UNSET);
        if (!extend_prefixes(walk, from, kind, to) ||
            (to->prefix_count && !extend_paths(walk, from, kind, to)))
            return false;
        if (to->prefix_count && to->path_count && !(place_words(walk, to) && walk_on(walk, to)))
            return false;
    }
    return true;
}

static bool is_on_board(const struct board *board, uint16_t tile)
{
    for (size_t cell = 0; cell < board->cell_count; cell++)
        if (board->cells[cell] == tile)
            return true;
    return false;
}

/* Adds a letter's tile that these levels can hold, or with no levels a tile that is on the board.
 * If it is both, it must be added with its levels first. */
static bool add_tile(struct walk *walk, uint16_t tile, uint32_t levels, size_t letter)
{
    const uint16_t own_tile = is_on_board(walk->problem->board, tile) ? tile : TILE_UNSET;
    struct kind *kind = walk->kinds;
    while (kind < walk->kinds + walk->kind_count &&
           (kind->tile != own_tile || (own_tile == TILE_UNSET && kind->levels != levels)))
        kind++;
    const bool is_new = kind == walk->kinds + walk->kind_count;
    if (!is_new && own_tile != TILE_UNSET)
        return true;
    struct spelling *spelling = workspace_allocate(walk->store->workspace, 1, sizeof *spelling);
    if (!spelling)
        return false;
    const struct face *face = &board_tile(walk->problem->board, tile)->faces[0];
    spelling->symbol_count = (uint8_t)face_symbols(face, walk->dictionary, spelling->symbols);
    if (spelling->symbol_count == 0)
        return true;
    if (is_new)
        walk->kinds[walk->kind_count++] =
            (struct kind){.levels = levels, .tile = own_tile, .digits = walk->digits[letter]};
    spelling->letter = (uint8_t)letter;
    spelling->length = face->length;
    spelling->next = kind->by_symbol[spelling->symbols[0]];
    kind->by_symbol[spelling->symbols[0]] = spelling;
    kind->first_symbols |= UINT32_C(1) << spelling->symbols[0];
    return true;
}

static bool walk_dictionary(struct walk *walk)
{
    const struct problem *problem = walk->problem;
    walk->kind_count = 0;
    for (size_t letter = 0; letter < problem->letter_count; letter++) {
        uint32_t levels = 0;
        for (size_t level = 0; level < walk->levels->count; level++)
            levels |= (uint32_t)(walk->digits[letter][level] != 0) << level;
        if (levels && !add_tile(walk, problem->letters[letter].tile, levels, letter))
            return false;
    }
    for (size_t cell = 0; cell < problem->board->cell_count; cell++)
        if (!tile_is_blocked(board_tile_at(problem->board, cell)) &&
            !add_tile(walk, problem->board->cells[cell], 0, 0))
            return false;
    return walk_on(walk, &(struct series){.prefixes = &(struct prefix){0}, .prefix_count = 1});
}

static void survey(struct walk *walk)
{
    const struct board *board = walk->problem->board;
    const struct levels *levels = walk->levels;
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        struct surroundings *around = &walk->around[cell];
        uint32_t neighbours[NEIGHBOURS_MAX];
        for (size_t i = board_neighbours(board, walk->problem->rules, cell, neighbours); i--;) {
            for (size_t level = 0; level < levels->count; level++)
                around->levels |= (uint32_t)(levels->at[level].cell == neighbours[i]) << level;
            if (!tile_is_blocked(board_tile_at(board, neighbours[i])))
                around->fixed[around->fixed_count++] = neighbours[i];
        }
    }
    for (size_t level = 0; level < levels->count; level++) {
        const struct letter_set *set = levels->at[level].set;
        assert(set->count <= LEVEL_LETTERS_MAX);
        for (uint64_t i = 0; i < set->count; i++)
            walk->digits[set->letters[i]][level] = (i + 1) << (64 - (level + 1) * DIGIT_BITS);
    }
}

bool placements_list(struct placements *placements, const struct problem *problem,
                     const struct levels *levels, struct solution *settled, struct store *store)
{
    const size_t cell_count = problem->board->cell_count;
    struct walk *walk = workspace_allocate_zeroed(store->workspace, 1, sizeof *walk);
    if (!walk)
        return false;
    walk->problem = problem;
    walk->levels = levels;
    walk->settled = settled;
    walk->placements = placements;
    walk->store = store;
    walk->around = workspace_allocate_zeroed(store->workspace, cell_count, sizeof *walk->around);
    walk->kinds = workspace_allocate(store->workspace, problem->letter_count + cell_count,
                                     sizeof *walk->kinds);
    if (!walk->around || !walk->kinds)
        return false;
    survey(walk);
    if (settled->count)
        qsort(settled->hits, settled->count, sizeof *settled->hits, by_word);
    for (size_t layer = 0; (walk->dictionary = lexicon_layer(problem->lexicon, layer)); layer++)
        if (!walk_dictionary(walk))
            return false;
    return true;
}
