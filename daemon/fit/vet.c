#include "daemon/fit/vet.h"

void vet_start(struct puzzle *puzzle)
{
    if (!puzzle->censor)
        return;
    puzzle_show(puzzle);
    for (size_t i = 0; i < puzzle->word_count; i++)
        censor_place_word(puzzle->censor, i, (struct placement){0});
}

void vet_show_cell(struct puzzle *puzzle, uint32_t cell, bool is_used)
{
    const uint16_t tile = is_used ? puzzle->cells[cell] : TILE_UNSET;
    if (puzzle->censor)
        puzzle->tray->board.cells[cell] = tile == TILE_UNSET ? TILE_BLOCKED : tile;
}

void vet_note_word(struct puzzle *puzzle, const struct puzzle_word *word)
{
    if (puzzle->censor)
        censor_place_word(puzzle->censor, (size_t)(word - puzzle->words),
                          (struct placement){word->path, word->laid ? word->laid->length : 0});
}

bool vet_cell(struct puzzle *puzzle, uint32_t cell)
{
    if (!puzzle->censor)
        return true;
    const uint64_t steps = puzzle->censor->steps;
    const bool is_clean = !censor_find_through(puzzle->censor, cell);
    puzzle->ticks += TICKS_IN_A_CENSOR_STEP * (puzzle->censor->steps - steps);
    if (!is_clean)
        puzzle->hindrance = HINDRANCE_CLEAN;
    return is_clean;
}

bool vet_exchange(struct puzzle *puzzle, uint32_t cell, uint32_t other)
{
    if (!puzzle->censor)
        return true;
    puzzle->censor->excuses_anywhere = true;
    const bool is_clean = vet_cell(puzzle, cell) && (other == cell || vet_cell(puzzle, other));
    puzzle->censor->excuses_anywhere = false;
    return is_clean;
}

/* The tile that a cell of the path would have. */
static uint16_t tile_at(const struct walk *walk, size_t place)
{
    const struct puzzle *puzzle = walk->puzzle;
    const uint32_t piece = walk->split->pieces[place];
    const uint16_t tile = puzzle->cells[walk->path[place]];
    return walk->is_swapped[place] || puzzle_shows(puzzle, tile, piece)
               ? tile
               : puzzle->pieces[piece].tile;
}

/* The tiles are shown in the order of the walk's moves, so the first to offend is to blame. */
bool vet_path(struct walk *walk, const struct puzzle_word *word)
{
    struct puzzle *puzzle = walk->puzzle;
    if (!puzzle->censor)
        return true;
    const size_t number = (size_t)(word - puzzle->words);
    uint16_t *shown = puzzle->tray->board.cells;
    uint16_t before[WORD_LETTERS_MAX];
    size_t moves = 0;
    bool is_clean = true;
    censor_place_word(puzzle->censor, number, (struct placement){walk->path, walk->split->length});
    for (; is_clean && moves < walk->split->length; moves++) {
        const size_t place = walk_place_of_move(walk, moves);
        const uint32_t cell = walk->path[place];
        before[moves] = shown[cell];
        shown[cell] = tile_at(walk, place);
        is_clean = shown[cell] == before[moves] || vet_cell(puzzle, cell);
    }
    if (!is_clean)
        walk_go_back(walk, moves - 1);
    while (moves--)
        shown[walk->path[walk_place_of_move(walk, moves)]] = before[moves];
    censor_place_word(puzzle->censor, number, (struct placement){0});
    return is_clean;
}
