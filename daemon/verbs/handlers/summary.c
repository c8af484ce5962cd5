/* summary: a board's words counted by length, first letter, tier and tile. */
#include "common/base/utf8.h"
#include "daemon/search/search.h"
#include "daemon/verbs/cost.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"

#include <stdlib.h>

enum grouping { BY_LENGTH, BY_INITIAL, BY_TIER };

struct group {
    uint32_t key;
    uint64_t words, score;
};

static int by_key(const void *a, const void *b)
{
    return (int)((const struct group *)a)->key - (int)((const struct group *)b)->key;
}

static uint32_t first_letter(struct request *request, const struct word *word)
{
    struct word_forms *forms = &request->context->forms;
    struct span letters = word_spelling(word);
    if (letters.data[0] & 0x80 &&
        letters_normalize(&request->lexicon->base->folding, letters, forms) == FLAW_NONE)
        letters = buffer_span(&forms->key);
    return utf8_next(&letters);
}

static uint32_t key_of(struct request *request, const struct word *word, enum grouping grouping)
{
    if (grouping == BY_INITIAL)
        return first_letter(request, word);
    return grouping == BY_TIER ? lexicon_tier(request->lexicon, word) : word->length;
}

static void add_groups(struct request *request, const struct solution *solution,
                       enum grouping grouping)
{
    static const char *const tags[] = {"length ", "initial ", "tier "};
    struct group groups[3 * ALPHABET_MAX]; /* each layer of a lexicon has an alphabet of its own */
    size_t count = 0;
    for (size_t i = 0; i < solution->count; i++) {
        const struct hit *hit = &solution->hits[i];
        uint32_t key = key_of(request, hit->word, grouping);
        size_t at = 0;
        while (at < count && groups[at].key != key)
            at++;
        if (at == COUNT_OF(groups))
            continue;
        if (at == count)
            groups[count++] = (struct group){.key = key};
        groups[at].words++;
        groups[at].score += hit->path.score;
    }
    qsort(groups, count, sizeof *groups, by_key);
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(request->out, tags[grouping]);
        if (grouping == BY_INITIAL)
            buffer_add_letter(request->out, groups[i].key);
        else
            buffer_add_number(request->out, groups[i].key);
        wire_add_number(request->out, FIELD_WORDS, groups[i].words);
        wire_add_number(request->out, FIELD_SCORE, groups[i].score);
        buffer_add_byte(request->out, '\n');
    }
}

static bool answer_summary(struct request *request)
{
    enum { TILE_LINE_BYTES = 50 };
    struct board board;
    struct query query;
    struct solution solution;
    if (!reply_take_query(request, &board, WANT_STARTS, &query))
        return false;
    if (!search_solve(&query, board.workspace, &solution) ||
        !workspace_charge(board.workspace, (size_t)board.cell_count * TILE_LINE_BYTES))
        return request_halted(request);
    add_groups(request, &solution, BY_LENGTH);
    add_groups(request, &solution, BY_INITIAL);
    if (lexicon_tier_count(request->lexicon))
        add_groups(request, &solution, BY_TIER);
    size_t dead = 0;
    for (size_t cell = 0; cell < board.cell_count; cell++) {
        buffer_add_text(request->out, "tile ");
        buffer_add_number(request->out, cell);
        wire_add_field(request->out, FIELD_FACE, span_of(""));
        board_print_tile(&board, board.cells[cell], request->out);
        wire_add_number(request->out, FIELD_WORDS, solution.tile_words[cell]);
        wire_add_number(request->out, FIELD_STARTS, solution.tile_starts[cell]);
        buffer_add_byte(request->out, '\n');
        dead += solution.tile_words[cell] == 0 && !tile_is_blocked(board_tile_at(&board, cell));
    }
    reply_add_totals(request->out, &solution);
    wire_add_number(request->out, FIELD_DEAD, dead);
    return request_end(request);
}

const struct handler summary_handler = {answer_summary, .rules = GAME_RULES, .lane = LANE_QUICK,
                                        .cost = cost_of_search};
