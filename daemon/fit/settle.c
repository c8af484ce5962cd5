#include "daemon/fit/settle.h"

#include "daemon/fit/straight/repeats.h"
#include "daemon/fit/vet.h"
#include "daemon/tray/dice_match.h"
#include "daemon/tray/shake.h"

enum { DIE_TICKS = 4, CELL_TICKS = 30, HIT_TICKS = 20, FILL_ROUNDS = 600 };

bool settle_dice(struct puzzle *puzzle)
{
    struct tray *tray = puzzle->tray;
    puzzle->ticks += DIE_TICKS * tray->die_count * tray->seat_count;
    return dice_match(tray, puzzle->cells);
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
            board->cells[cell] = puzzle_below(puzzle, 2)
                                     ? shake_other_letter(puzzle->tray, round, puzzle->random)
                                     : board->cells[cell];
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

static void find_avoided(struct puzzle *puzzle, const struct dictionary *list, size_t round,
                         struct clash *clash)
{
    const struct tray *tray = puzzle->tray;
    struct solution solution;
    puzzle->ticks += CELL_TICKS * (uint64_t)tray->board.cell_count * (1 + 2 * tray->rules->swaps);
    if (avoided_find(tray, list, WANT_TILES, &solution) && solution.count)
        note_clashes(puzzle, &solution, round, clash);
}

static bool is_blamed(const struct clash *clash, const struct censor *censor)
{
    for (size_t i = 0; i < clash->cell_count; i++)
        for (size_t k = 0; k < censor->cell_count; k++)
            if (clash->cells[i] == censor->cells[k])
                return true;
    return false;
}

struct blaming {
    struct puzzle *puzzle;
    size_t round;
    struct clash *clash;
};

/* One cell is enough to end an offence. A blank one is drawn again, and else another is blamed. */
static void note_offence(const struct censor *censor, void *context)
{
    const struct blaming *blaming = context;
    struct tray *tray = blaming->puzzle->tray;
    struct random *random = blaming->puzzle->random;
    struct clash *clash = blaming->clash;
    const uint32_t blank = censor_pick_cell(censor, blaming->puzzle->cells, random);
    if (blank != NO_CELL)
        tray->board.cells[blank] = shake_other_letter(tray, blaming->round, random);
    else if (clash->cell_count < CLASH_CELLS_MAX && !is_blamed(clash, censor))
        clash->cells[clash->cell_count++] = censor_pick_cell(censor, tray->fixed, random);
}

static void find_offences(struct puzzle *puzzle, size_t round, struct clash *clash)
{
    const uint64_t steps = puzzle->censor->steps;
    struct blaming blaming = {puzzle, round, clash};
    clash->is_offence = censor_scan(puzzle->censor, note_offence, &blaming) > 0;
    puzzle->ticks += TICKS_IN_A_CENSOR_STEP * (puzzle->censor->steps - steps);
}

/* Whether the tray's board has no word to avoid, and no offence. */
static bool is_acceptable(struct puzzle *puzzle, size_t round, struct clash *clash)
{
    const struct avoided *avoided = &puzzle->order->avoided;
    const struct workspace_position start = puzzle->workspace->position;
    *clash = (struct clash){0};
    for (size_t i = 0; !clash->word && i < COUNT_OF(avoided->lists); i++)
        if (avoided->lists[i])
            find_avoided(puzzle, avoided->lists[i], round, clash);
    workspace_rewind(puzzle->workspace, start);
    if (puzzle->censor && !clash->word)
        find_offences(puzzle, round, clash);
    return !puzzle->workspace->halt && !clash->word && !clash->is_offence;
}

bool settle_avoided(struct puzzle *puzzle, struct clash *clash)
{
    puzzle_show(puzzle);
    for (size_t i = 0; i < puzzle->word_count; i++)
        vet_note_word(puzzle, &puzzle->words[i]);
    return is_acceptable(puzzle, 0, clash);
}

struct redrawing {
    struct puzzle *puzzle;
    size_t round, count;
};

/* The words alone make no repeat, so each has a blank cell to draw again. */
static bool note_repeat(const struct repeats *repeats, void *context)
{
    struct redrawing *redrawing = context;
    const struct puzzle *puzzle = redrawing->puzzle;
    const uint32_t blank =
        tray_pick_cell(repeats->cells, repeats->cell_count, puzzle->cells, puzzle->random);
    assert(blank != NO_CELL);
    puzzle->tray->board.cells[blank] =
        shake_other_letter(puzzle->tray, redrawing->round, puzzle->random);
    redrawing->count++;
    return true;
}

static bool has_no_repeat(struct puzzle *puzzle, size_t round)
{
    struct redrawing redrawing = {puzzle, round, 0};
    return !puzzle->repeats ||
           (repeats_scan(puzzle->repeats, note_repeat, &redrawing) && redrawing.count == 0);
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
    for (size_t round = 0; !is_acceptable(puzzle, round, clash) || !has_no_repeat(puzzle, round);
         round++)
        if (round == FILL_ROUNDS || !puzzle_spend(puzzle, 0))
            return false;
    return true;
}

bool settle_board(struct puzzle *puzzle, struct clash *clash)
{
    *clash = (struct clash){0};
    if (settle_dice(puzzle) && settle_avoided(puzzle, clash) &&
        (!puzzle->fills_cells || fill_cells(puzzle, clash)))
        return true;
    if (clash->is_offence)
        puzzle->hindrance = HINDRANCE_CLEAN;
    else if (clash->word && puzzle->hindrance == HINDRANCE_ROOM)
        puzzle->hindrance = HINDRANCE_AVOID;
    puzzle_show(puzzle);
    return false;
}
