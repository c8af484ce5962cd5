/* The one place where a way of searching is chosen: the fastest that does not decline. */
#include "daemon/search/search.h"

#include "daemon/search/best/best.h"
#include "daemon/search/general/general.h"
#include "daemon/search/large/large.h"
#include "daemon/search/order.h"
#include "daemon/search/small/small.h"
#include "daemon/search/straight/straight.h"

static_assert(LINE_RULES == ALL_RULES, "some method must serve a new rule, whatever the board");

static bool serves(const struct method *method, const struct search *search)
{
    const struct query *query = &search->query;
    return !(search->traits & ~method->traits) &&
           !(query->wants & ~(method->wants | (WANT_PACKING & ~WANT_PATHS))) &&
           (method->takes_through || query->through == NO_CELL) &&
           rules_are_default(query->rules, ALL_RULES & ~method->rules);
}

/* `methods` ends with NULL. */
static enum outcome search_dictionary(struct search *search, const struct dictionary *dictionary,
                                      const struct method *const *methods)
{
    enum outcome outcome = OUTCOME_DECLINED;
    search->dictionary = dictionary;
    for (; *methods && outcome == OUTCOME_DECLINED; methods++)
        if (serves(*methods, search))
            outcome = (*methods)->search(search);
    return outcome;
}

static bool start_counts(const struct search *search, uint32_t **counts)
{
    *counts = workspace_allocate_zeroed(search->workspace, search->query.board->cell_count,
                                        sizeof **counts);
    return *counts;
}

static enum outcome solve(const struct query *query, size_t top, struct workspace *workspace,
                          struct solution *solution, const struct method *const *methods)
{
    struct search search = {.query = *query,
                            .workspace = workspace,
                            .traits = board_traits(query->board),
                            .top = top,
                            .solution = solution};
    *solution = (struct solution){.dictionary = query->lexicon->base};
    if (!scoring_init(&search.scoring, query->board, search.traits, query->rules))
        return OUTCOME_HALTED;
    if ((query_wants(query, WANT_TILES) && !start_counts(&search, &solution->tile_words)) ||
        (query_wants(query, WANT_STARTS) && !start_counts(&search, &solution->tile_starts)))
        return OUTCOME_HALTED;
    enum outcome outcome = OUTCOME_SOLVED;
    for (size_t i = 0; outcome == OUTCOME_SOLVED && lexicon_layer(query->lexicon, i); i++)
        outcome = search_dictionary(&search, lexicon_layer(query->lexicon, i), methods);
    if (outcome == OUTCOME_SOLVED && solution->score > SCORE_MAX) {
        workspace_halt(workspace, HALT_SCORE);
        return OUTCOME_HALTED;
    }
    return outcome;
}

bool search_solve(const struct query *query, struct workspace *workspace, struct solution *solution)
{
    static const struct method *const methods[] = {&small_method, &large_method, &general_method,
                                                   &straight_method, NULL};
    enum outcome outcome = solve(query, SIZE_MAX, workspace, solution, methods);
    assert(outcome != OUTCOME_DECLINED); /* the last two serve everything */
    return outcome == OUTCOME_SOLVED;
}

bool search_best(const struct query *query, size_t top, struct workspace *workspace,
                 struct solution *solution)
{
    static const struct method *const methods[] = {&best_method,    &small_method,    &large_method,
                                                   &general_method, &straight_method, NULL};
    assert(query->wants == WANT_PATHS);
    *solution = (struct solution){0};
    enum outcome outcome = top ? solve(query, top, workspace, solution, methods) : OUTCOME_SOLVED;
    if (outcome != OUTCOME_SOLVED || !solution_sort(solution, ORDER_SCORE, workspace))
        return false;
    solution->count = size_min(solution->count, top);
    return solution->count == 0 || solution->hits[0].path.score <= SCORE_MAX ||
           workspace_halt(workspace, HALT_SCORE);
}

enum outcome search_solve_by(const struct method *method, const struct query *query,
                             struct workspace *workspace, struct solution *solution)
{
    return solve(query, SIZE_MAX, workspace, solution, (const struct method *[]){method, NULL});
}
