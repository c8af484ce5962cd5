#include "daemon/fit/fit.h"

#include "common/base/utf8.h"
#include "daemon/fit/anneal.h"
#include "daemon/fit/cover.h"
#include "daemon/fit/lay.h"
#include "daemon/fit/obstacles.h"
#include "daemon/fit/straight/straight.h"
#include "daemon/tray/censor.h"

enum {
    DEFAULT_STEPS = 2000000,
    DEFAULT_STEPS_MAX = 10000000,
    STEPS_FOR_A_LETTER = 20,
    STEPS_FOR_A_CELL = 12,
    STEPS_FOR_A_CELL_OF_A_CLEAN_COVER = 30000,
    FIRST_ROUND_TICKS = 2000000,
    PROOF_TICKS = 20000000,
    CLEAN_COVER_FACTOR = 8, /* it takes so much longer than one that need not be clean */
};

uint64_t fit_default_steps(const struct tray *tray, const struct fit_order *order)
{
    const bool is_clean_cover = order->is_cover && avoided_wants_clean(&order->avoided);
    const uint64_t for_a_cell =
        is_clean_cover ? STEPS_FOR_A_CELL_OF_A_CLEAN_COVER : STEPS_FOR_A_CELL;
    uint64_t steps = DEFAULT_STEPS + for_a_cell * tray->board.cell_count;
    for (size_t i = 0; i < tray->word_count; i++)
        steps += STEPS_FOR_A_LETTER * utf8_length(tray->words[i].key);
    return size_min(steps, DEFAULT_STEPS_MAX);
}

static void allow(struct puzzle *puzzle, uint64_t ticks, uint64_t limit)
{
    puzzle->tick_limit = size_min(score_add(puzzle->ticks, ticks), limit);
}

/* Laying words down is quick where there is room, and gives annealing its start where there is not.
 */
static bool search_round(struct puzzle *puzzle, size_t round, uint64_t ticks, uint64_t limit)
{
    const size_t cell_count = puzzle->tray->board.cell_count;
    puzzle_clear(puzzle);
    if (puzzle->tray->rules->directions) {
        allow(puzzle, UINT64_MAX, limit);
        return straight_lay_words(puzzle);
    }
    if (puzzle->order->is_cover) {
        const uint64_t share = ticks * (1 + cell_count * cell_count / 4096) / 4;
        allow(puzzle, puzzle->censor ? CLEAN_COVER_FACTOR * share : share, limit);
        return cover_board(puzzle, round);
    }
    if (cell_count > ANNEAL_CELLS_MAX || puzzle->swaps || puzzle->free_count == 0) {
        allow(puzzle, UINT64_MAX, limit);
        return lay_words(puzzle);
    }
    allow(puzzle, ticks / 5, limit);
    if (lay_words(puzzle))
        return true;
    allow(puzzle, ticks, limit);
    return anneal_words(puzzle);
}

/* Each round starts afresh, and has a quarter more ticks than the last. */
static bool search(struct puzzle *puzzle, uint64_t limit)
{
    const struct workspace_position start = puzzle->workspace->position;
    uint64_t ticks = FIRST_ROUND_TICKS;
    bool is_found = false;
    /* A cover must know every split, to be sure that a word has one place. */
    for (const struct puzzle_word *word = puzzle->words; word < puzzle->words + puzzle->word_count;
         word++)
        if (word->split_count == 0 || (word->has_more_splits && puzzle->order->is_cover))
            return false;
    for (size_t round = 0; !is_found && puzzle->ticks < limit && !puzzle->workspace->halt;
         round++) {
        is_found = search_round(puzzle, round, ticks, limit);
        workspace_rewind(puzzle->workspace, start);
        ticks = size_min(ticks + ticks / 4, UINT32_MAX);
    }
    return is_found;
}

/* Has at most `steps` of those in the order. */
static enum fit_result attempt(struct puzzle *puzzle, struct fit_order *order,
                               const struct die *palette, uint64_t steps, struct error *error)
{
    puzzle->tick_limit = PROOF_TICKS;
    if (puzzle_init(puzzle, palette) && !obstacles_check(puzzle, error))
        return error->code == ERROR_UNMET ? FIT_IMPOSSIBLE : FIT_FAILED;
    puzzle->ticks = puzzle->next_check = 0;
    const bool is_found =
        !puzzle->workspace->halt && search(puzzle, score_multiply(steps, TICKS_IN_A_STEP));
    order->hindrance = puzzle->hindrance;
    order->unplaced = puzzle->unplaced;
    order->steps -= size_min(puzzle->ticks / TICKS_IN_A_STEP, steps);
    if (!puzzle->workspace->halt)
        return is_found ? FIT_FOUND : FIT_GAVE_UP;
    workspace_explain(puzzle->workspace, error);
    return FIT_FAILED;
}

