#include "daemon/deal/level.h"

#include "daemon/deal/stem.h"
#include "daemon/search/solution.h"

enum { USUAL_CELLS = 16, ALIKE_LEAST = 3, ENDING_LETTERS = 2 };

static const struct {
    size_t min_words, max_words; /* on USUAL_CELLS */
    size_t min_longest;
} levels[] = {
    [LEVEL_EASY] = {18, 30, 7},
    [LEVEL_MEDIUM] = {31, 50, 8},
    [LEVEL_HARD] = {51, 80, 9},
};

void level_constrain(struct constraints *constraints, enum level level, const struct tray *tray)
{
    size_t cells = 0;
    for (size_t cell = 0; cell < tray->board.cell_count; cell++)
        cells += tray->fixed[cell] != TILE_BLOCKED;
    constraints->min_words = (levels[level].min_words * cells + USUAL_CELLS - 1) / USUAL_CELLS;
    constraints->max_words =
        size_max(levels[level].max_words * cells / USUAL_CELLS, constraints->min_words);
    constraints->min_longest =
        size_min(levels[level].min_longest, size_min(cells, tray->rules->max_length));
    constraints->no_dead_tiles = true;
    constraints->is_puzzle = true;
}

/* Things are counted by a hash of their kind, since a collision only makes the search fussier. */
struct kinds {
    uint32_t counts[256];
    size_t allowed;
};

/* Returns 1 if the thing is one too many of its kind. */
static uint64_t count_kind(struct kinds *kinds, uint64_t kind)
{
    return ++kinds->counts[kind % COUNT_OF(kinds->counts)] > kinds->allowed;
}

uint64_t level_monotony(const struct board *board, const struct solution *solution)
{
    struct kinds tiles = {.allowed = size_max(board->cell_count / 4, ALIKE_LEAST)};
    struct kinds endings = {.allowed = size_max(solution->count / 4, ALIKE_LEAST)};
    uint64_t excess = 0;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        if (!tile_is_blocked(board_tile_at(board, cell)))
            excess += count_kind(&tiles, board_tile_at(board, cell)->faces[0].letters[0]);
    for (size_t i = 0; i < solution->count; i++) {
        const struct hit *hit = &solution->hits[i];
        const struct span word = word_spelling(hit->word);
        const struct span ending = span_after(word, stem_of(word, ENDING_LETTERS).size);
        excess += count_kind(&endings, XXH3_64bits(ending.data, ending.size));
    }
    return excess * (WHOLE_WAY / 20);
}
