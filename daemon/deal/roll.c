#include "daemon/deal/roll.h"

#include "daemon/deal/mend.h"
#include "daemon/fit/fit.h"
#include "daemon/search/search.h"

#include <inttypes.h>

/* Distances are in millionths of what was asked for. */
enum {
    FAIR_DEALS = 500,
    STEPS_BETWEEN_DEALS = 20000,
    DEALS_FOR_A_FIT = 50,
    WHOLE_WAY = 1000000,
    DEAD_TILE_DISTANCE = WHOLE_WAY / 20,
    AVOIDED_WORD_DISTANCE = WHOLE_WAY / 10,
};

enum measure {
    MIN_WORDS,
    MAX_WORDS,
    MIN_SCORE,
    MAX_SCORE,
    DEAD_TILES,
    AVOIDED,
    OFFENCES,
    BONUS_WORDS,
    MEASURE_COUNT
};

struct shortfall {
    uint64_t distance;
    uint64_t parts[MEASURE_COUNT];
    uint64_t values[MEASURE_COUNT];
};

uint64_t roll_default_tries(const struct tray *tray)
{
    return size_max(1600000 / size_max(tray->board.cell_count, 16), 20);
}

/* How far `high` is below `low`, as a share of `low`. */
static uint64_t gap(uint64_t low, uint64_t high)
{
    return low <= high ? 0 : 1 + (uint64_t)((unsigned __int128)(low - high) * WHOLE_WAY / low);
}

static bool count_bonus_words(const struct tray *tray, const struct solution *shown,
                              uint64_t *count)
{
    const struct lexicon whole = lexicon_with_bonus(tray->lexicon);
    const struct query query = {&whole, &tray->board, tray->rules, WANT_TOTALS, NO_CELL};
    struct solution solution;
    if (!search_solve(&query, tray->board.workspace, &solution))
        return false;
    *count = solution.count - shown->count;
    return true;
}

/* How far `value` is above `most`. Both are lifted by 1, so that the search has a slope to follow
 * even towards a bound of 0. */
static uint64_t excess(uint64_t value, uint64_t most)
{
    return gap(value + 1, score_add(most, 1));
}

static bool measure_board(const struct tray *tray, const struct constraints *constraints,
                          uint64_t offences, struct solution *solution, struct shortfall *shortfall)
{
    const struct board *board = &tray->board;
    struct query query = {tray->lexicon, board, tray->rules,
                          constraints->no_dead_tiles ? WANT_TILES : WANT_TOTALS, NO_CELL};
    if (!search_solve(&query, board->workspace, solution))
        return false;
    *shortfall = (struct shortfall){
        .parts = {gap(constraints->min_words, solution->count),
                  excess(solution->count, constraints->max_words),
                  gap(constraints->min_score, solution->score),
                  excess(solution->score, constraints->max_score)},
        .values = {solution->count, solution->count, solution->score,
                   solution->score, [OFFENCES] = offences},
    };
    for (size_t cell = 0; constraints->no_dead_tiles && cell < board->cell_count; cell++)
        shortfall->values[DEAD_TILES] +=
            solution->tile_words[cell] == 0 && !tile_is_blocked(board_tile_at(board, cell));
    for (size_t i = 0; i < COUNT_OF(constraints->avoided.lists); i++) {
        struct solution avoided = {0};
        if (constraints->avoided.lists[i] &&
            !avoided_find(tray, constraints->avoided.lists[i], WANT_TOTALS, &avoided))
            return false;
        shortfall->values[AVOIDED] += avoided.count;
    }
    if (tray->lexicon->max_tier && constraints->max_bonus_words != UINT64_MAX &&
        !count_bonus_words(tray, solution, &shortfall->values[BONUS_WORDS]))
        return false;
    shortfall->parts[BONUS_WORDS] =
        excess(shortfall->values[BONUS_WORDS], constraints->max_bonus_words);
    shortfall->parts[DEAD_TILES] = shortfall->values[DEAD_TILES] * DEAD_TILE_DISTANCE;
    shortfall->parts[AVOIDED] = shortfall->values[AVOIDED] * AVOIDED_WORD_DISTANCE;
    shortfall->parts[OFFENCES] = offences * AVOIDED_WORD_DISTANCE;
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        shortfall->distance += shortfall->parts[i];
    return true;
}

struct rolling {
    struct tray *tray;
    const struct constraints *constraints;
    struct random random;
    struct solution *solution;
    struct fit_order order;
    struct censor *censor; /* NULL unless the board must be clean */

    uint64_t tries;
    struct shortfall closest;
    bool was_met[MEASURE_COUNT]; /* by some board */
};

static void note_board(struct rolling *rolling, const struct shortfall *shortfall)
{
    if (shortfall->distance < rolling->closest.distance)
        rolling->closest = *shortfall;
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        rolling->was_met[i] |= shortfall->parts[i] == 0;
}

/* Of those that the closest board missed, the one that it missed by most. One that no board met
 * goes first. */
