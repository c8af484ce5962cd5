#include "daemon/deal/roll.h"

#include "daemon/deal/level.h"
#include "daemon/deal/long_words.h"
#include "daemon/deal/mend.h"
#include "daemon/deal/revive.h"
#include "daemon/fit/fit.h"

#include <inttypes.h>

enum {
    FAIR_DEALS = 500, /* for 16 cells */
    STEPS_BETWEEN_DEALS = 20000,
    DEALS_FOR_A_FIT = 50,
};

/* Some long words suit no board, so each gets only a few steps. */
enum { STEPS_FOR_A_FREE_CELL = 20, TRIES_FOR_A_FAILED_FIT = 50 };

/* Above this size, dead tiles are mended where they lie. Windows are quick to solve, so a try pays
 * for several times the board's cells in windows. */
enum { SMALL_BOARD_CELLS = 64, WINDOWED_BOARDS_FOR_A_TRY = 6 };

/* Some words and frames make monotony unavoidable, so only the first of many tries mind it. */
enum { FUSSY_TRIES = 3000, TRIES_TO_BE_FUSSY = 10 * FUSSY_TRIES };

struct rolling {
    struct tray *tray;
    const struct constraints *constraints;
    struct random random;
    struct solution *solution;
    struct fit_order order;
    struct censor *censor; /* NULL unless the board must be clean */
    struct long_words long_words;

    uint64_t tries;
    uint64_t next_deal; /* the try that starts afresh */
    struct shortfall closest;
    bool was_met[NUMBER_OF_MEASURES]; /* by some board */
};

uint64_t roll_default_tries(const struct tray *tray)
{
    return size_max(1600000 / size_max(tray->board.cell_count, 16), 20);
}

static void note_board(struct rolling *rolling, const struct shortfall *shortfall)
{
    if (shortfall->distance < rolling->closest.distance)
        rolling->closest = *shortfall;
    for (size_t i = 0; i < NUMBER_OF_MEASURES; i++)
        rolling->was_met[i] |= shortfall->parts[i] == 0;
}

/* Of those that the closest board missed, the one that it missed by most. One that no board met
 * goes first. */
static enum measure find_culprit(const struct rolling *rolling)
{
    const uint64_t *parts = rolling->closest.parts;
    const bool *was_met = rolling->was_met;
    enum measure worst = NUMBER_OF_MEASURES;
    for (enum measure i = 0; i < NUMBER_OF_MEASURES; i++)
        if (parts[i] && (worst == NUMBER_OF_MEASURES ||
                         (was_met[i] == was_met[worst] ? parts[i] > parts[worst] : !was_met[i])))
            worst = i;
    assert(worst < NUMBER_OF_MEASURES);
    return worst;
}

static bool give_up(const struct rolling *rolling, struct error *error)
{
    const enum measure culprit = find_culprit(rolling);
    struct buffer misses = {0};
    constraints_list_misses(rolling->constraints, &rolling->closest, &misses);
    error_format(
        error, ERROR_UNMET, "%s: no board met it%s in %" PRIu64 " tr%s%s; the closest missed %s%s",
        constraints_key(rolling->constraints, culprit),
        rolling->was_met[culprit] ? " together with the other constraints" : "", rolling->tries,
        rolling->tries == 1 ? "y" : "ies",
        rolling->tray->board.workspace->halt ? ", when time ran out" : "", buffer_string(&misses),
        rolling->closest.parts[MEASURE_OFFENCES] ? "; try " CLEAN_OFF : "");
    buffer_free(&misses);
    return false;
}

static uint64_t steps_before_next_deal(const struct rolling *rolling)
{
    const struct tray *tray = rolling->tray;
    if (rolling->long_words.count == 0) {
        const uint64_t fair_deals = FAIR_DEALS / (size_max(tray->board.cell_count, 16) / 16);
        return rolling->tries < fair_deals
                   ? 1
                   : STEPS_BETWEEN_DEALS - rolling->tries % STEPS_BETWEEN_DEALS;
    }
    uint64_t free_cells = 0;
    for (size_t cell = 0; cell < tray->board.cell_count; cell++)
        free_cells += tray->placed[cell] == TILE_UNSET;
    return 1 + STEPS_FOR_A_FREE_CELL * free_cells;
}

/* Fitting takes long, so one placement of the words serves many deals, and the last serves once the
 * steps are spent. */
static bool deal_afresh(struct rolling *rolling, struct error *error)
{
    struct tray *tray = rolling->tray;
    if (tray->word_count && rolling->tries % DEALS_FOR_A_FIT == 0 && rolling->order.steps &&
        !fit_place(tray, &rolling->order, &rolling->random, error) && rolling->tries == 0)
        return false;
    while (rolling->long_words.count && rolling->tries < rolling->constraints->tries &&
           workspace_has_time(tray->board.workspace) &&
           !long_words_place(&rolling->long_words, tray, &rolling->order.avoided, &rolling->random))
        rolling->tries += TRIES_FOR_A_FAILED_FIT;
    rolling->next_deal = rolling->tries + steps_before_next_deal(rolling);
    return shake_all(tray, &rolling->random, error);
}

