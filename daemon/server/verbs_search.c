/* The verbs that ask what is on a board. */
#include "daemon/server/verbs.h"

#include "common/text.h"
#include "daemon/search/finder.h"
#include "daemon/search/order.h"
#include "daemon/search/search.h"
#include "daemon/server/reply.h"

#include <stdlib.h>

static bool solve(struct request *request, unsigned wants, struct board *board,
                  struct solution *solution)
{
    uint64_t through = NO_CELL;
    if (!reply_take_board(request, board) ||
        !request_number(request, "through", 0, board->cell_count - 1, &through))
        return false;
    struct query query = {request->lexicon, board, request->rules, wants, (uint32_t)through};
    return search_solve(&query, board->workspace, solution) || request_halted(request);
}

bool handle_score(struct request *request)
{
    struct board board;
    struct solution solution;
    if (!solve(request, WANT_TOTALS, &board, &solution))
        return false;
    reply_add_totals(request->out, &solution);
    return request_end(request);
}

bool handle_solve(struct request *request)
{
    struct board board;
    struct solution solution;
    uint64_t top = UINT64_MAX;
    size_t order = ORDER_SCORE;
    if (!request_number(request, "top", 0, UINT64_MAX, &top) ||
        !request_choice(request, "sort", "score,length,alphabet", &order) ||
        !solve(request, WANT_PATHS, &board, &solution))
        return false;
    if (!solution_sort(&solution, (enum order)order, board.workspace))
        return request_halted(request);
    reply_add_hits(request->out, "word", &board, solution.hits, size_min(top, solution.count));
    reply_add_totals(request->out, &solution);
    if (top != UINT64_MAX)
        wire_add_number(request->out, "shown", size_min(top, solution.count));
    return request_end(request);
}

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
    return text_next(&letters);
}

static void add_groups(struct request *request, const struct solution *solution, bool by_length)
{
    struct group groups[2 * ALPHABET_MAX]; /* extra words have an alphabet of their own */
    size_t count = 0;
    for (size_t i = 0; i < solution->count; i++) {
        const struct hit *hit = &solution->hits[i];
        uint32_t key = by_length ? hit->word->length : first_letter(request, hit->word);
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
        buffer_add_text(request->out, by_length ? "length " : "initial ");
        if (by_length)
            buffer_add_number(request->out, groups[i].key);
        else
            buffer_add_letter(request->out, groups[i].key);
        wire_add_number(request->out, "words", groups[i].words);
        wire_add_number(request->out, "score", groups[i].score);
        buffer_add_byte(request->out, '\n');
    }
}

bool handle_summary(struct request *request)
{
    enum { TILE_LINE_BYTES = 40 };
    struct board board;
    struct solution solution;
    if (!solve(request, WANT_TILES, &board, &solution))
        return false;
    if (!workspace_charge(board.workspace, (size_t)board.cell_count * TILE_LINE_BYTES))
        return request_halted(request);
    add_groups(request, &solution, true);
    add_groups(request, &solution, false);
    size_t dead = 0;
    for (size_t cell = 0; cell < board.cell_count; cell++) {
        buffer_printf(request->out, "tile %zu face=", cell);
        board_print_tile(&board, board.cells[cell], request->out);
        wire_add_number(request->out, "words", solution.tile_words[cell]);
        buffer_add_byte(request->out, '\n');
        dead += solution.tile_words[cell] == 0 && !tile_is_blocked(board_tile_at(&board, cell));
    }
    reply_add_totals(request->out, &solution);
    wire_add_number(request->out, "dead", dead);
    return request_end(request);
}

/* Folds a word that was asked for. Returns its name in replies; `key` is empty if no tiles can
 * spell it. Both last until the next word. */
static struct span fold_word(struct request *request, struct span word, struct span *key)
{
    struct word_forms *forms = &request->context->forms;
    bool is_word = letters_normalize(&request->lexicon->base->folding, word, forms) == FLAW_NONE;
    *key = is_word ? buffer_span(&forms->key) : (struct span){0};
    return is_word ? buffer_span(&forms->spelling) : word;
}

