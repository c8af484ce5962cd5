#include "daemon/deal/optimize.h"

#include "daemon/deal/mend.h"
#include "daemon/deal/pool.h"
#include "daemon/fit/fit.h"
#include "daemon/search/general/finder.h"
#include "daemon/search/search.h"
#include "daemon/tray/affinity.h"
#include "daemon/tray/frame.h"
#include "daemon/tray/state.h"

/* The temperatures at the start and end of a climb, for 16 cells. One tile matters less on a larger
 * board, which must therefore run cooler. A board that was bred must keep what it inherits. */
#define HOT 0.033
#define COLD 0.023
#define HOT_WITH_POOL 0.012
#define COLD_WITH_POOL 0.004

#define LN_2 0.693

enum { CHANGES_DRAWN_MAX = 12, REMEMBERED_BOARDS = 2048, DEALS_FOR_A_CLEAN_START = 20 };

/* A pool travels in each request's state, which must stay short. */
enum { POOL_BOARDS_MAX = 32, POOL_CELLS_MAX = 100 };

/* A cool search keeps coming back to the same few boards. */
struct remembered {
    uint64_t hash, merit;
    bool is_allowed;
};

struct annealing {
    struct tray *tray;
    const struct step_range *range;
    struct best_boards *found;
    uint64_t *tile_hashes; /* by tile number */
    struct trigrams trigrams;
    struct pool pool; /* with no capacity if boards cannot be bred */
    struct remembered *memory;
    struct censor *censor; /* NULL unless boards must be clean */
    uint64_t merit;        /* of the tray's board */
    uint64_t climb_length; /* in steps */
    double hot, cold;
    unsigned frame_views; /* a bit for each view that leaves the fixed tiles and marks in place */
};

/* A part of a board would hardly ever bring the right dice, or keep the words to contain. */
static bool can_breed(const struct tray *tray)
{
    return !tray->die_count && !tray->word_count && tray->board.cell_count <= POOL_CELLS_MAX;
}

uint64_t optimize_default_run(const struct tray *tray)
{
    const uint64_t cells = tray->board.cell_count;
    if (can_breed(tray))
        return 3 * cells * cells * cells * cells + 1000;
    if (cells <= 12)
        return cells <= 9 ? 4000 : 12000;
    return cells <= 16 ? 20000 : 480 * cells * cells;
}

static uint64_t merit(enum goal goal, const struct best_board *board)
{
    return goal == GOAL_SCORE ? board->score : board->words;
}

static uint16_t tile_in_view(const struct board *board, unsigned view, size_t cell)
{
    return board->cells[symmetry_cell_in_view(board, view, cell)];
}

/* The least hash of any view. Of the views that keep the frame, `least_view` has the least. */
static uint64_t class_of(const struct annealing *annealing, unsigned *least_view)
{
    const struct board *board = &annealing->tray->board;
    uint64_t least = UINT64_MAX;
    uint64_t least_in_frame = UINT64_MAX;
    for (unsigned view = 0; view < symmetry_view_count(board); view++) {
        struct random hash = {0};
        for (size_t cell = 0; cell < board->cell_count; cell++) {
            hash.state ^= annealing->tile_hashes[tile_in_view(board, view, cell)];
            hash.state = random_next(&hash);
        }
        least = hash.state < least ? hash.state : least;
        if (annealing->frame_views >> view & 1 && hash.state < least_in_frame) {
            least_in_frame = hash.state;
            *least_view = view;
        }
    }
    return least;
}

static bool outranks(enum goal goal, const struct best_board *a, const struct best_board *b)
{
    return merit(goal, a) != merit(goal, b) ? merit(goal, a) > merit(goal, b) : a->class < b->class;
}

