/* What a search is asked, and what it finds. A solution lives in a workspace's memory. */
#pragma once

#include "daemon/board/scoring.h"
#include "daemon/dictionary/lexicon.h"

struct move {
    uint32_t cell;
    uint32_t letter; /* what a wildcard or a swapped tile stands for; else 0 */
};

struct path {
    const struct move *moves; /* unless it is packed */
    uint32_t count;
    uint32_t gems;
    uint64_t score;
};

/* Under WANT_PACKING, a path whose cells are small numbers, and in which no tile stands for another
 * letter, may keep its cells in place of the address of its moves. The first is in the lowest bits.
 * Below it a bit is set, which no such address has. */
enum { PACKED_BITS = 5, PACKED_CELLS = 1 << PACKED_BITS, PACKED_MOVES = 63 / PACKED_BITS };

static inline void path_pack(struct path *path, uint64_t cells)
{
    memcpy(&path->moves, &(uint64_t){cells << 1 | 1}, sizeof cells);
}

static inline bool path_is_packed(const struct path *path)
{
    return (uintptr_t)path->moves & 1;
}

static inline uint64_t path_packed_cells(const struct path *path)
{
    return (uintptr_t)path->moves >> 1;
}

static inline bool path_has_cell(const struct path *path, uint32_t cell)
{
    for (size_t i = 0; i < path->count; i++)
        if (path->moves[i].cell == cell)
            return true;
    return false;
}

/* Makes a path last as long as the workspace's memory. */
static inline bool path_keep(struct path *path, struct workspace *workspace)
{
    struct move *moves = workspace_allocate(workspace, path->count, sizeof *moves);
    if (moves)
        path->moves = memcpy(moves, path->moves, path->count * sizeof *moves);
    return moves;
}

struct hit {
    const struct word *word;
    struct path path; /* the best one; without WANT_PATHS, only its score */
};

enum want {
    WANT_TOTALS = 0,
    WANT_WORDS = 1,
    WANT_PATHS = 2 | WANT_WORDS,
    WANT_TILES = 4 | WANT_WORDS,    /* how many words have some path through each cell */
    WANT_STARTS = 8 | WANT_TILES,   /* and how many have some path that begins there */
    WANT_PACKING = 16 | WANT_PATHS, /* a method may pack paths, which makes them quick to print */
};

struct query {
    const struct lexicon *lexicon;
    const struct board *board;
    const struct rules *rules;
    unsigned wants;
    uint32_t through; /* only paths through this cell count; or NO_CELL */
};

struct solution {
    const struct dictionary *dictionary; /* which has its words, but for those of a ban or extra */
    uint64_t score;
    size_t count;
    const struct word *longest; /* or NULL */
    struct hit *hits;           /* with WANT_WORDS, in no set order */
    size_t hit_capacity;
    uint32_t *tile_words;  /* with WANT_TILES, for each cell */
    uint32_t *tile_starts; /* with WANT_STARTS, likewise */
};

/* One search of one dictionary, as every method sees it. */
struct search {
    struct query query;
    const struct dictionary *dictionary;
    struct workspace *workspace;
    struct scoring scoring;
    unsigned traits; /* of the board */
    size_t top;      /* how many of the best words are wanted, or SIZE_MAX for all */
    struct solution *solution;
};

/* How a method ends. One that declines has added nothing, and leaves the board to the next. */
enum outcome { OUTCOME_SOLVED, OUTCOME_DECLINED, OUTCOME_HALTED };

/* A way of searching. It names what it can serve, and is given nothing else, so a new kind of tile
 * or a new rule is never ignored. It may still decline, as for a board of the wrong size. */
struct method {
    enum outcome (*search)(struct search *search);
    unsigned traits; /* of tiles */
    uint32_t rules;  /* those that need not have their default, as RULE_BIT gives them */
    unsigned wants;
    bool takes_through;
};

static inline bool query_wants(const struct query *query, enum want want)
{
    return (query->wants & want) == want;
}

/* Whether a word counts, by its length and what the lexicon hides. */
static inline bool search_admits(const struct search *search, const struct word *word)
{
    const struct query *query = &search->query;
    return word->length >= query->rules->min_length && word->length <= query->rules->max_length &&
           !(lexicon_hides_some(query->lexicon) && lexicon_hides(query->lexicon, word));
}

static inline void solution_offer_longest(struct solution *solution, const struct word *word)
{
    const struct word *longest = solution->longest;
    if (!longest || word->length > longest->length ||
        (word->length == longest->length && word_compare(word, longest) < 0))
        solution->longest = word;
}

/* Adds a word to the totals alone. */
static inline void solution_count_word(struct solution *solution, const struct word *word,
                                       uint64_t score)
{
    solution->count++;
    solution->score = score_add(solution->score, score);
    solution_offer_longest(solution, word);
}

/* Adds an admitted word that is not yet in the solution. It keeps the path's moves. */
static inline bool search_add(struct search *search, const struct word *word, struct path path)
{
    struct solution *solution = search->solution;
    if (search->query.wants) {
        if (UNLIKELY(solution->count == solution->hit_capacity))
            solution->hits = workspace_extend(search->workspace, solution->hits, solution->count,
                                              &solution->hit_capacity, sizeof *solution->hits);
        if (!solution->hits)
            return false;
        /* Copied whole, the path would go by way of the stack, and stall there. */
        solution->hits[solution->count] =
            (struct hit){word, {path.moves, path.count, path.gems, path.score}};
    }
    solution_count_word(solution, word, path.score);
    return true;
}

enum { FACE_SYMBOLS_MAX = 2 * FACE_LETTERS_MAX };

/* Spells a face in trie symbols, and returns their number: 0 if the dictionary lacks a letter. */
static inline size_t face_symbols(const struct face *face, const struct dictionary *dictionary,
                                  uint8_t symbols[FACE_SYMBOLS_MAX])
{
    size_t count = 0;
    for (size_t i = 0; i < face->length; i++) {
        const struct letter *letter = dictionary_letter(dictionary, face->letters[i]);
        if (!letter)
            return 0;
        symbols[count++] = letter->symbols[0];
        if (letter->symbols[1] != SYMBOL_NONE)
            symbols[count++] = letter->symbols[1];
    }
    return count;
}
