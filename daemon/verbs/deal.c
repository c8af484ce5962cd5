#include "daemon/verbs/deal.h"

#include "daemon/verbs/reply.h"

bool deal_start(struct deal *deal, struct request *request, size_t cell_limit)
{
    const struct deal_order order = {
        .lexicon = request->lexicon,
        .rules = request->rules,
        .rows = shape_rows(request_number(request, KEY_SIZE)),
        .columns = shape_columns(request_number(request, KEY_SIZE)),
        .needs_dice = request_has(request, KEY_DICE),
        .fixed = request_text(request, KEY_FIXED),
        .shape = request_text(request, KEY_MASK),
        .contains = request_text(request, KEY_CONTAINS),
        .cell_limit = size_min(cell_limit, request->limits->board_cells),
    };
    deal->seed = request_text(request, KEY_SEED);
    if (!deal->seed.data) {
        if (!wire_make_seed(deal->own_seed, request->error))
            return false;
        deal->seed = span_of(deal->own_seed);
    }
    return dealer_init(&deal->dealer, &order, request->context->workspace, request->error);
}

void deal_add_board(struct buffer *out, const struct board *board, uint64_t score, uint64_t words)
{
    reply_add_board(out, board);
    wire_add_number(out, FIELD_SCORE, score);
    wire_add_number(out, FIELD_WORDS, words);
}

void deal_add_totals(struct buffer *out, const struct deal *deal, uint64_t boards)
{
    buffer_add_text(out, "ok");
    wire_add_number(out, FIELD_BOARDS, boards);
    wire_add_field(out, FIELD_SEED, deal->seed);
    wire_add_boolean(out, FIELD_DICE, deal->dealer.die_count);
}