static void offer(const struct annealing *annealing, struct best_board board)
{
    struct best_boards *found = annealing->found;
    struct best_board *best = found->best;
    const enum goal goal = annealing->range->goal;
    const size_t last = annealing->range->top - 1;
    if (found->count > last && merit(goal, &board) < merit(goal, &best[last]))
        return;
    unsigned view = 0;
    board.class = class_of(annealing, &view);
    for (size_t i = 0; i < found->count; i++)
        if (best[i].class == board.class)
            return;
    if (found->count > last && !outranks(goal, &board, &best[last]))
        return;
    size_t at = found->count > last ? last : found->count++;
    /* One view for each class lets separate searches be merged as text. */
    board.cells = best[at].cells;
    for (size_t cell = 0; cell < annealing->tray->board.cell_count; cell++)
        board.cells[cell] = tile_in_view(&annealing->tray->board, view, cell);
    for (; at > 0 && outranks(goal, &board, &best[at - 1]); at--)
        best[at] = best[at - 1];
    best[at] = board;
}

/* A search moves the words about, so the censor is told where each now lies. */
static void note_path(const struct annealing *annealing, size_t word, const struct path *path)
{
    uint32_t cells[WORD_LETTERS_MAX];
    for (size_t i = 0; i < path->count; i++)
        cells[i] = path->moves[i].cell;
    censor_place_word(annealing->censor, word, (struct placement){cells, path->count});
}

static bool find_words(const struct annealing *annealing, bool *has_all)
{
    const struct tray *tray = annealing->tray;
    struct finder finder;
    *has_all = true;
    if (tray->word_count &&
        !finder_init(&finder, &tray->board, tray->rules, WORD_LETTERS_MAX, PATHS_ANY))
        return false;
    for (size_t i = 0; *has_all && i < tray->word_count; i++) {
        if (!finder_run(&finder, tray->words[i].key))
            return false;
        *has_all = finder.paths.found;
        if (*has_all && annealing->censor)
            note_path(annealing, i, &finder.paths.best);
    }
    return true;
}

/* A board is allowed if it has the words that it must contain, and is clean if it must be. */
static bool check_board(const struct annealing *annealing, bool *is_allowed)
{
    struct workspace *workspace = annealing->tray->board.workspace;
    const struct workspace_position start = workspace->position;
    if (find_words(annealing, is_allowed) && *is_allowed && annealing->censor)
        *is_allowed = censor_scan(annealing->censor, NULL, NULL) == 0;
    workspace_rewind(workspace, start);
    return !workspace->halt;
}

/* Solves the tray's board, if it is allowed. */
static bool weigh(const struct annealing *annealing, struct best_board *board, bool *is_allowed)
{
    const struct tray *tray = annealing->tray;
    struct workspace *workspace = tray->board.workspace;
    const struct workspace_position start = workspace->position;
    struct query query = {tray->lexicon, &tray->board, tray->rules, WANT_TOTALS, NO_CELL};
    struct solution solution = {0};
    bool ok = check_board(annealing, is_allowed) &&
              (!*is_allowed || search_solve(&query, workspace, &solution));
    workspace_rewind(workspace, start);
    *board = (struct best_board){.score = solution.score, .words = solution.count};
    return ok;
}

/* Solves the board and offers it, unless this call of optimize_steps has lately done so. */
static const struct remembered *try_board(const struct annealing *annealing)
{
    const struct board *board = &annealing->tray->board;
    const uint64_t hash =
        XXH64(board->cells, board->cell_count * sizeof *board->cells, 0) | UINT64_C(1) << 63;
    struct remembered *known = &annealing->memory[hash % REMEMBERED_BOARDS];
    if (known->hash == hash)
        return known;
    struct best_board weighed;
    if (!weigh(annealing, &weighed, &known->is_allowed))
        return NULL;
    if (known->is_allowed)
        offer(annealing, weighed);
    known->hash = hash;
    known->merit = merit(annealing->range->goal, &weighed);
    return known;
}

