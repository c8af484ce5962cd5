/* roll: boards dealt at random, within constraints. */
#include "daemon/deal/roll.h"
#include "daemon/deal/level.h"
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

/* A level shows only the first tier, unless the request or its connection has a max_tier. It takes
 * no dice from the rules, only their size. `common` must outlive the tray. */
static bool open_tray(struct request *request, struct seeded_tray *seeded, struct lexicon *common)
{
    struct tray_order order = tray_request_order(request, SIZE_MAX);
    const bool has_level = request_has(request, KEY_LEVEL);
    if (has_level && !request_has(request, KEY_MAX_TIER) && !request->context->session->max_tier) {
        *common = *request->lexicon;
        lexicon_set_max_tier(common, 1);
        order.lexicon = common;
    }
    order.shuns_dice = has_level && !order.needs_dice;
    if (order.shuns_dice && !order.rows && !order.fixed.size && !order.shape.data)
        order.rows = order.columns = tray_usual_side(order.rules);
    return tray_request_seed(seeded, request) &&
           tray_init(&seeded->tray, &order, request->context->workspace, request->error);
}

/* A key that is given replaces the level's. */
static struct constraints read_constraints(const struct request *request, const struct tray *tray)
{
    struct constraints level = {.max_words = UINT64_MAX};
    if (request_has(request, KEY_LEVEL))
        level_constrain(&level, (enum level)request_number(request, KEY_LEVEL), tray);
    return (struct constraints){
        .min_words = request_number_or(request, KEY_MIN_WORDS, level.min_words),
        .max_words = request_number_or(request, KEY_MAX_WORDS, level.max_words),
        .min_score = request_number(request, KEY_MIN_SCORE),
        .max_score = request_number(request, KEY_MAX_SCORE),
        .no_dead_tiles = request_number_or(request, KEY_NO_DEAD_TILES, level.no_dead_tiles),
        .max_bonus_words = request_number(request, KEY_MAX_BONUS_WORDS),
        .min_longest = request_number_or(request, KEY_MIN_LONGEST, level.min_longest),
        .is_puzzle = level.is_puzzle,
        .tries = request_number_or(request, KEY_TRIES, roll_default_tries(tray)),
    };
}

static bool answer_roll(struct request *request)
{
    struct seeded_tray seeded;
    struct lexicon common;
    if (!open_tray(request, &seeded, &common))
        return false;
    struct constraints constraints = read_constraints(request, &seeded.tray);
    if (constraints.is_puzzle && request->rules->directions)
        return FAIL(
            request->error, ERROR_BAD_VALUE,
            "level needs paths that turn, so directions must be any; fit makes word searches");
    if (!tray_request_avoided(request, constraints.is_puzzle, &constraints.avoided))
        return false;
    const bool ok = roll_boards(request, &seeded, &constraints);
    avoided_release(&constraints.avoided);
    return ok;
}

const struct handler roll_handler = {answer_roll, .rules = LINE_RULES, .lane = LANE_QUICK,
                                     .cost = cost_of_roll};
