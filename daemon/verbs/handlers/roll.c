/* roll: boards dealt at random, within constraints. */
#include "daemon/deal/roll.h"
#include "daemon/verbs/cost.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/tray_request.h"

static bool roll_boards(struct request *request, struct seeded_tray *seeded,
                        const struct constraints *constraints)
{
    const uint64_t first = request_number(request, KEY_FIRST);
    const uint64_t count = request_number(request, KEY_COUNT);
    for (uint64_t number = first; number < first + count; number++) {
        struct solution solution;
        size_t start = request->out->size;
        if (!roll_board(&seeded->tray, constraints, random_start(seeded->seed, number), &solution,
                        request->error))
            return false;
        tray_request_add_board(request->out, &seeded->tray.board, solution.score, solution.count);
        buffer_add_byte(request->out, '\n');
        if (!workspace_charge(request->context->workspace, request->out->size - start))
            return request_halted(request);
    }
    tray_request_add_totals(request->out, seeded, count);
    return request_end(request);
}

static bool answer_roll(struct request *request)
{
    struct seeded_tray seeded;
    struct avoided avoided;
    if (!tray_request_open(&seeded, request, SIZE_MAX) ||
        !tray_request_avoided(request, false, &avoided))
        return false;
    const struct constraints constraints = {
        .min_words = request_number(request, KEY_MIN_WORDS),
        .max_words = request_number(request, KEY_MAX_WORDS),
        .min_score = request_number(request, KEY_MIN_SCORE),
        .max_score = request_number(request, KEY_MAX_SCORE),
        .no_dead_tiles = request_number(request, KEY_NO_DEAD_TILES),
        .avoided = avoided,
        .max_bonus_words = request_number(request, KEY_MAX_BONUS_WORDS),
        .tries = request_number_or(request, KEY_TRIES, roll_default_tries(&seeded.tray)),
    };
    bool ok = roll_boards(request, &seeded, &constraints);
    avoided_release(&avoided);
    return ok;
}

const struct handler roll_handler = {answer_roll, .rules = GAME_RULES, .lane = LANE_QUICK,
                                     .cost = cost_of_roll};