/* A fresh board is mended. A change to a board is only judged, so that it can be undone. */
static size_t count_offences(struct rolling *rolling, bool is_fresh)
{
    if (!rolling->censor)
        return 0;
    if (!is_fresh)
        return censor_scan(rolling->censor, NULL, NULL);
    censor_place_words(rolling->censor);
    return mend_board(rolling->tray, rolling->censor, &rolling->random);
}

/* Accepts a slightly worse board too, to escape local minima. */
static bool accepts(struct rolling *rolling, uint64_t old, uint64_t new)
{
    const uint64_t cells = size_max(rolling->tray->board.cell_count, 16);
    const uint64_t made = WHOLE_WAY - size_min(old, WHOLE_WAY * 99 / 100);
    return new <= old + random_below(&rolling->random, 1 + made * 4 / 5 / cells);
}

/* The windows count as tries. The last try is kept for judging the result. */
static bool revive(struct rolling *rolling)
{
    const uint64_t for_a_try =
        (uint64_t)rolling->tray->board.cell_count * WINDOWED_BOARDS_FOR_A_TRY;
    const uint64_t tries_left = rolling->constraints->tries - rolling->tries - 2;
    const uint64_t allowed = size_min(tries_left, UINT32_MAX) * for_a_try + for_a_try - 1;
    uint64_t work = allowed;
    const bool ok =
        revive_tiles(rolling->tray, rolling->solution->tile_words, &work, &rolling->random);
    rolling->tries += (allowed - work) / for_a_try;
    return ok;
}

static uint64_t measure_monotony(const struct rolling *rolling)
{
    const bool is_fussy = rolling->constraints->is_puzzle && rolling->tries < FUSSY_TRIES &&
                          rolling->constraints->tries >= TRIES_TO_BE_FUSSY;
    return is_fussy ? level_monotony(&rolling->tray->board, rolling->solution) : 0;
}

static bool search_boards(struct rolling *rolling, struct error *error)
{
    struct tray *tray = rolling->tray;
    const struct constraints *constraints = rolling->constraints;
    struct workspace *workspace = tray->board.workspace;
    const struct workspace_position start = workspace->position;
    uint64_t distance = 0;
    bool was_revived = false;
    for (; rolling->tries < constraints->tries && workspace_has_time(workspace); rolling->tries++) {
        struct board_change change = {0};
        struct shortfall shortfall;
        const bool is_fresh = was_revived || rolling->tries >= rolling->next_deal;
        if (!is_fresh)
            change = shake_change(tray, tray->placed, &rolling->random);
        else if (!was_revived && !deal_afresh(rolling, error))
            return false;
        const size_t offences = count_offences(rolling, is_fresh);
        /* After a halt something was cut short, so the seed would not give this board again. */
        if (workspace->halt ||
            !constraints_measure(constraints, tray, offences, rolling->solution, &shortfall))
            break;
        const uint64_t new_distance = shortfall.distance + measure_monotony(rolling);
        if (new_distance == 0)
            return true;
        if (shortfall.distance)
            note_board(rolling, &shortfall);
        const bool is_kept = is_fresh || accepts(rolling, distance, new_distance);
        if (is_kept)
            distance = new_distance;
        else
            shake_undo(tray, change);
        was_revived = is_kept && shortfall.parts[MEASURE_DEAD_TILES] &&
                      tray->board.cell_count > SMALL_BOARD_CELLS &&
                      rolling->tries + 1 < constraints->tries && revive(rolling);
        workspace_rewind(workspace, start);
    }
    rolling->tries = size_min(rolling->tries, constraints->tries);
    if (rolling->closest.distance == UINT64_MAX ||
        (workspace->halt && workspace->halt != HALT_TIME))
        return workspace_explain(workspace, error);
    return give_up(rolling, error);
}

bool roll_board(struct tray *tray, const struct constraints *constraints, struct random random,
                struct solution *solution, struct error *error)
{
    if (!constraints_check(constraints, tray, error))
        return false;
    struct rolling rolling = {
        tray,
        constraints,
        random,
        solution,
        .order.avoided = constraints->avoided,
        .closest.distance = UINT64_MAX,
    };
    rolling.order.steps = fit_default_steps(tray, &rolling.order);
    /* An earlier board's long word must not stay. */
    if (constraints->min_longest)
        memcpy(tray->placed, tray->fixed, tray->board.cell_count * sizeof *tray->placed);
    struct workspace *workspace = tray->board.workspace;
    const struct workspace_position start = workspace->position;
    if (!long_words_list(&rolling.long_words, tray, constraints->min_longest, &rolling.random))
        return workspace_explain(workspace, error);
    struct censor censor;
    if (avoided_wants_clean(&constraints->avoided)) {
        if (!censor_init(&censor, tray, &constraints->avoided.offensive))
            return workspace_explain(workspace, error);
        rolling.censor = &censor;
    }
    const bool is_found = search_boards(&rolling, error);
    workspace_rewind(workspace, start);
    return is_found;
}
