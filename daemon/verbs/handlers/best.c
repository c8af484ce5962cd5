/* best: the moves that score most. */
#include "daemon/search/search.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"

static bool add_moves(struct request *request, const struct query *query, size_t *shown)
{
    struct workspace *workspace = query->board->workspace;
    const struct workspace_position start = workspace->position;
    struct solution moves;
    if (!search_best(query, request_number(request, KEY_TOP_MOVES), workspace, &moves))
        return request_halted(request);
    for (size_t i = 0; i < moves.count; i++) {
        if (request_number(request, KEY_EACH_SWAP))
            reply_add_word_with(request->out, query, &moves.hits[i], FIELD_SWAPS,
                                query->rules->swaps);
        else
            reply_add_words(request->out, "word", query, &moves.hits[i], 1);
    }
    *shown += moves.count;
    workspace_rewind(workspace, start);
    return true;
}

static bool answer_best(struct request *request)
{
    struct board board;
    struct query query;
    size_t shown = 0;
    if (!reply_take_query(request, &board, WANT_PATHS, &query))
        return false;
    if (request_number(request, KEY_EACH_SWAP)) {
        struct rules fewer = *request->rules;
        struct query with_fewer = query;
        with_fewer.rules = &fewer;
        for (fewer.swaps = 0; fewer.swaps < request->rules->swaps; fewer.swaps++)
            if (!add_moves(request, &with_fewer, &shown))
                return false;
    }
    if (!add_moves(request, &query, &shown))
        return false;
    buffer_add_text(request->out, "ok");
    wire_add_number(request->out, FIELD_SHOWN, shown);
    return request_end(request);
}

const struct handler best_handler = {answer_best, .rules = LINE_RULES, .lane = LANE_QUICK};