/* The swaps that the rules allow are a last resort. */
static enum fit_result solve(struct puzzle *puzzle, struct fit_order *order,
                             const struct die *palette, struct error *error)
{
    const struct puzzle blank = *puzzle;
    const struct workspace_position start = puzzle->workspace->position;
    const uint32_t swaps = puzzle->tray->rules->swaps;
    const enum fit_result result =
        attempt(puzzle, order, palette, swaps ? order->steps / 2 : order->steps, error);
    if (!swaps || result == FIT_FOUND || result == FIT_FAILED)
        return result;
    workspace_rewind(puzzle->workspace, start);
    *puzzle = blank;
    puzzle->swaps = swaps;
    return attempt(puzzle, order, palette, order->steps, error);
}

static void keep_placements(const struct puzzle *puzzle)
{
    struct tray *tray = puzzle->tray;
    memcpy(tray->placed, puzzle->cells, tray->board.cell_count * sizeof *tray->placed);
    for (size_t i = 0; i < puzzle->word_count; i++) {
        struct placement *placement = &tray->placements[i];
        placement->length = puzzle->words[i].laid->length;
        memcpy(placement->cells, puzzle->words[i].path, placement->length * sizeof(uint32_t));
    }
}

static bool refuse_placement(const struct tray *tray, const struct fit_order *order,
                             enum fit_result result, struct error *error)
{
    static const struct {
        const char *key, *ending;
    } causes[] = {
        [HINDRANCE_ROOM] = {"contains", ""},
        [HINDRANCE_AVOID] = {"avoid", " without spelling a word to avoid"},
        [HINDRANCE_CLEAN] = {"clean", " without spelling an offensive word; try " CLEAN_OFF},
    };
    const struct error reason = *error;
    const bool is_impossible = result == FIT_IMPOSSIBLE;
    const enum hindrance hindrance = is_impossible ? HINDRANCE_ROOM : order->hindrance;
    return FAIL(error, ERROR_UNMET, "%s: %s to fit \"%.*s\"%s on a %ux%u board of %s%s%s",
                causes[hindrance].key,
                result == FIT_FAILED ? "the time limit ran out during the search for a way"
                                     : "found no way",
                SHOWN(tray->words[0].spelling), tray->word_count > 1 ? " and the other words" : "",
                tray->board.rows, tray->board.columns,
                tray->die_count ? "these dice" : "the dictionary's letters",
                is_impossible ? "; there is none: " : causes[hindrance].ending,
                is_impossible ? reason.message : "");
}

bool fit_place(struct tray *tray, struct fit_order *order, struct random *random,
               struct error *error)
{
    struct workspace *workspace = tray->board.workspace;
    const struct workspace_position start = workspace->position;
    struct puzzle puzzle = {tray, order, random, .workspace = workspace};
    const enum fit_result result = solve(&puzzle, order, &tray->stock, error);
    if (result == FIT_FOUND)
        keep_placements(&puzzle);
    workspace_rewind(workspace, start);
    if (result == FIT_FAILED && workspace->halt != HALT_TIME)
        return false;
    return result == FIT_FOUND || refuse_placement(tray, order, result, error);
}

static bool add_letter(struct board *board, uint32_t letter, struct die *palette,
                       struct error *error)
{
    uint16_t *tile = &palette->faces[palette->face_count++];
    return letter == 'q' ? board_take_tile(board, &(struct span)SPAN("q"), tile, error)
                         : board_letter_tile(board, letter, tile, error);
}

/* Lists a tile for each letter of the words, with room for one more. A dictionary that lacks most
 * of them is of another script, and they then take the place of its own in the spare cells. */
