/* Letters that the same cells can hold are of one kind, and words that are the same series of kinds
 * have the same paths. So one walk goes over such series, with a list of the prefixes that spell
 * each and a list of the paths that do. Every pair of a word and a path is a placement. */
#include "daemon/proof/placements.h"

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
    uint32_t levels; /* those that can hold its letters; 0 for a tile that is on the board */
    uint16_t tile;   /* that one */
    uint32_t first_symbols;
    const struct spelling *by_symbol[SYMBOL_COUNT];
};

struct prefix {
    uint32_t node;
    uint32_t length;
    uint8_t letters[FREE_CELLS_MAX]; /* those that lie on levels, in order */
};

struct partial_path {
    const struct partial_path *before;
    uint64_t levels; /* of those letters, a digit each, the first lowest */
    uint32_t used;   /* the same as a set */
    uint32_t cell;   /* the last */
};

/* The prefixes and the paths of one series of kinds. */
struct series {
    struct prefix *prefixes;
    struct partial_path *paths;
    size_t prefix_count, prefix_capacity, path_count, path_capacity;
    size_t tile_count, level_count;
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
    const size_t level_count = series->level_count;
    const uint64_t *digits[FREE_CELLS_MAX];
    for (size_t i = 0; i < level_count; i++)
        digits[i] = walk->digits[word->letters[i]];
    const uint64_t word_number = ++walk->word_number;
    const uint64_t length = word->length;
    const struct partial_path *end = series->paths + series->path_count;
    for (const struct partial_path *path = series->paths; path < end; path++) {
        uint64_t key = 0;
        uint64_t levels = path->levels;
        for (size_t i = 0; i < level_count; i++, levels >>= DIGIT_BITS)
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
    return spend(walk, series->path_count);
}

static bool place_words(struct walk *walk, const struct series *series)
{
    for (size_t i = 0; series->level_count && i < series->prefix_count; i++) {
        const struct prefix *word = &series->prefixes[i];
        if (!counts(walk, word))
            continue;
        const bool may_repeat = series->tile_count > series->level_count ||
                                has_letter_twice(word->letters, series->level_count);
        if (!(may_repeat ? place_word(walk, series, word, true)
                         : place_word(walk, series, word, false)))
            return false;
    }
    return true;
}

/* Returns room for `count` items, which need not be the old room nor hold what that did. */
static void *make_room(struct walk *walk, void *items, size_t *capacity, size_t count, size_t size)
{
    if (items && count <= *capacity)
        return items;
    *capacity = size_max(count, *capacity * 2) + 1;
    return store_take(walk->store, *capacity * size);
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
                if (kind->levels)
                    added->letters[from->level_count] = spelling->letter;
                to->prefix_count += follow(nodes, &added->node, spelling) &&
                                    added->length <= walk->problem->rules->max_length;
            }
        }
    }
    return spend(walk, from->prefix_count);
}

static bool path_has(const struct partial_path *path, uint32_t cell)
{
    while (path && path->cell != cell)
        path = path->before;
    return path;
}

static void start_paths(const struct walk *walk, const struct kind *kind, struct series *to)
{
    const struct board *board = walk->problem->board;
    for (uint32_t left = kind->levels; left; left &= left - 1)
        to->paths[to->path_count++] = (struct partial_path){
            NULL, lowest_bit(left), left & -left, walk->levels->at[lowest_bit(left)].cell};
    for (uint32_t cell = 0; !kind->levels && cell < board->cell_count; cell++)
        if (board->cells[cell] == kind->tile)
            to->paths[to->path_count++] = (struct partial_path){.cell = cell};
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
        for (uint32_t left = around->levels & kind->levels & ~old->used; left; left &= left - 1) {
            const uint64_t level = lowest_bit(left);
            *added++ =
                (struct partial_path){old, old->levels | level << from->level_count * DIGIT_BITS,
                                      old->used | (left & -left), walk->levels->at[level].cell};
        }
        for (size_t k = 0; !kind->levels && k < around->fixed_count; k++)
            if (board->cells[around->fixed[k]] == kind->tile && !path_has(old, around->fixed[k]))
                *added++ = (struct partial_path){old, old->levels, old->used, around->fixed[k]};
    }
    to->path_count = (size_t)(added - to->paths);
    return spend(walk, from->path_count);
}

static bool walk_on(struct walk *walk, const struct series *from)
{
    struct series *to = &walk->series[from->tile_count + 1];
    for (const struct kind *kind = walk->kinds; kind < walk->kinds + walk->kind_count; kind++) {
        if (kind->levels && from->level_count == walk->levels->count)
            continue;
        to->tile_count = from->tile_count + 1;
        to->level_count = from->level_count + (kind->levels != 0);
        if (!extend_prefixes(walk, from, kind, to) ||
            (to->prefix_count && !extend_paths(walk, from, kind, to)))
            return false;
        if (to->prefix_count && to->path_count && !(place_words(walk, to) && walk_on(walk, to)))
            return false;
    }
    return true;
}

/* Adds a tile that these levels can hold, or with no levels one that is on the board. */
static bool add_tile(struct walk *walk, uint16_t tile, uint32_t levels, size_t letter)
{
    struct kind *kind = walk->kinds;
    while (kind < walk->kinds + walk->kind_count &&
           (kind->levels != levels || (!levels && kind->tile != tile)))
        kind++;
    const bool is_new = kind == walk->kinds + walk->kind_count;
    if (!is_new && !levels)
        return true;
    struct spelling *spelling = workspace_allocate(walk->store->workspace, 1, sizeof *spelling);
    if (!spelling)
        return false;
    const struct face *face = &board_tile(walk->problem->board, tile)->faces[0];
    spelling->symbol_count = (uint8_t)face_symbols(face, walk->dictionary, spelling->symbols);
    if (spelling->symbol_count == 0)
        return true;
    if (is_new)
        walk->kinds[walk->kind_count++] = (struct kind){.levels = levels, .tile = tile};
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
