#include "daemon/game/optimize.h"

#include "daemon/search/finder.h"
#include "daemon/search/search.h"

#include <math.h>

/* For 16 cells. One tile matters less on a larger board, which must therefore run cooler. */
#define HOT 0.055
#define COLD 0.022

struct annealing {
    struct tray *tray;
    const struct stretch *stretch;
    struct findings *findings;
    uint64_t *tile_hashes; /* by tile number */
    double hot;
    bool can_turn; /* no tile is fixed */
};

uint64_t optimize_default_run(const struct tray *tray)
{
    uint64_t cells = tray->board.cell_count;
    if (cells <= 12)
        return cells <= 9 ? 4000 : 12000;
    return cells <= 16 ? 40000 : 480 * cells * cells;
}

static uint64_t merit(enum goal goal, const struct champion *champion)
{
    return goal == GOAL_SCORE ? champion->score : champion->words;
}

/* The tile that a cell shows in one of the board's eight views. The last four need a square. */
static uint16_t tile_in_view(const struct board *board, unsigned view, size_t cell)
{
    size_t row = view & 4 ? cell % board->columns : cell / board->columns;
    size_t column = view & 4 ? cell / board->columns : cell % board->columns;
    row = view & 1 ? board->rows - 1 - row : row;
    column = view & 2 ? board->columns - 1 - column : column;
    return board->cells[row * board->columns + column];
}

/* The least hash of any view, and which view has it. */
static uint64_t class_of(const struct annealing *annealing, unsigned *least_view)
{
    const struct board *board = &annealing->tray->board;
    uint64_t least = UINT64_MAX;
    for (unsigned view = 0; view < (board->rows == board->columns ? 8U : 4U); view++) {
        struct random hash = {0};
        for (size_t cell = 0; cell < board->cell_count; cell++) {
            hash.state ^= annealing->tile_hashes[tile_in_view(board, view, cell)];
            hash.state = random_next(&hash);
        }
        if (hash.state < least) {
            least = hash.state;
            *least_view = view;
        }
    }
    return least;
}

static bool outranks(enum goal goal, const struct champion *a, const struct champion *b)
{
    return merit(goal, a) != merit(goal, b) ? merit(goal, a) > merit(goal, b) : a->class < b->class;
}

static void offer(const struct annealing *annealing, struct champion board)
{
    struct findings *findings = annealing->findings;
    struct champion *best = findings->best;
    const enum goal goal = annealing->stretch->goal;
    const size_t last = annealing->stretch->top - 1;
    if (findings->count > last && merit(goal, &board) < merit(goal, &best[last]))
        return;
    unsigned view = 0;
    board.class = class_of(annealing, &view);
    for (size_t i = 0; i < findings->count; i++)
        if (best[i].class == board.class)
            return;
    if (findings->count > last && !outranks(goal, &board, &best[last]))
        return;
    size_t at = findings->count > last ? last : findings->count++;
    /* One view for each class lets separate searches be merged as text. */
    board.cells = best[at].cells;
    for (size_t cell = 0; cell < annealing->tray->board.cell_count; cell++)
        board.cells[cell] =
            tile_in_view(&annealing->tray->board, annealing->can_turn ? view : 0, cell);
    for (; at > 0 && outranks(goal, &board, &best[at - 1]); at--)
        best[at] = best[at - 1];
    best[at] = board;
}

static bool find_words(const struct tray *tray, bool *has_all)
{
    struct finder finder;
    *has_all = true;
    if (tray->word_count &&
        !finder_init(&finder, &tray->board, tray->rules, WORD_LETTERS_MAX, TRACE_ANY))
        return false;
    for (size_t i = 0; *has_all && i < tray->word_count; i++) {
        if (!finder_run(&finder, tray->words[i].key))
            return false;
        *has_all = finder.tracer.found;
    }
    return true;
}

