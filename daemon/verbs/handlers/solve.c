/* solve and score: the words on a board, and their totals. */
#include "daemon/search/general/finder.h"
#include "daemon/search/order.h"
#include "daemon/search/search.h"
#include "daemon/search/swipe.h"
#include "daemon/verbs/cost.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"

enum { ALL_PATHS_MAX = 1000000, SORT_SWIPE = ORDER_ALPHABET + 1 };

static bool answer_score(struct request *request)
{
    struct board board;
    struct query query;
    struct solution solution;
    if (!reply_take_query(request, &board, WANT_TOTALS, &query))
        return false;
    if (!search_solve(&query, board.workspace, &solution))
        return request_halted(request);
    reply_add_totals(request->out, &solution);
    return request_end(request);
}

static void add_words(struct request *request, const struct query *query, const struct hit *hits,
                      size_t count)
{
    if (request_number(request, KEY_SORT) != ORDER_LENGTH) {
        reply_add_words(request->out, "word", query, hits, count);
        return;
    }
    /* Folding can make a word longer or shorter than its spelling shows. */
    for (size_t i = 0; i < count; i++)
        reply_add_word_with(request->out, query, &hits[i], FIELD_LENGTH, hits[i].word->length);
}

/* A line for each path of each word, the best first. */
static bool add_all_paths(struct request *request, const struct query *query,
                          const struct hit *hits, size_t count)
{
    struct word_forms *forms = &request->context->forms;
    struct finder finder;
    size_t room = ALL_PATHS_MAX;
    if (!finder_init(&finder, query->board, query->rules, WORD_LETTERS_MAX, PATHS_ALL))
        return request_halted(request);
    for (size_t i = 0; i < count; i++) {
        const struct hit *hit = &hits[i];
        struct ranked_paths ranked;
        letters_normalize(query->board->folding, word_spelling(hit->word), forms);
        if (!finder_list_paths(&finder, buffer_span(&forms->key), room, &ranked))
            return request_halted(request);
        if (ranked.total > room)
            return FAIL(request->error, ERROR_TOO_LARGE,
                        "all_paths: the words have more than the limit of %d paths; ask for fewer "
                        "with top",
                        ALL_PATHS_MAX);
        room -= ranked.total;
        for (const struct path *path = ranked.paths; path < ranked.paths + ranked.count; path++)
            if (query->through == NO_CELL || path_has_cell(path, query->through))
                add_words(request, query, &(struct hit){hit->word, *path}, 1);
    }
    return true;
}

static bool answer_solve(struct request *request)
{
    const uint64_t sort = request_number(request, KEY_SORT);
    const bool swipes = sort == SORT_SWIPE;
    struct board board;
    struct query query;
    struct solution solution;
    if (!reply_take_query(request, &board, swipes ? WANT_PATHS : WANT_PACKING, &query))
        return false;
    if (!search_solve(&query, board.workspace, &solution) ||
        !solution_sort(&solution, swipes ? ORDER_SCORE : (enum order)sort, board.workspace))
        return request_halted(request);
    const size_t shown = reply_count_shown(request, solution.count);
    if (swipes && shown > SWIPE_WORDS_MAX)
        return FAIL(request->error, ERROR_TOO_LARGE,
                    "sort=swipe orders at most %d words; ask for fewer with top", SWIPE_WORDS_MAX);
    if (swipes && !swipe_sort(solution.hits, shown, &board))
        return request_halted(request);
    if (!request_number(request, KEY_ALL_PATHS))
        add_words(request, &query, solution.hits, shown);
    else if (!add_all_paths(request, &query, solution.hits, shown))
        return false;
    reply_add_totals(request->out, &solution);
    return reply_end_list(request, solution.count);
}

const struct handler score_handler = {answer_score, .rules = LINE_RULES, .lane = LANE_QUICK,
                                      .cost = cost_of_search};
const struct handler solve_handler = {answer_solve, .rules = LINE_RULES, .lane = LANE_QUICK,
                                      .cost = cost_of_search};
