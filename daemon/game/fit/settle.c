#include "daemon/game/fit/settle.h"

#include "daemon/game/avoided.h"
#include "daemon/game/dealing.h"
#include "daemon/game/place_words.h"
#include "daemon/search/general/finder.h"

#include <stdlib.h>

enum { DIE_TICKS = 4, CELL_TICKS = 30, HIT_TICKS = 20, WEIGHTED_ROUNDS = 12, FILL_ROUNDS = 300 };

bool settle_dice(struct puzzle *puzzle)
{
    if (!puzzle->dealer->die_count)
        return true;
    struct dealer dealer = *puzzle->dealer;
    dealer.placed = puzzle->cells;
    puzzle->ticks += DIE_TICKS * dealer.die_count * dealer.seat_count;
    return place_dice(&dealer);
}

/* One of a path's free cells at random, among those that are blank or else those that are not. */
static uint32_t pick_cell(const struct puzzle *puzzle, const struct path *path, bool is_blank)
{
    uint32_t picked = NO_CELL;
    size_t count = 0;
    for (const struct move *move = path->moves; move < path->moves + path->count; move++)
        if (puzzle_is_free(puzzle, move->cell) &&
            (puzzle->cells[move->cell] == TILE_UNSET) == is_blank &&
            puzzle_below(puzzle, ++count) == 0)
            picked = move->cell;
    return picked;
}

/* Common letters are tried first. Where those keep spelling words, any letter is as likely. */
static void draw_cell(struct puzzle *puzzle, uint32_t cell, size_t round)
{
    struct dealer *dealer = puzzle->dealer;
    const uint16_t tile = dealer->stock.faces[puzzle_below(puzzle, dealer->stock.face_count)];
    dealer->board.cells[cell] = round < WEIGHTED_ROUNDS || tile == TILE_BLOCKED
                                    ? dealer_draw_letter(dealer, puzzle->random)
                                    : tile;
}

static int compare_hits(const void *a, const void *b)
{
    return word_compare(((const struct hit *)a)->word, ((const struct hit *)b)->word);
}

/* Which path a search shows, and in what order, may depend on the processor. So the words are
 * sorted, and one search alone finds their paths. */
static bool note_clashes(struct puzzle *puzzle, struct solution *solution, size_t round,
                         struct clash *clash)
{
    const struct dealer *dealer = puzzle->dealer;
    struct word_forms forms = {0};
    struct finder finder;
    uint32_t *blamed = workspace_allocate(puzzle->workspace, solution->count, sizeof *blamed);
    bool ok =
        blamed && finder_init(&finder, &dealer->board, dealer->rules, WORD_LETTERS_MAX, PATHS_ANY);
    qsort(solution->hits, solution->count, sizeof *solution->hits, compare_hits);
    size_t count = 0;
    for (size_t i = 0; ok && i < solution->count; i++) {
        const struct word *word = solution->hits[i].word;
        letters_normalize(dealer->board.folding, word_spelling(word), &forms);
        ok = finder_run(&finder, buffer_span(&forms.key));
        puzzle->ticks += HIT_TICKS + dealer->board.cell_count / 16;
        const struct path *path = ok && finder.paths.found ? &finder.paths.best : &(struct path){0};
        if (puzzle_below(puzzle, i + 1) == 0)
            *clash = (struct clash){word, pick_cell(puzzle, path, false)};
        blamed[count] = pick_cell(puzzle, path, true);
        count += blamed[count] != NO_CELL;
    }
    word_forms_free(&forms);
    while (ok && count)
        draw_cell(puzzle, blamed[--count], round);
    return ok;
}

/* Whether the dealer's board has no word to avoid. Each that it has gets one of its blank cells
 * drawn again. */
static bool is_clean(struct puzzle *puzzle, size_t round, struct clash *clash)
{
    const struct workspace_position start = puzzle->workspace->position;
    bool ok = true;
    *clash = (struct clash){NULL, NO_CELL};
    for (size_t i = 0; ok && !clash->word && i < COUNT_OF(puzzle->order->avoid); i++) {
        struct solution solution;
        if (!puzzle->order->avoid[i])
            continue;
        puzzle->ticks += CELL_TICKS * (uint64_t)puzzle->dealer->board.cell_count;
        ok = avoided_find(puzzle->dealer, puzzle->order->avoid[i], WANT_WORDS, &solution) &&
             (solution.count == 0 || note_clashes(puzzle, &solution, round, clash));
    }
    workspace_rewind(puzzle->workspace, start);
    if (!ok)
        *clash = (struct clash){NULL, NO_CELL};
    return ok && !clash->word;
}

bool settle_avoided(struct puzzle *puzzle, struct clash *clash)
{
    struct board *board = &puzzle->dealer->board;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        board->cells[cell] = puzzle->cells[cell] == TILE_UNSET ? TILE_BLOCKED : puzzle->cells[cell];
    return is_clean(puzzle, 0, clash);
}

static bool fill_cells(struct puzzle *puzzle, struct clash *clash)
{
    struct dealer *dealer = puzzle->dealer;
    for (uint32_t cell = 0; cell < dealer->board.cell_count; cell++) {
        if (puzzle->cells[cell] == TILE_UNSET)
            dealer->board.cells[cell] = dealer_draw_letter(dealer, puzzle->random);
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
    *clash = (struct clash){NULL, NO_CELL};
    return settle_dice(puzzle) && settle_avoided(puzzle, clash) &&
           (!puzzle->fills_cells || fill_cells(puzzle, clash));
}
