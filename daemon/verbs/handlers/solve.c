/* solve and score: the words on a board, and their totals. */
#include "daemon/search/order.h"
#include "daemon/search/search.h"
#include "daemon/verbs/cost.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"

static bool answer_score(struct request *request)
{
    struct board board;
    struct query query;
    struct solution solution;
    if (!reply_take_query(request, &board, WANT_TOTALS, &query))
        return false;
    if (!search_solve(&query, board.workspace, &solution))
        return request_halted(request);
    reply_add_totals(request->out, &solution);
    return request_end(request);
}

static bool answer_solve(struct request *request)
{
    struct board board;
    struct query query;
    struct solution solution;
    if (!reply_take_query(request, &board, WANT_PATHS, &query))
        return false;
    if (!search_solve(&query, board.workspace, &solution) ||
        !solution_sort(&solution, (enum order)request_number(request, KEY_SORT), board.workspace))
        return request_halted(request);
    reply_add_words(request->out, "word", &query, solution.hits,
                    reply_count_shown(request, solution.count));
    reply_add_totals(request->out, &solution);
    return reply_end_list(request, solution.count);
}

const struct handler score_handler = {answer_score, .rules = GAME_RULES, .lane = LANE_QUICK,
                                      .cost = cost_of_search};
const struct handler solve_handler = {answer_solve, .rules = GAME_RULES, .lane = LANE_QUICK,
                                      .cost = cost_of_search};