static bool start_finder(struct request *request, struct board *board, struct finder *finder,
                         enum trace_goal goal)
{
    size_t longest = 0;
    struct span key;
    if (!reply_take_board(request, board))
        return false;
    for (struct span rest = request_rest(request), word; wire_next_argument(&rest, &word);) {
        fold_word(request, word, &key);
        longest = size_max(longest, text_length(key));
    }
    return finder_init(finder, board, request->rules, longest, goal) || request_halted(request);
}

static bool refuse_score(struct request *request)
{
    workspace_halt(request->context->workspace, HALT_SCORE);
    return request_halted(request);
}

bool handle_find(struct request *request)
{
    struct board board;
    struct finder finder;
    size_t found = 0;
    size_t charged = request->out->size;
    bool wants_best = false;
    if (!request_boolean(request, "best", &wants_best) ||
        !start_finder(request, &board, &finder, wants_best ? TRACE_BEST : TRACE_ANY))
        return false;
    for (struct span rest = request_rest(request), word, key; wire_next_argument(&rest, &word);) {
        word = fold_word(request, word, &key);
        if (!finder_run(&finder, key))
            return request_halted(request);
        buffer_add_text(request->out, finder.tracer.found ? "found " : "missing ");
        buffer_add_span(request->out, word);
        if (finder.tracer.found && wants_best) {
            if (finder.tracer.best.score > SCORE_MAX)
                return refuse_score(request);
            wire_add_number(request->out, "score", finder.tracer.best.score);
        }
        if (finder.tracer.found)
            reply_add_path(request->out, &board, &finder.tracer.best);
        buffer_add_byte(request->out, '\n');
        found += finder.tracer.found;
        /* Many long words make a reply far larger than their line. */
        if (request->out->size - charged > MIB) {
            if (!workspace_charge(board.workspace, request->out->size - charged))
                return request_halted(request);
            charged = request->out->size;
        }
    }
    buffer_printf(request->out, "ok found=%zu missing=%zu\n", found,
                  request->argument_count - 1 - found);
    return true;
}

/* The best first, and then by their cells. */
static int compare_paths(const void *a, const void *b)
{
    const struct path *left = a;
    const struct path *right = b;
    if (left->score != right->score)
        return left->score > right->score ? -1 : 1;
    for (size_t i = 0; i < left->count && i < right->count; i++)
        if (left->moves[i].cell != right->moves[i].cell)
            return left->moves[i].cell < right->moves[i].cell ? -1 : 1;
    return (left->count > right->count) - (left->count < right->count);
}

bool handle_paths(struct request *request)
{
    struct board board;
    struct finder finder;
    struct span rest = request_rest(request);
    struct span word;
    struct span key;
    uint64_t top = UINT64_MAX;
    if (!request_number(request, "top", 0, UINT64_MAX, &top) ||
        !start_finder(request, &board, &finder, TRACE_ALL))
        return false;
    wire_next_argument(&rest, &word);
    word = fold_word(request, word, &key);
    if (!finder_run(&finder, key))
        return request_halted(request);

    const struct tracer *tracer = &finder.tracer;
    if (tracer->all_count)
        qsort(tracer->all, tracer->all_count, sizeof *tracer->all, compare_paths);
    if (tracer->all_count && tracer->all[0].score > SCORE_MAX)
        return refuse_score(request);
    for (size_t i = 0; i < size_min(top, tracer->all_count); i++) {
        buffer_add_text(request->out, "word ");
        buffer_add_span(request->out, word);
        wire_add_number(request->out, "score", tracer->all[i].score);
        reply_add_path(request->out, &board, &tracer->all[i]);
        buffer_add_byte(request->out, '\n');
    }
    buffer_printf(request->out, "ok paths=%zu", tracer->all_count);
    if (top != UINT64_MAX)
        wire_add_number(request->out, "shown", size_min(top, tracer->all_count));
    return request_end(request);
}