/* Solves the tray's board, unless it has lost a word that it must contain. */
static bool weigh(const struct tray *tray, struct champion *board, bool *is_allowed)
{
    struct workspace *workspace = tray->board.workspace;
    const struct workspace_position start = workspace->position;
    struct query query = {tray->lexicon, &tray->board, tray->rules, WANT_TOTALS, NO_CELL};
    struct solution solution = {0};
    bool ok = workspace_has_time(workspace) && find_words(tray, is_allowed) &&
              (!*is_allowed || search_solve(&query, workspace, &solution));
    workspace_rewind(workspace, start);
    *board = (struct champion){.score = solution.score, .words = solution.count};
    return ok;
}

/* A worse board is taken with the chance (new / old) ^ (1 / temperature). */
static bool accepts(const struct annealing *annealing, uint64_t step, uint64_t old, uint64_t new,
                    struct random *random)
{
    if (new >= old)
        return true;
    uint64_t length = annealing->stretch->run_length;
    double temperature =
        annealing->hot * (1 - (1 - COLD / HOT) * (double)(step % length) / (double)length);
    return (double)new > (double)old *pow(random_fraction(random), temperature);
}

static bool prepare(struct annealing *annealing)
{
    const struct board *board = &annealing->tray->board;
    struct findings *findings = annealing->findings;
    size_t tile_count = TILE_BUILT_IN + board->tile_count;
    size_t top = annealing->stretch->top;
    uint16_t *cells = workspace_allocate(board->workspace, top * board->cell_count, sizeof *cells);
    *findings =
        (struct findings){workspace_allocate(board->workspace, top, sizeof *findings->best), 0, 0};
    annealing->tile_hashes = workspace_allocate(board->workspace, tile_count, sizeof(uint64_t));
    if (!cells || !findings->best || !annealing->tile_hashes)
        return false;
    for (size_t i = 0; i < top; i++)
        findings->best[i].cells = cells + i * board->cell_count;
    struct buffer text = {0};
    for (size_t number = 0; number < tile_count; number++, text.size = 0) {
        board_print_tile(board, (uint16_t)number, &text);
        annealing->tile_hashes[number] = XXH64(text.data, text.size, 0);
    }
    buffer_free(&text);
    annealing->can_turn = true;
    for (size_t cell = 0; cell < board->cell_count; cell++)
        annealing->can_turn &= annealing->tray->fixed[cell] == TILE_UNSET;
    annealing->hot = HOT * pow(16.0 / board->cell_count, 1.35);
    return true;
}

bool optimize_run(struct tray *tray, const struct stretch *stretch, struct findings *findings,
                  struct error *error)
{
    struct workspace *workspace = tray->board.workspace;
    struct annealing annealing = {.tray = tray, .stretch = stretch, .findings = findings};
    struct champion current = {0};
    bool is_allowed = true;
    if (!prepare(&annealing) ||
        (stretch->first % stretch->run_length && !weigh(tray, &current, &is_allowed)))
        return workspace_explain(workspace, error);

    while (findings->steps < stretch->count) {
        uint64_t step = stretch->first + findings->steps++;
        struct random random = random_start(stretch->seed, step);
        struct tray_change change = {0};
        struct champion board;
        bool is_fresh = step % stretch->run_length == 0;
        if (!is_fresh)
            change = tray_change(tray, tray->fixed, &random);
        else if (!tray_deal(tray, &random, error))
            return workspace->halt ? workspace_explain(workspace, error) : false;
        if (!weigh(tray, &board, &is_allowed))
            return workspace_explain(workspace, error);

        uint64_t reached = merit(stretch->goal, &board);
        if (is_allowed)
            offer(&annealing, board);
        if (is_fresh || (is_allowed && accepts(&annealing, step, merit(stretch->goal, &current),
                                               reached, &random)))
            current = board;
        else
            tray_undo(tray, change);
        if (is_allowed && reached >= stretch->target)
            break;
    }
    return true;
}
