/* optimize: some steps of a search for the best boards. */
#include "daemon/game/optimize.h"
#include "daemon/verbs/deal.h"
#include "daemon/verbs/handler.h"

#include <inttypes.h>

enum { OPTIMIZE_CELLS_MAX = 65536 };

static bool read_range(struct request *request, struct deal *deal, struct step_range *range)
{
    *range = (struct step_range){
        .seed = deal->seed,
        .first = request_number(request, KEY_FIRST),
        .count = request_number(request, KEY_BOARDS),
        .run_length = request_number_or(request, KEY_RUN, optimize_default_run(&deal->dealer)),
        .goal = (enum goal)request_number(request, KEY_GOAL),
        .target = request_number(request, KEY_TARGET),
        .top = request_number(request, KEY_TOP_BOARDS),
    };
    return range->first % range->run_length == 0 ||
           dealer_load(&deal->dealer, request_text(request, KEY_STATE)) ||
           FAIL(request->error, ERROR_BAD_VALUE,
                "first is inside a run, so state must be that of the reply that ended there");
}

static bool answer_optimize(struct request *request)
{
    struct deal deal;
    struct step_range range;
    struct best_boards found;
    if (!deal_start(&deal, request, OPTIMIZE_CELLS_MAX) || !read_range(request, &deal, &range) ||
        !optimize_run(&deal.dealer, &range, &found, request->error))
        return false;
    struct board board = deal.dealer.board;
    for (const struct best_board *best = found.best; best < found.best + found.count; best++) {
        board.cells = best->cells;
        deal_add_board(request->out, &board, best->score, best->words);
        wire_add_field(request->out, FIELD_CLASS, span_of(""));
        buffer_printf(request->out, "%016" PRIx64 "\n", best->class);
    }
    deal_add_totals(request->out, &deal, found.steps);
    wire_add_number(request->out, FIELD_RUN, range.run_length);
    wire_add_field(request->out, FIELD_STATE, span_of(""));
    dealer_save(&deal.dealer, request->out);
    return request_end(request);
}

const struct handler optimize_handler = {answer_optimize, .rules = GAME_RULES, .lane = LANE_LONG};