/* Most random changes are hopeless, so this draws some and makes the one with the best guess. */
static struct board_change make_change(struct annealing *annealing, struct random *random)
{
    struct tray *tray = annealing->tray;
    struct random chosen = *random;
    int64_t most = INT64_MIN;
    for (size_t i = size_min(tray->board.cell_count / 2, CHANGES_DRAWN_MAX); i; i--) {
        const struct random start = *random;
        const struct board_change change = shake_change(tray, tray->fixed, random);
        const int64_t gain = trigrams_guess(&annealing->trigrams, change.cells);
        shake_undo(tray, change);
        if (gain > most) {
            most = gain;
            chosen = start;
        }
    }
    return shake_change(tray, tray->fixed, &chosen);
}

/* A board that is worse by a share `loss` is taken with the chance e ^ (-loss / temperature).
 * `step` counts from the start of the climb. */
static bool accepts(const struct annealing *annealing, uint64_t step, uint64_t old, uint64_t new,
                    struct random *random)
{
    if (new >= old)
        return true;
    const double progress = (double)step / (double)annealing->climb_length;
    const double temperature = annealing->hot - (annealing->hot - annealing->cold) * progress;
    const double loss = 2 * (double)(old - new) / (double)(old + new);
    const uint32_t luck = 64 * LOGARITHM_ONE - rough_logarithm(random_next(random) | 1);
    return loss < temperature * LN_2 * luck / LOGARITHM_ONE;
}

static bool plan_climbs(struct annealing *annealing)
{
    struct tray *tray = annealing->tray;
    const size_t cells = tray->board.cell_count;
    const bool has_pool = can_breed(tray);
    const double size = (double)cells / 16;
    const double scale = (size + 2) / (2 * size + 1) / size; /* about size ^ -1.35 */
    annealing->hot = scale * (has_pool ? HOT_WITH_POOL : HOT);
    annealing->cold = scale * (has_pool ? COLD_WITH_POOL : COLD);
    annealing->climb_length = annealing->range->run_length;
    if (has_pool)
        annealing->climb_length = size_min(annealing->climb_length, cells * cells);
    return !has_pool || pool_init(&annealing->pool, tray, size_min(cells, POOL_BOARDS_MAX));
}

static bool prepare(struct annealing *annealing)
{
    const struct board *board = &annealing->tray->board;
    struct best_boards *found = annealing->found;
    size_t tile_count = TILE_BUILT_IN + board->tile_count;
    size_t top = annealing->range->top;
    uint16_t *cells = workspace_allocate(board->workspace, top * board->cell_count, sizeof *cells);
    *found =
        (struct best_boards){workspace_allocate(board->workspace, top, sizeof *found->best), 0, 0};
    annealing->tile_hashes = workspace_allocate(board->workspace, tile_count, sizeof(uint64_t));
    annealing->memory =
        workspace_allocate_zeroed(board->workspace, REMEMBERED_BOARDS, sizeof *annealing->memory);
    if (!cells || !found->best || !annealing->tile_hashes || !annealing->memory ||
        !trigrams_init(&annealing->trigrams, annealing->tray))
        return false;
    for (size_t i = 0; i < top; i++)
        found->best[i].cells = cells + i * board->cell_count;
    struct buffer text = {0};
    for (size_t number = 0; number < tile_count; number++, text.size = 0) {
        board_print_tile(board, (uint16_t)number, &text);
        annealing->tile_hashes[number] = XXH64(text.data, text.size, 0);
    }
    buffer_free(&text);
    for (unsigned view = 0; view < symmetry_view_count(board); view++)
        if (frame_is_symmetric(annealing->tray, (struct motion){view, 0}))
            annealing->frame_views |= 1U << view;
    return plan_climbs(annealing);
}

static bool deal_afresh(struct tray *tray, struct fit_order *order, struct random *random,
                        struct error *error)
{
    return (!tray->word_count || fit_place(tray, order, random, error)) &&
           shake_all(tray, random, error);
}

