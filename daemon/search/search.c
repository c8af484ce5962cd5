/* The one place where a way of searching is chosen: the fastest that does not decline. */
#include "daemon/search/search.h"

#include "daemon/search/general.h"
#include "daemon/search/large.h"
#include "daemon/search/small.h"

static enum outcome (*const methods[])(struct search *search) = {
    [METHOD_SMALL] = small_search,
    [METHOD_LARGE] = large_search,
    [METHOD_GENERAL] = general_search,
};

static enum outcome search_dictionary(struct search *search, const struct dictionary *dictionary,
                                      enum method first, enum method last)
{
    enum outcome outcome = OUTCOME_DECLINED;
    search->dictionary = dictionary;
    for (size_t method = first; method <= last && outcome == OUTCOME_DECLINED; method++)
        outcome = methods[method](search);
    return outcome;
}

static enum outcome solve(const struct query *query, struct workspace *workspace,
                          struct solution *solution, enum method first, enum method last)
{
    struct search search = {.query = *query,
                            .workspace = workspace,
                            .traits = board_traits(query->board),
                            .solution = solution};
    *solution = (struct solution){0};
    if (!scoring_init(&search.scoring, query->board, search.traits, query->rules))
        return OUTCOME_HALTED;
    if (query_wants(query, WANT_TILES)) {
        solution->tile_words = workspace_allocate_zeroed(workspace, query->board->cell_count,
                                                         sizeof *solution->tile_words);
        if (!solution->tile_words)
            return OUTCOME_HALTED;
    }
    enum outcome outcome = search_dictionary(&search, query->lexicon->base, first, last);
    if (outcome == OUTCOME_SOLVED && query->lexicon->overlay)
        outcome = search_dictionary(&search, query->lexicon->overlay, first, last);
    if (outcome == OUTCOME_SOLVED && solution->score > SCORE_MAX) {
        workspace_halt(workspace, HALT_SCORE);
        return OUTCOME_HALTED;
    }
    return outcome;
}

bool search_solve(const struct query *query, struct workspace *workspace, struct solution *solution)
{
    return solve(query, workspace, solution, METHOD_SMALL, METHOD_GENERAL) == OUTCOME_SOLVED;
}

enum outcome search_solve_by(enum method method, const struct query *query,
                             struct workspace *workspace, struct solution *solution)
{
    return solve(query, workspace, solution, method, method);
}
