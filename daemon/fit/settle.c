#include "daemon/fit/settle.h"

#include "daemon/tray/avoided.h"
#include "daemon/tray/place_words.h"
#include "daemon/tray/shake.h"

enum {
    DIE_TICKS = 4,
    CELL_TICKS = 30,
    HIT_TICKS = 20,
    ROUNDS_FOR_A_DRAW = 10,
    DRAWS_MAX = 12,
    FILL_ROUNDS = 600
};

bool settle_dice(struct puzzle *puzzle)
{
    if (!puzzle->tray->die_count)
        return true;
    struct tray tray = *puzzle->tray;
    tray.placed = puzzle->cells;
    puzzle->ticks += DIE_TICKS * tray.die_count * tray.seat_count;
    return place_dice(&tray);
}

static uint64_t weight_of(const struct tray *tray, size_t letter)
{
    return tray->weights[letter] - (letter ? tray->weights[letter - 1] : 0);
}

/* Common letters are tried first. Where those keep spelling words, it is the rarest of ever more.
 */
static uint16_t draw_again(const struct puzzle *puzzle, size_t round)
{
    const struct tray *tray = puzzle->tray;
    uint16_t tile = shake_letter(tray, puzzle->random);
    uint64_t least = UINT64_MAX;
    for (size_t count = size_min(round / ROUNDS_FOR_A_DRAW, DRAWS_MAX); count; count--) {
        const size_t letter = puzzle_below(puzzle, tray->stock.face_count);
        if (weight_of(tray, letter) && weight_of(tray, letter) < least) {
            least = weight_of(tray, letter);
            tile = tray->stock.faces[letter];
        }
    }
    return tile;
}

/* Draws half of the blank cells in avoided words again, and blames a third of the others. Which
 * path a search shows, and in what order, may depend on the processor, so neither is used. */
static void note_clashes(struct puzzle *puzzle, const struct solution *solution, size_t round,
                         struct clash *clash)
{
    struct board *board = &puzzle->tray->board;
    size_t count = 0;
    for (uint32_t cell = 0; cell < board->cell_count; cell++) {
        if (!solution->tile_words[cell] || !puzzle_is_free(puzzle, cell))
            continue;
        if (puzzle->cells[cell] == TILE_UNSET) {
            board->cells[cell] =
                puzzle_below(puzzle, 2) ? draw_again(puzzle, round) : board->cells[cell];
            continue;
        }
        const size_t place = puzzle_below(puzzle, ++count);
        if (place + 1 < count && count <= CLASH_CELLS_MAX)
            clash->cells[count - 1] = clash->cells[place];
        if (place < CLASH_CELLS_MAX)
            clash->cells[place] = cell;
    }
    clash->word = solution->longest;
    clash->cell_count = size_min((count + 2) / 3, CLASH_CELLS_MAX);
    puzzle->ticks += HIT_TICKS * solution->count;
}

/* Whether the tray's board has no word to avoid. */
static bool is_clean(struct puzzle *puzzle, size_t round, struct clash *clash)
{
    const struct workspace_position start = puzzle->workspace->position;
    bool ok = true;
    *clash = (struct clash){0};
    for (size_t i = 0; ok && !clash->word && i < COUNT_OF(puzzle->order->avoid); i++) {
        struct solution solution;
        if (!puzzle->order->avoid[i])
            continue;
        puzzle->ticks += CELL_TICKS * (uint64_t)puzzle->tray->board.cell_count *
                         (1 + 2 * puzzle->tray->rules->swaps);
        ok = avoided_find(puzzle->tray, puzzle->order->avoid[i], WANT_TILES, &solution);
        if (ok && solution.count)
            note_clashes(puzzle, &solution, round, clash);
    }
    workspace_rewind(puzzle->workspace, start);
    return ok && !clash->word;
}

bool settle_avoided(struct puzzle *puzzle, struct clash *clash)
{
    struct board *board = &puzzle->tray->board;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        board->cells[cell] = puzzle->cells[cell] == TILE_UNSET ? TILE_BLOCKED : puzzle->cells[cell];
    return is_clean(puzzle, 0, clash);
}

static bool fill_cells(struct puzzle *puzzle, struct clash *clash)
{
    struct tray *tray = puzzle->tray;
    for (uint32_t cell = 0; cell < tray->board.cell_count; cell++) {
        if (puzzle->cells[cell] == TILE_UNSET)
            tray->board.cells[cell] = shake_letter(tray, puzzle->random);
        if ((cell + 1) % CELLS_BETWEEN_CHECKS == 0 && !workspace_has_time(puzzle->workspace))
            return false;
    }
    for (size_t round = 0; !is_clean(puzzle, round, clash); round++)
        if (round == FILL_ROUNDS || !puzzle_spend(puzzle, 0))
            return false;
    return true;
}

bool settle_board(struct puzzle *puzzle, struct clash *clash)
{
    *clash = (struct clash){0};
    return settle_dice(puzzle) && settle_avoided(puzzle, clash) &&
           (!puzzle->fills_cells || fill_cells(puzzle, clash));
}
