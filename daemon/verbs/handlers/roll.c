/* roll: boards dealt at random, within constraints. */
#include "daemon/game/roll.h"
#include "daemon/dictionary/compile.h"
#include "daemon/verbs/deal.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/resolve.h"

/* Leaves `avoid` NULL if there is nothing to avoid. */
static bool compile_avoided(struct request *request, struct dictionary **avoid)
{
    struct span words = request_text(request, KEY_AVOID);
    if (words.size == 0)
        return true;
    struct collection collection = {.options.folding = request->lexicon->base->folding,
                                    .may_go_on = workspace_is_wanted,
                                    .argument = request->context->workspace};
    for (struct span word; wire_next_item(&words, &word);)
        collection_add(&collection, word, false);
    bool ok = !collection.kept || (*avoid = compile_dictionary(&collection, request->error));
    collection_free(&collection);
    return ok;
}

static bool fold_alike(const struct dictionary *a, const struct dictionary *b)
{
    struct buffer left = {0};
    struct buffer right = {0};
    list_options_describe(&(struct list_options){.folding = a->folding}, &left);
    list_options_describe(&(struct list_options){.folding = b->folding}, &right);
    bool are_alike = span_equal(buffer_span(&left), buffer_span(&right));
    buffer_free(&left);
    buffer_free(&right);
    return are_alike;
}

/* Leaves `avoid` NULL if the request names none. */
static bool find_avoided(struct request *request, const struct dictionary **avoid)
{
    if (!request_has(request, KEY_AVOID_DICT))
        return true;
    *avoid = resolve_dictionary(request, request_text(request, KEY_AVOID_DICT), (struct span){0});
    return *avoid &&
           (fold_alike(*avoid, request->lexicon->base) ||
            FAIL(request->error, ERROR_BAD_VALUE,
                 "avoid_dict must fold letters as the dictionary does; upload it with fold_like"));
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
    const struct dictionary *named = NULL;
    if (!deal_start(&deal, request, SIZE_MAX) || !find_avoided(request, &named) ||
        !compile_avoided(request, &avoid))
        return false;
    const struct constraints constraints = {
        .min_words = request_number(request, KEY_MIN_WORDS),
        .max_words = request_number(request, KEY_MAX_WORDS),
        .min_score = request_number(request, KEY_MIN_SCORE),
        .max_score = request_number(request, KEY_MAX_SCORE),
        .no_dead_tiles = request_number(request, KEY_NO_DEAD_TILES),
        .avoid = {avoid, named},
        .tries = request_number_or(request, KEY_TRIES, roll_default_tries(&deal.dealer)),
    };
    bool ok = roll_boards(request, &deal, &constraints);
    dictionary_release(avoid);
    return ok;
}

const struct handler roll_handler = {answer_roll, .lane = LANE_QUICK};