static size_t find_culprit(const struct rolling *rolling)
{
    const uint64_t *parts = rolling->closest.parts;
    const bool *was_met = rolling->was_met;
    size_t worst = MEASURE_COUNT;
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        if (parts[i] && (worst == MEASURE_COUNT ||
                         (was_met[i] == was_met[worst] ? parts[i] > parts[worst] : !was_met[i])))
            worst = i;
    assert(worst < MEASURE_COUNT);
    return worst;
}

static bool give_up(const struct rolling *rolling, struct error *error)
{
    static const struct {
        const char *key, *unit;
    } names[MEASURE_COUNT] = {
        [MIN_WORDS] = {"min_words", "word"},
        [MAX_WORDS] = {"max_words", "word"},
        [MIN_SCORE] = {"min_score", "point"},
        [MAX_SCORE] = {"max_score", "point"},
        [DEAD_TILES] = {"no_dead_tiles", "dead tile"},
        [AVOIDED] = {"avoid", "avoided word"},
        [OFFENCES] = {"clean", "offensive word"},
        [BONUS_WORDS] = {"max_bonus_words", "bonus word"},
    };
    const struct shortfall *closest = &rolling->closest;
    const size_t culprit = find_culprit(rolling);
    struct buffer misses = {0};
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        if (closest->parts[i])
            buffer_printf(&misses, "%s%s (%" PRIu64 " %s%s)", misses.size ? ", " : "", names[i].key,
                          closest->values[i], names[i].unit, plural(closest->values[i]));
    error_format(
        error, ERROR_UNMET, "%s: no board met it%s in %" PRIu64 " tries%s; the closest missed %s%s",
        names[culprit].key, rolling->was_met[culprit] ? " together with the other constraints" : "",
        rolling->tries, rolling->tray->board.workspace->halt ? ", when time ran out" : "",
        buffer_string(&misses), closest->parts[OFFENCES] ? "; try " CLEAN_OFF : "");
    buffer_free(&misses);
    return false;
}

/* Fitting takes long, so one placement of the words serves many deals, and the last serves once the
 * steps are spent. */
static bool deal_afresh(struct rolling *rolling, struct error *error)
{
    struct tray *tray = rolling->tray;
    if (tray->word_count && rolling->tries % DEALS_FOR_A_FIT == 0 && rolling->order.steps &&
        !fit_place(tray, &rolling->order, &rolling->random, error) && rolling->tries == 0)
        return false;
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

static bool search_boards(struct rolling *rolling, struct error *error)
{
    struct tray *tray = rolling->tray;
    const struct constraints *constraints = rolling->constraints;
    struct random *random = &rolling->random;
    struct workspace *workspace = tray->board.workspace;
    const struct workspace_position start = workspace->position;
    const uint64_t cells = size_max(tray->board.cell_count, 16);
    uint64_t distance = 0;
    for (; rolling->tries < constraints->tries && workspace_has_time(workspace); rolling->tries++) {
        struct board_change change = {0};
        struct shortfall shortfall;
        const bool is_fresh = rolling->tries <= FAIR_DEALS / (cells / 16) ||
                              rolling->tries % STEPS_BETWEEN_DEALS == 0;
        if (!is_fresh)
            change = shake_change(tray, tray->placed, random);
        else if (!deal_afresh(rolling, error))
            return false;
        const size_t offences = count_offences(rolling, is_fresh);
        if (workspace
                ->halt) /* something was cut short, so the seed would not give this board again */
            break;
        const bool is_measured =
            measure_board(tray, constraints, offences, rolling->solution, &shortfall);
        workspace_rewind(workspace, start);
        if (!is_measured)
            break;
        if (shortfall.distance == 0)
            return true;
        note_board(rolling, &shortfall);
        /* Accept a slightly worse board, to escape local minima. */
        uint64_t made = WHOLE_WAY - size_min(distance, WHOLE_WAY * 99 / 100);
        if (is_fresh ||
            shortfall.distance <= distance + random_below(random, 1 + made * 4 / 5 / cells))
            distance = shortfall.distance;
        else
            shake_undo(tray, change);
    }
    if (rolling->tries == 0 || (workspace->halt && workspace->halt != HALT_TIME))
        return workspace_explain(workspace, error);
    return give_up(rolling, error);
}

bool roll_board(struct tray *tray, const struct constraints *constraints, struct random random,
                struct solution *solution, struct error *error)
{
    if (constraints->min_words > constraints->max_words)
        return FAIL(error, ERROR_UNMET, "min_words: it is above max_words");
    if (constraints->min_score > constraints->max_score)
        return FAIL(error, ERROR_UNMET, "min_score: it is above max_score");
    for (size_t i = 0; i < COUNT_OF(constraints->avoided.lists); i++)
        if (constraints->avoided.lists[i] &&
            !avoided_check_words(tray, constraints->avoided.lists[i], error))
            return error->code == ERROR_UNMET && FAIL_AT(error, "avoid: ");
    struct rolling rolling = {
        tray,
        constraints,
        random,
        solution,
        .order.avoided = constraints->avoided,
        .closest.distance = UINT64_MAX,
    };
    rolling.order.steps = fit_default_steps(tray, &rolling.order);
    struct workspace *workspace = tray->board.workspace;
    const struct workspace_position start = workspace->position;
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
