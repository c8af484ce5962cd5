/* optimize: some steps of a search for the best boards. */
#include "daemon/deal/optimize.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/tray_request.h"

#include <inttypes.h>

enum { OPTIMIZE_CELLS_MAX = 65536 };

static struct step_range read_range(const struct request *request, const struct seeded_tray *seeded)
{
    return (struct step_range){
        .seed = seeded->seed,
        .first = request_number(request, KEY_FIRST),
        .count = request_number(request, KEY_BOARDS),
        .run_length = request_number_or(request, KEY_RUN, optimize_default_run(&seeded->tray)),
        .state = request_text(request, KEY_STATE),
        .goal = (enum goal)request_number(request, KEY_GOAL),
        .target = request_number(request, KEY_TARGET),
        .top = request_number(request, KEY_TOP_BOARDS),
    };
}

static bool add_reply(struct request *request, const struct seeded_tray *seeded,
                      const struct step_range *range, const struct best_boards *found,
                      struct span state)
{
    struct board board = seeded->tray.board;
    for (const struct best_board *best = found->best; best < found->best + found->count; best++) {
        board.cells = best->cells;
        tray_request_add_board(request->out, &board, best->score, best->words);
        wire_add_field(request->out, FIELD_CLASS, span_of(""));
        buffer_printf(request->out, "%016" PRIx64 "\n", best->class);
    }
    tray_request_add_totals(request->out, seeded, found->steps);
    wire_add_number(request->out, FIELD_RUN, range->run_length);
    wire_add_field(request->out, FIELD_STATE, state);
    return request_end(request);
}

static bool answer_optimize(struct request *request)
{
    struct seeded_tray seeded;
    if (!tray_request_open(&seeded, request, OPTIMIZE_CELLS_MAX))
        return false;
    struct step_range range = read_range(request, &seeded);
    if (!tray_request_avoided(request, false, &range.avoided))
        return false;
    struct best_boards found;
    struct buffer state = {0};
    const bool ok = optimize_steps(&seeded.tray, &range, &found, &state, request->error) &&
                    add_reply(request, &seeded, &range, &found, buffer_span(&state));
    buffer_free(&state);
    avoided_release(&range.avoided);
    return ok;
}

const struct handler optimize_handler = {answer_optimize, .rules = GAME_RULES, .lane = LANE_LONG};
