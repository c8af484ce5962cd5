#include "daemon/deal/level.h"

enum { USUAL_CELLS = 16 };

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
