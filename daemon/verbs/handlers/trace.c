/* trace: judges one dragged path. */
#include "daemon/referee/trace.h"
#include "daemon/verbs/cost.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"

/* A cell that the board lacks is the program's mistake and not the player's, so it is an error. */
static bool read_path(struct request *request, const struct board *board, struct span cells,
                      struct path *path)
{
    struct move *moves =
        workspace_allocate(board->workspace, span_count(cells, ',') + 1, sizeof *moves);
    if (!moves)
        return request_halted(request);
    *path = (struct path){.moves = moves};
    for (struct span item; wire_next_item(&cells, &item);) {
        uint64_t cell = 0;
        if (!span_to_number(item, &cell) || cell >= board->cell_count)
            return FAIL(request->error, ERROR_BAD_VALUE,
                        "a path's cells are numbers from 0 to %u, not \"%.*s\"",
                        board->cell_count - 1, SHOWN(item));
        moves[path->count++] = (struct move){(uint32_t)cell, 0};
    }
    return path->count || FAIL(request->error, ERROR_BAD_VALUE, "a path has at least one cell");
}

static bool answer_trace(struct request *request)
{
    struct buffer *out = request->out;
    struct span rest = request_rest(request);
    struct span cells;
    struct span word = {0};
    struct board board;
    struct query query;
    struct path path;
    struct trace trace;
    wire_next_argument(&rest, &cells);
    if (request->argument_count > 2)
        wire_next_argument(&rest, &word);
    if (!reply_take_query(request, &board, WANT_PATHS, &query) ||
        !read_path(request, &board, cells, &path))
        return false;
    if (!trace_judge(&query, &path, word, &request->context->forms, &trace))
        return request_halted(request);
    buffer_add_text(out, "ok");
    wire_add_field(out, FIELD_WORD, trace.text);
    wire_add_field(out, FIELD_VERDICT, span_of(verdict_token(trace.verdict)));
    wire_add_number(out, FIELD_SCORE, trace.path.score);
    wire_add_boolean(out, FIELD_PREFIX, trace.is_prefix);
    wire_add_boolean(out, FIELD_ONWARD, trace.can_grow);
    if (trace.word) {
        reply_add_path_notes(out, &board, &trace.path);
        reply_add_tier(out, query.lexicon, trace.word);
        reply_add_others_than(out, trace.word, trace.text);
    }
    return request_end(request);
}

const struct handler trace_handler = {answer_trace, .rules = LINE_RULES, .lane = LANE_QUICK,
                                      .cost = cost_of_trace};
