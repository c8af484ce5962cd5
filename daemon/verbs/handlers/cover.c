/* cover: the likeliest sets of words that use every open cell once. */
#include "daemon/cover/cover.h"
#include "common/base/utf8.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"

/* Strands has a plain Q where Boggle has Qu. So under `q: auto` a q may be either, unless the board
 * writes out a Qu. */
static bool take_board(struct request *request, struct board *board)
{
    const size_t start = request->out->size;
    if (!reply_take_board(request, board) || !cover_check_board(board, request->error))
        return false;
    if (!request->rules->q_is_auto || memmem(request->first.data, request->first.size, "(qu)", 4))
        return true;
    for (uint16_t *cell = board->cells; cell < board->cells + board->cell_count; cell++) {
        struct span either = span_of("(q|qu)");
        if (*cell == TILE_QU && !board_take_tile(board, &either, cell, request->error))
            return false;
    }
    if (request_number(request, KEY_ECHO)) {
        request->out->size = start;
        reply_add_board(request->out, board);
        buffer_add_byte(request->out, '\n');
    }
    return true;
}

/* A word that is given twice counts once. */
static bool read_known(struct request *request, struct given_word *words, size_t *count)
{
    struct word_forms *forms = &request->context->forms;
    for (struct span rest = request_text(request, KEY_KNOWN), text; wire_next_item(&rest, &text);) {
        if (letters_normalize(&request->lexicon->base->folding, text, forms) != FLAW_NONE ||
            forms->key.size == 0)
            return FAIL(request->error, ERROR_BAD_WORDS,
                        "known: no tiles can spell \"%.*s\"; write it with letters only",
                        SHOWN(text));
        if (utf8_length(buffer_span(&forms->key)) > WORD_LETTERS_MAX)
            return FAIL(request->error, ERROR_TOO_LARGE,
                        "known: \"%.*s...\" has more letters than the limit of %d", SHOWN(text),
                        WORD_LETTERS_MAX);
        size_t place = 0;
        while (place < *count && !span_equal(words[place].key, buffer_span(&forms->key)))
            place++;
        if (place < *count)
            continue;
        if (place == COVER_OPEN_CELLS_MAX)
            return FAIL(request->error, ERROR_TOO_LARGE, "known: the limit is %d words",
                        COVER_OPEN_CELLS_MAX);
        if (!request_keep_text(request, &forms->spelling, &words[place].spelling) ||
            !request_keep_text(request, &forms->key, &words[place].key))
            return false;
        ++*count;
    }
    return true;
}

/* Appends the line of one word, which has several parts if it is the spanning one. */
static void add_word(struct buffer *out, const struct layout *layout, size_t rank,
                     const struct placement *const *parts, size_t count)
{
    reply_add_line(out, "placed", span_of(""));
    for (size_t i = 0; i < count; i++)
        buffer_add_span(out, parts[i]->word->spelling);
    wire_add_number(out, FIELD_COVER, rank);
    wire_add_field(out, FIELD_PATH, span_of(""));
    for (size_t i = 0; i < count; i++) {
        for (size_t step = 0; step < parts[i]->count; step++) {
            buffer_add_text(out, i || step ? "," : "");
            buffer_add_number(out, layout->board_cells[parts[i]->path[step]]);
        }
    }
    buffer_add_byte(out, '\n');
}

static void add_cover(struct buffer *out, const struct layout *layout, size_t rank,
                      const struct cover *cover)
{
    buffer_printf(out, "cover %zu\n", rank);
    if (cover->parts)
        add_word(out, layout, rank, cover->placements, cover->parts);
    for (size_t i = cover->parts; i < cover->count; i++)
        add_word(out, layout, rank, &cover->placements[i], 1);
}

static bool answer_cover(struct request *request)
{
    struct board board;
    struct covers covers;
    struct given_word known[COVER_OPEN_CELLS_MAX] = {0};
    struct cover_order order = {
        .lexicon = request->lexicon,
        .board = &board,
        .strands = request_number(request, KEY_STRANDS),
        .has_spanning = request_number(request, KEY_SPANNING),
        .top = request_number(request, KEY_TOP_COVERS),
        .steps = request_number_or(request, KEY_STEPS, COVER_STEPS),
        .given = known,
        .needs_given = true,
    };
    if (!take_board(request, &board) || !read_known(request, known, &order.given_count) ||
        !cover_search(&order, request->context->workspace, &covers, request->error))
        return false;
    for (size_t i = 0; i < covers.ranking.count; i++)
        add_cover(request->out, covers.layout, i + 1, covers.ranking.covers[i]);
    buffer_add_text(request->out, "ok");
    wire_add_number(request->out, FIELD_SHOWN, covers.ranking.count);
    wire_add_boolean(request->out, FIELD_COMPLETE, covers.is_complete);
    return request_end(request);
}

const struct handler cover_handler = {answer_cover, .rules = COVER_RULES, .lane = LANE_LONG};
