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

/* Folding can make a word longer or shorter than its spelling shows. */
static void add_words_with_lengths(struct buffer *out, const struct query *query,
                                   const struct hit *hits, size_t count)
{
    for (const struct hit *hit = hits; hit < hits + count; hit++)
        reply_add_word_with(out, query, hit, FIELD_LENGTH, hit->word->length);
}

static bool answer_solve(struct request *request)
{
    struct board board;
    struct query query;
    struct solution solution;
    if (!reply_take_query(request, &board, WANT_PACKING, &query))
        return false;
    const enum order order = (enum order)request_number(request, KEY_SORT);
    if (!search_solve(&query, board.workspace, &solution) ||
        !solution_sort(&solution, order, board.workspace))
        return request_halted(request);
    const size_t shown = reply_count_shown(request, solution.count);
    if (order == ORDER_LENGTH)
        add_words_with_lengths(request->out, &query, solution.hits, shown);
    else
        reply_add_words(request->out, "word", &query, solution.hits, shown);
    reply_add_totals(request->out, &solution);
    return reply_end_list(request, solution.count);
}

const struct handler score_handler = {answer_score, .rules = GAME_RULES, .lane = LANE_QUICK,
                                      .cost = cost_of_search};
const struct handler solve_handler = {answer_solve, .rules = GAME_RULES, .lane = LANE_QUICK,
                                      .cost = cost_of_search};
