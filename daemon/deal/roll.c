#include "daemon/deal/roll.h"

#include "daemon/fit/fit.h"
#include "daemon/search/search.h"
#include "daemon/tray/avoided.h"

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

/* `lift` is added to both sides of an upper bound. */
static bool measure_board(const struct tray *tray, const struct constraints *constraints,
                          uint64_t lift, struct solution *solution, struct shortfall *shortfall)
{
    const struct board *board = &tray->board;
    struct query query = {tray->lexicon, board, tray->rules,
                          constraints->no_dead_tiles ? WANT_TILES : WANT_TOTALS, NO_CELL};
    if (!search_solve(&query, board->workspace, solution))
        return false;
    *shortfall = (struct shortfall){
        .parts = {gap(constraints->min_words, solution->count),
                  gap(solution->count + lift, score_add(constraints->max_words, lift)),
                  gap(constraints->min_score, solution->score),
                  gap(solution->score + lift, score_add(constraints->max_score, lift))},
        .values = {solution->count, solution->count, solution->score, solution->score},
    };
    for (size_t cell = 0; constraints->no_dead_tiles && cell < board->cell_count; cell++)
        shortfall->values[DEAD_TILES] +=
            solution->tile_words[cell] == 0 && !tile_is_blocked(board_tile_at(board, cell));
    for (size_t i = 0; i < COUNT_OF(constraints->avoid); i++) {
        struct solution avoided = {0};
        if (constraints->avoid[i] &&
            !avoided_find(tray, constraints->avoid[i], WANT_TOTALS, &avoided))
            return false;
        shortfall->values[AVOIDED] += avoided.count;
    }
    if (tray->lexicon->max_tier && constraints->max_bonus_words != UINT64_MAX &&
        !count_bonus_words(tray, solution, &shortfall->values[BONUS_WORDS]))
        return false;
    shortfall->parts[BONUS_WORDS] =
        gap(shortfall->values[BONUS_WORDS] + 1, score_add(constraints->max_bonus_words, 1));
    shortfall->parts[DEAD_TILES] = shortfall->values[DEAD_TILES] * DEAD_TILE_DISTANCE;
    shortfall->parts[AVOIDED] = shortfall->values[AVOIDED] * AVOIDED_WORD_DISTANCE;
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        shortfall->distance += shortfall->parts[i];
    return true;
}

static bool give_up(const struct shortfall *closest, uint64_t tries, bool is_late,
                    struct error *error)
{
    static const struct {
        const char *key, *unit;
    } names[MEASURE_COUNT] = {{"min_words", "words"},
                              {"max_words", "words"},
                              {"min_score", "points"},
                              {"max_score", "points"},
                              {"no_dead_tiles", "dead tiles"},
                              {"avoid", "of those words"},
                              {"max_bonus_words", "bonus words"}};
    size_t worst = 0;
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        worst = closest->parts[i] > closest->parts[worst] ? i : worst;
    return FAIL(error, ERROR_UNMET,
                "%s: no board met it in %" PRIu64 " tries%s; the closest had %" PRIu64 " %s",
                names[worst].key, tries, is_late ? ", when time ran out" : "",
                closest->values[worst], names[worst].unit);
}

struct rolling {
    struct tray *tray;
    const struct constraints *constraints;
    struct random random;
    struct solution *solution;
    bool is_crowded; /* random paths found no room for the words */
    bool uses_fit;
    struct fit_order order;
};

/* Fitting takes long, so one placement serves many deals, and the last serves once the steps are
 * spent. */
static bool deal_afresh(struct rolling *rolling, uint64_t tries, struct error *error)
{
    struct tray *tray = rolling->tray;
    if (!rolling->uses_fit) {
        if (shake_all(tray, &rolling->random, error))
            return true;
        rolling->is_crowded = tray->word_count > 0;
        return false;
    }
    if (tries % DEALS_FOR_A_FIT == 0 && rolling->order.steps &&
        !fit_place(tray, &rolling->order, &rolling->random, error) && tries == 0)
        return error->code == ERROR_TIMEOUT && tray_refuse_placement(tray, error);
    return shake_around(tray, &rolling->random, error);
}

