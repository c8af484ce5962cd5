/* optimize: some steps of a search for the best boards. */
#include "daemon/deal/optimize.h"
#include "daemon/tray/state.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/tray_request.h"

#include <inttypes.h>

enum { OPTIMIZE_CELLS_MAX = 65536 };

static bool read_range(struct request *request, struct seeded_tray *seeded,
                       struct step_range *range)
{
    *range = (struct step_range){
        .seed = seeded->seed,
        .first = request_number(request, KEY_FIRST),
        .count = request_number(request, KEY_BOARDS),
        .run_length = request_number_or(request, KEY_RUN, optimize_default_run(&seeded->tray)),
        .goal = (enum goal)request_number(request, KEY_GOAL),
        .target = request_number(request, KEY_TARGET),
        .top = request_number(request, KEY_TOP_BOARDS),
    };
    return range->first % range->run_length == 0 ||
           tray_load(&seeded->tray, request_text(request, KEY_STATE)) ||
           FAIL(request->error, ERROR_BAD_VALUE,
                "first is inside a run, so state must be that of the reply that ended there");
}

static bool answer_optimize(struct request *request)
{
    struct seeded_tray seeded;
    struct step_range range;
    struct best_boards found;
    if (!tray_request_open(&seeded, request, OPTIMIZE_CELLS_MAX) ||
        !read_range(request, &seeded, &range) ||
        !tray_request_avoided(request, false, &range.avoided))
        return false;
    const bool ok = optimize_steps(&seeded.tray, &range, &found, request->error);
    avoided_release(&range.avoided);
    if (!ok)
        return false;
    struct board board = seeded.tray.board;
    for (const struct best_board *best = found.best; best < found.best + found.count; best++) {
        board.cells = best->cells;
        tray_request_add_board(request->out, &board, best->score, best->words);
        wire_add_field(request->out, FIELD_CLASS, span_of(""));
        buffer_printf(request->out, "%016" PRIx64 "\n", best->class);
    }
    tray_request_add_totals(request->out, &seeded, found.steps);
    wire_add_number(request->out, FIELD_RUN, range.run_length);
    wire_add_field(request->out, FIELD_STATE, span_of(""));
    tray_save(&seeded.tray, request->out);
    return request_end(request);
}

const struct handler optimize_handler = {answer_optimize, .rules = GAME_RULES, .lane = LANE_LONG};