static bool make_palette(struct tray *tray, struct die *palette, struct error *error)
{
    struct board *board = &tray->board;
    uint32_t *letters = NULL;
    size_t count = 0;
    size_t known = 0;
    if (!tray_list_letters(tray, &letters, &count))
        return workspace_explain(board->workspace, error);
    *palette = (struct die){workspace_allocate(board->workspace, count + 1, sizeof(uint16_t)), 0};
    uint64_t *weights = workspace_allocate(board->workspace, count, sizeof *weights);
    if (!palette->faces || !weights)
        return workspace_explain(board->workspace, error);
    for (size_t i = 0; i < count; i++) {
        if (!add_letter(board, letters[i], palette, error))
            return false;
        known += dictionary_letter(tray->lexicon->base, letters[i]) != NULL;
        weights[i] = i + 1;
    }
    if (2 * known <= count) {
        tray->stock = *palette;
        tray->weights = weights;
    }
    return true;
}

static bool has_q(const struct tray *tray)
{
    for (size_t i = 0; i < tray->word_count; i++)
        if (span_has(tray->words[i].key, 'q'))
            return true;
    return false;
}

/* Where q is qu, a plain q is used only if the words cannot fit without one, as qat cannot. */
static enum fit_result solve_with_letters(struct puzzle *puzzle, struct fit_order *order,
                                          struct error *error)
{
    struct tray *tray = puzzle->tray;
    const struct puzzle blank = *puzzle;
    struct die palette = {0};
    if (!make_palette(tray, &palette, error))
        return FIT_FAILED;
    const enum fit_result result = solve(puzzle, order, &palette, error);
    if (result != FIT_IMPOSSIBLE || !tray->board.q_is_qu || !has_q(tray))
        return result;
    *puzzle = blank;
    return board_letter_tile(&tray->board, 'q', &palette.faces[palette.face_count++], error)
               ? solve(puzzle, order, &palette, error)
               : FIT_FAILED;
}

static bool mark_cells(struct tray *tray, struct error *error)
{
    struct board *board = &tray->board;
    for (size_t cell = 0; tray->marks_count && cell < board->cell_count; cell++) {
        const struct tile *marks = tray_marks(tray, cell);
        if (marks && !board_mark_tile(board, board->cells[cell], marks, &board->cells[cell], error))
            return false;
        if (cell % 256 == 255 && !workspace_has_time(board->workspace))
            return workspace_explain(board->workspace, error);
    }
    return true;
}

static bool make_path(const struct puzzle *puzzle, const struct puzzle_word *word,
                      struct path *path)
{
    struct move *moves = workspace_allocate(puzzle->workspace, word->laid->length, sizeof *moves);
    *path = (struct path){moves, .count = (uint32_t)word->laid->length};
    for (size_t i = 0; moves && i < path->count; i++) {
        const uint32_t cell = word->path[i];
        const uint32_t piece = word->laid->pieces[i];
        const unsigned traits = board_tile_at(&puzzle->tray->board, cell)->traits;
        const bool is_own =
            !(traits & TRAIT_WILD) && puzzle_shows(puzzle, puzzle->cells[cell], piece);
        moves[i] = (struct move){cell, is_own ? 0 : puzzle->pieces[piece].face.letters[0]};
        path->gems += !!(traits & TRAIT_GEM);
    }
    return moves;
}

static bool check_cover(const struct tray *tray, struct error *error)
{
    if (tray->rules->reuse != REUSE_NEVER || tray->rules->swaps)
        return FAIL(error, ERROR_BAD_VALUE,
                    "cover uses each tile once and as it stands, so the rules may not allow %s",
                    tray->rules->swaps ? "swaps" : "reuse");
    return tray->board.cell_count <= COVER_CELLS_MAX ||
           FAIL(error, ERROR_TOO_LARGE, "the board has more cells than the limit of %d for a cover",
                COVER_CELLS_MAX);
}

enum fit_result fit_board(struct tray *tray, struct fit_order *order, struct random *random,
                          struct path *paths, struct error *error)
{
    struct workspace *workspace = tray->board.workspace;
    struct puzzle puzzle = {tray, order, random, workspace, .fills_cells = true};
    assert(tray->die_count == 0 && tray->word_count > 0);
    if (order->is_cover && !check_cover(tray, error))
        return FIT_FAILED;
    const enum fit_result result = solve_with_letters(&puzzle, order, error);
    if (result != FIT_FOUND)
        return result;
    bool ok = mark_cells(tray, error);
    for (size_t i = 0; ok && i < puzzle.word_count; i++)
        ok = make_path(&puzzle, &puzzle.words[i], &paths[i]) || workspace_explain(workspace, error);
    return ok ? FIT_FOUND : FIT_FAILED;
}
