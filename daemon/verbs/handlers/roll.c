/* roll: boards dealt at random, within constraints. */
#include "daemon/game/roll.h"
#include "daemon/dictionary/compile.h"
#include "daemon/verbs/deal.h"
#include "daemon/verbs/handler.h"

/* Leaves `avoid` NULL if there is nothing to avoid. */
static bool compile_avoided(struct request *request, struct dictionary **avoid)
{
    struct span words = request_text(request, KEY_AVOID);
    struct collection collection = {.options.folding = request->lexicon->base->folding};
    for (struct span word; wire_next_item(&words, &word);)
        collection_add(&collection, word, false);
    bool ok = !collection.kept || (*avoid = compile_dictionary(&collection, request->error));
    collection_free(&collection);
    return ok;
}

static bool roll_boards(struct request *request, struct deal *deal,
                        const struct constraints *constraints)
{
    const uint64_t first = request_number(request, KEY_FIRST);
    const uint64_t count = request_number(request, KEY_COUNT);
    for (uint64_t number = first; number < first + count; number++) {
        struct solution solution;
        size_t start = request->out->size;
        if (!roll_board(&deal->dealer, constraints, random_start(deal->seed, number), &solution,
                        request->error))
            return false;
        deal_add_board(request->out, &deal->dealer.board, solution.score, solution.count);
        buffer_add_byte(request->out, '\n');
        if (!workspace_charge(request->context->workspace, request->out->size - start))
            return request_halted(request);
    }
    deal_add_totals(request->out, deal, count);
    return request_end(request);
}

static bool answer_roll(struct request *request)
{
    struct deal deal;
    struct dictionary *avoid = NULL;
    if (!deal_start(&deal, request, SIZE_MAX) || !compile_avoided(request, &avoid))
        return false;
    const struct constraints constraints = {
        .min_words = request_number(request, KEY_MIN_WORDS),
        .max_words = request_number(request, KEY_MAX_WORDS),
        .min_score = request_number(request, KEY_MIN_SCORE),
        .max_score = request_number(request, KEY_MAX_SCORE),
        .no_dead_tiles = request_number(request, KEY_NO_DEAD_TILES),
        .avoid = avoid,
        .tries = request_number_or(request, KEY_TRIES, roll_default_tries(&deal.dealer)),
    };
    bool ok = roll_boards(request, &deal, &constraints);
    dictionary_release(avoid);
    return ok;
}

const struct handler roll_handler = {answer_roll, .lane = LANE_QUICK};
