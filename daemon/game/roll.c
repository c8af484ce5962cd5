#include "daemon/game/roll.h"

#include "daemon/search/search.h"

#include <inttypes.h>

/* Distances are in millionths of what was asked for. */
enum {
    FAIR_DEALS = 500,
    STEPS_BETWEEN_DEALS = 20000,
    WHOLE_WAY = 1000000,
    DEAD_TILE_DISTANCE = WHOLE_WAY / 20,
    AVOIDED_WORD_DISTANCE = WHOLE_WAY / 10,
};

enum measure { MIN_WORDS, MAX_WORDS, MIN_SCORE, MAX_SCORE, DEAD_TILES, AVOIDED, MEASURE_COUNT };

struct verdict {
    uint64_t distance;
    uint64_t parts[MEASURE_COUNT];
    uint64_t values[MEASURE_COUNT];
};

uint64_t roll_default_tries(const struct tray *tray)
{
    return size_max(1600000 / size_max(tray->board.cell_count, 16), 20);
}

static uint64_t gap(uint64_t low, uint64_t high)
{
    return low <= high ? 0 : 1 + (uint64_t)((unsigned __int128)(low - high) * WHOLE_WAY / low);
}

static bool count_avoided(const struct tray *tray, const struct dictionary *avoid, uint64_t *count)
{
    struct rules any_length = *tray->rules;
    any_length.min_length = 1;
    any_length.max_length = WORD_LETTERS_MAX;
    struct query query = {&(struct lexicon){.base = avoid}, &tray->board, &any_length, WANT_TOTALS,
                          NO_CELL};
    struct solution solution;
    bool ok = search_solve(&query, tray->board.workspace, &solution);
    *count = solution.count;
    return ok;
}

static bool judge(const struct tray *tray, const struct constraints *constraints,
                  struct solution *solution, struct verdict *verdict)
{
    const struct board *board = &tray->board;
    struct query query = {tray->lexicon, board, tray->rules,
                          constraints->no_dead_tiles ? WANT_TILES : WANT_TOTALS, NO_CELL};
    if (!search_solve(&query, board->workspace, solution))
        return false;
    *verdict = (struct verdict){
        .parts = {gap(constraints->min_words, solution->count),
                  gap(solution->count, constraints->max_words),
                  gap(constraints->min_score, solution->score),
                  gap(solution->score, constraints->max_score)},
        .values = {solution->count, solution->count, solution->score, solution->score},
    };
    for (size_t cell = 0; constraints->no_dead_tiles && cell < board->cell_count; cell++)
        verdict->values[DEAD_TILES] +=
            solution->tile_words[cell] == 0 && !tile_is_blocked(board_tile_at(board, cell));
    if (constraints->avoid && !count_avoided(tray, constraints->avoid, &verdict->values[AVOIDED]))
        return false;
    verdict->parts[DEAD_TILES] = verdict->values[DEAD_TILES] * DEAD_TILE_DISTANCE;
    verdict->parts[AVOIDED] = verdict->values[AVOIDED] * AVOIDED_WORD_DISTANCE;
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        verdict->distance += verdict->parts[i];
    return true;
}

static bool give_up(const struct verdict *closest, uint64_t tries, bool is_late,
                    struct error *error)
{
    static const struct {
        const char *key, *unit;
    } names[MEASURE_COUNT] = {{"min_words", "words"},          {"max_words", "words"},
                              {"min_score", "points"},         {"max_score", "points"},
                              {"no_dead_tiles", "dead tiles"}, {"avoid", "of those words"}};
    size_t worst = 0;
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        worst = closest->parts[i] > closest->parts[worst] ? i : worst;
    return FAIL(error, ERROR_UNMET,
                "%s: no board met it in %" PRIu64 " tries%s; the closest had %" PRIu64 " %s",
                names[worst].key, tries, is_late ? ", when time ran out" : "",
                closest->values[worst], names[worst].unit);
}

bool roll_board(struct tray *tray, const struct constraints *constraints, struct random random,
                struct solution *solution, struct error *error)
{
    if (constraints->min_words > constraints->max_words)
        return FAIL(error, ERROR_UNMET, "min_words: it is above max_words");
    if (constraints->min_score > constraints->max_score)
        return FAIL(error, ERROR_UNMET, "min_score: it is above max_score");

    struct workspace *workspace = tray->board.workspace;
    const struct workspace_position start = workspace->position;
    const uint64_t cells = size_max(tray->board.cell_count, 16);
    struct verdict closest = {.distance = UINT64_MAX};
    uint64_t distance = 0;
    uint64_t tries = 0;
    for (; tries < constraints->tries && workspace_has_time(workspace); tries++) {
        struct tray_change change = {0};
        struct verdict verdict;
        bool is_fresh = tries <= FAIR_DEALS / (cells / 16) || tries % STEPS_BETWEEN_DEALS == 0;
        if (!is_fresh)
            change = tray_change(tray, tray->placed, &random);
        else if (!tray_deal(tray, &random, error))
            return false;
        bool is_judged = judge(tray, constraints, solution, &verdict);
        workspace_rewind(workspace, start);
        if (!is_judged)
            break;
        if (verdict.distance == 0)
            return true;
        closest = verdict.distance < closest.distance ? verdict : closest;
        /* To get out of a hollow, a board may give up a little of the way that was made. */
        uint64_t made = WHOLE_WAY - size_min(distance, WHOLE_WAY * 99 / 100);
        if (is_fresh ||
            verdict.distance <= distance + random_below(&random, 1 + made * 4 / 5 / cells))
            distance = verdict.distance;
        else
            tray_undo(tray, change);
    }
    if (tries == 0 || (workspace->halt && workspace->halt != HALT_TIME))
        return workspace_explain(workspace, error);
    return give_up(&closest, tries, workspace->halt == HALT_TIME, error);
}