/* The first climbs of a run fill its pool, and the rest start from boards that are bred from it. */
static bool start_climb(struct annealing *annealing, uint64_t climb, struct random *random,
                        struct error *error)
{
    struct tray *tray = annealing->tray;
    struct fit_order order = {.avoided = annealing->range->avoided};
    order.steps = fit_default_steps(tray, &order);
    for (size_t deals = 0; deals < DEALS_FOR_A_CLEAN_START; deals++) {
        if (annealing->pool.count && climb >= annealing->pool.capacity)
            pool_breed(&annealing->pool, &annealing->trigrams, random);
        else if (!deal_afresh(tray, &order, random, error))
            return false;
        bool is_allowed = true;
        if (annealing->censor) {
            censor_place_words(annealing->censor);
            mend_board(tray, annealing->censor, random);
            if (!check_board(annealing, &is_allowed))
                return false;
        }
        trigrams_update_all(&annealing->trigrams);
        if (is_allowed)
            return true;
    }
    return FAIL(error, ERROR_UNMET,
                "clean: found no board without an offensive word to start from; try " CLEAN_OFF);
}

/* The state is the tray's, and then the pool's. */
static bool resume(struct annealing *annealing, struct error *error)
{
    struct span pool = annealing->range->state;
    const struct span board = span_cut(&pool, '/');
    if (!pool_load(&annealing->pool, pool) || !tray_load(annealing->tray, board))
        return FAIL(error, ERROR_BAD_VALUE,
                    "first is inside a run, so state must be that of the reply that ended there");
    struct best_board start;
    bool is_allowed = true;
    if (!weigh(annealing, &start, &is_allowed))
        return false;
    annealing->merit = merit(annealing->range->goal, &start);
    trigrams_update_all(&annealing->trigrams);
    return true;
}

/* Returns the board that it tried, or NULL after a failure. */
static const struct remembered *take_step(struct annealing *annealing, uint64_t number,
                                          struct error *error)
{
    struct random random = random_start(annealing->range->seed, number);
    const uint64_t climb = number % annealing->range->run_length / annealing->climb_length;
    const uint64_t step = number % annealing->range->run_length % annealing->climb_length;
    struct board_change change = {0};
    if (step) {
        change = make_change(annealing, &random);
    } else {
        if (climb)
            pool_offer(&annealing->pool, annealing->merit);
        else
            annealing->pool.count = 0;
        if (!start_climb(annealing, climb, &random, error))
            return NULL;
    }
    const struct remembered *board =
        workspace_has_time(annealing->tray->board.workspace) ? try_board(annealing) : NULL;
    if (!board)
        return NULL;
    if (step == 0 ||
        (board->is_allowed && accepts(annealing, step, annealing->merit, board->merit, &random)))
        annealing->merit = board->merit;
    else
        shake_undo(annealing->tray, change);
    for (size_t i = 0; i < COUNT_OF(change.cells); i++)
        trigrams_update(&annealing->trigrams, change.cells[i]);
    return board;
}

bool optimize_steps(struct tray *tray, const struct step_range *range, struct best_boards *found,
                    struct buffer *state, struct error *error)
{
    struct workspace *workspace = tray->board.workspace;
    struct censor censor;
    struct annealing annealing = {tray, range, found,
                                  .censor = avoided_wants_clean(&range->avoided) ? &censor : NULL};
    bool ok = prepare(&annealing) &&
              (!annealing.censor || censor_init(&censor, tray, &range->avoided.offensive)) &&
              (range->first % range->run_length == 0 || resume(&annealing, error));
    while (ok && found->steps < range->count) {
        const struct remembered *board =
            take_step(&annealing, range->first + found->steps++, error);
        ok = board;
        if (ok && board->is_allowed && board->merit >= range->target)
            break;
    }
    if (!ok)
        return workspace->halt ? workspace_explain(workspace, error) : false;
    tray_save(tray, state);
    pool_save(&annealing.pool, state);
    return true;
}