static bool search_boards(struct rolling *rolling, uint64_t lift, struct error *error)
{
    struct tray *tray = rolling->tray;
    const struct constraints *constraints = rolling->constraints;
    struct random *random = &rolling->random;
    struct workspace *workspace = tray->board.workspace;
    const struct workspace_position start = workspace->position;
    const uint64_t cells = size_max(tray->board.cell_count, 16);
    struct shortfall closest = {.distance = UINT64_MAX};
    uint64_t distance = 0;
    uint64_t tries = 0;
    for (; tries < constraints->tries && workspace_has_time(workspace); tries++) {
        struct board_change change = {0};
        struct shortfall shortfall;
        bool is_fresh = tries <= FAIR_DEALS / (cells / 16) || tries % STEPS_BETWEEN_DEALS == 0;
        if (!is_fresh)
            change = shake_change(tray, tray->placed, random);
        else if (!deal_afresh(rolling, tries, error))
            return false;
        if (workspace->halt) /* a fit was cut short, so the seed would not give this board again */
            break;
        bool is_measured = measure_board(tray, constraints, lift, rolling->solution, &shortfall);
        workspace_rewind(workspace, start);
        if (!is_measured)
            break;
        if (shortfall.distance == 0)
            return true;
        closest = shortfall.distance < closest.distance ? shortfall : closest;
        /* Accept a slightly worse board, to escape local minima. */
        uint64_t made = WHOLE_WAY - size_min(distance, WHOLE_WAY * 99 / 100);
        if (is_fresh ||
            shortfall.distance <= distance + random_below(random, 1 + made * 4 / 5 / cells))
            distance = shortfall.distance;
        else
            shake_undo(tray, change);
    }
    if (tries == 0 || (workspace->halt && workspace->halt != HALT_TIME))
        return workspace_explain(workspace, error);
    return give_up(&closest, tries, workspace->halt == HALT_TIME, error);
}

/* Every board is the whole way from a bound of 0, so the search has no slope to follow. Seeded
 * boards depend on that search, so it still goes first, and a second one lifts the bound and the
 * totals by 1.
 */
static bool search_twice(struct rolling *rolling, struct error *error)
{
    const struct constraints *constraints = rolling->constraints;
    return search_boards(rolling, 0, error) ||
           ((constraints->max_words == 0 || constraints->max_score == 0) &&
            !rolling->tray->board.workspace->halt && search_boards(rolling, 1, error));
}

/* Seeded boards depend on the random paths too, so words are fitted only after those have failed.
 */
bool roll_board(struct tray *tray, const struct constraints *constraints, struct random random,
                struct solution *solution, struct error *error)
{
    if (constraints->min_words > constraints->max_words)
        return FAIL(error, ERROR_UNMET, "min_words: it is above max_words");
    if (constraints->min_score > constraints->max_score)
        return FAIL(error, ERROR_UNMET, "min_score: it is above max_score");
    for (size_t i = 0; i < COUNT_OF(constraints->avoid); i++)
        if (constraints->avoid[i] && !avoided_check_words(tray, constraints->avoid[i], error))
            return error->code == ERROR_UNMET && FAIL_AT(error, "avoid: ");
    struct rolling rolling = {tray, constraints, random, .solution = solution};
    if (search_twice(&rolling, error))
        return true;
    if (!rolling.is_crowded || tray->board.workspace->halt)
        return false;
    rolling.uses_fit = true;
    rolling.order = (struct fit_order){.avoid = {constraints->avoid[0], constraints->avoid[1]},
                                       .steps = fit_default_steps(tray)};
    return search_boards(&rolling, 1, error);
}
