/* find and paths: where given words lie on a board. */
#include "common/base/utf8.h"
#include "daemon/referee/referee.h"
#include "daemon/search/general/finder.h"
#include "daemon/verbs/cost.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"

/* Folds a word that was asked for. Returns its name in replies; `key` is empty if no tiles can
 * spell it. Both last until the next word. */
static struct span fold_word(struct request *request, struct span word, struct span *key)
{
    struct word_forms *forms = &request->context->forms;
    bool is_word = letters_normalize(&request->lexicon->base->folding, word, forms) == FLAW_NONE;
    *key = is_word ? buffer_span(&forms->key) : (struct span){0};
    return is_word ? buffer_span(&forms->spelling) : word;
}

/* For the word last folded, if the dictionary has it. */
static void add_tier(struct request *request, struct span key)
{
    bool is_banned = false;
    const struct word *word =
        key.size && lexicon_tier_count(request->lexicon)
            ? lexicon_find(request->lexicon, &request->context->forms, &is_banned)
            : NULL;
    if (word)
        reply_add_tier(request->out, request->lexicon, word);
}

/* For the word last folded: what `check` would say of it. */
static void add_verdict(struct request *request)
{
    const struct query query = {.lexicon = request->lexicon, .rules = request->rules};
    const struct word *word = NULL;
    const enum verdict verdict = request->lexicon->base->word_count
                                     ? referee_rule_on_word(&query, &request->context->forms, &word)
                                     : VERDICT_NOT_A_WORD;
    wire_add_field(request->out, FIELD_VERDICT, span_of(verdict_token(verdict)));
}

static bool start_finder(struct request *request, struct board *board, struct finder *finder,
                         enum path_goal goal)
{
    size_t longest = 0;
    struct span key;
    if (!reply_take_board(request, board))
        return false;
    for (struct span rest = request_rest(request), word; wire_next_argument(&rest, &word);) {
        fold_word(request, word, &key);
        longest = size_max(longest, utf8_length(key));
    }
    return finder_init(finder, board, request->rules, longest, goal) || request_halted(request);
}

/* A count that wraps round only loses a preference. */
static void count_uses(uint8_t *uses, const struct path *path, int change)
{
    for (size_t i = 0; i < path->count; i++)
        uses[path->moves[i].cell] = (uint8_t)(uses[path->moves[i].cell] + change);
}

/* Returns how many words have each cell in their first straight line, or NULL after a halt. */
static uint8_t *survey_lines(struct request *request, struct finder *finder, size_t cell_count)
{
    uint8_t *uses = workspace_allocate_zeroed(finder->workspace, cell_count, 1);
    for (struct span rest = request_rest(request), word, key;
         uses && wire_next_argument(&rest, &word);) {
        fold_word(request, word, &key);
        if (!finder_run(finder, key))
            return NULL;
        count_uses(uses, &finder->paths.best, 1);
    }
    return uses;
}

/* In a word search, rain is meant to be somewhere other than in rainbow. So a word moves from the
 * line that was just found if the other words have all of it, and it has another. */
static bool move_to_own_line(struct finder *finder, struct span key, uint8_t *uses)
{
    count_uses(uses, &finder->paths.best, -1);
    finder->lines.uses = uses;
    const bool ok = finder_run(finder, key);
    finder->lines.uses = NULL;
    count_uses(uses, &finder->paths.best, 1);
    return ok;
}

static bool answer_find(struct request *request)
{
    struct board board;
    struct finder finder;
    size_t found = 0;
    size_t charged = request->out->size;
    const bool wants_best = request_number(request, KEY_BEST);
    if (!start_finder(request, &board, &finder, wants_best ? PATHS_BEST : PATHS_ANY))
        return false;
    const bool is_word_search =
        request->rules->directions && !wants_best && request->argument_count > 2;
    uint8_t *uses = is_word_search ? survey_lines(request, &finder, board.cell_count) : NULL;
    if (is_word_search && !uses)
        return request_halted(request);
    for (struct span rest = request_rest(request), word, key; wire_next_argument(&rest, &word);) {
        word = fold_word(request, word, &key);
        if (!finder_run(&finder, key) ||
            (uses && finder.paths.found && !move_to_own_line(&finder, key, uses)))
            return request_halted(request);
        reply_add_line(request->out, finder.paths.found ? "found" : "missing", word);
        if (finder.paths.found && wants_best) {
            if (finder.paths.best.score > SCORE_MAX)
                return request_halt(request, HALT_SCORE);
            wire_add_number(request->out, FIELD_SCORE, finder.paths.best.score);
            add_verdict(request);
        }
        if (finder.paths.found)
            reply_add_path(request->out, &board, &finder.paths.best);
        add_tier(request, key);
        buffer_add_byte(request->out, '\n');
        found += finder.paths.found;
        /* Many long words make a reply far larger than their line. */
        if (request->out->size - charged > MIB) {
            if (!workspace_charge(board.workspace, request->out->size - charged))
                return request_halted(request);
            charged = request->out->size;
        }
    }
    buffer_add_text(request->out, "ok");
    wire_add_number(request->out, FIELD_FOUND, found);
    wire_add_number(request->out, FIELD_MISSING, request->argument_count - 1 - found);
    return request_end(request);
}

static bool answer_paths(struct request *request)
{
    struct board board;
    struct finder finder;
    struct span rest = request_rest(request);
    struct span word;
    struct span key;
    if (!start_finder(request, &board, &finder, PATHS_ALL))
        return false;
    wire_next_argument(&rest, &word);
    word = fold_word(request, word, &key);
    struct ranked_paths ranked;
    if (!finder_rank_paths(&finder, key, request_number(request, KEY_TOP), &ranked))
        return request_halted(request);
    if (ranked.count && ranked.paths[0].score > SCORE_MAX)
        return request_halt(request, HALT_SCORE);
    if (ranked.total > SCORE_MAX)
        return FAIL(request->error, ERROR_TOO_LARGE, "the paths are more than the limit of 2^53");
    for (size_t i = 0; i < ranked.count; i++) {
        const struct path *path = &ranked.paths[i];
        reply_add_line(request->out, "word", word);
        wire_add_number(request->out, FIELD_SCORE, path->score);
        reply_add_path(request->out, &board, path);
        add_tier(request, key);
        buffer_add_byte(request->out, '\n');
    }
    buffer_add_text(request->out, "ok");
    wire_add_number(request->out, FIELD_PATHS, ranked.total);
    return reply_end_list(request, ranked.total);
}

const struct handler find_handler = {answer_find, .rules = LINE_RULES, .lane = LANE_QUICK,
                                     .cost = cost_of_search, .needs_no_words = true};
const struct handler paths_handler = {answer_paths, .rules = LINE_RULES, .lane = LANE_QUICK,
                                      .needs_no_words = true};
