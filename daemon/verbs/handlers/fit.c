/* fit: a board that holds given words. */
#include "common/base/utf8.h"
#include "daemon/cover/rival.h"
#include "daemon/fit/sizing.h"
#include "daemon/search/search.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"
#include "daemon/verbs/tray_request.h"

/* A further spelling that was given, and that folds to the same word. */
struct variant {
    struct span spelling;
    struct variant *next;
};

/* The words of a request, each once, in the order given. */
struct gathering {
    struct request *request;
    struct fitting *fitting;
    uint32_t *index; /* a hash table by key, of one more than a word's place */
    size_t index_size;
    struct variant **variants; /* a list for each word */
};

static bool add_variant(struct gathering *gathering, size_t place, const struct buffer *spelling)
{
    struct request *request = gathering->request;
    struct variant **link = &gathering->variants[place];
    while (*link && !span_equal((*link)->spelling, buffer_span(spelling)))
        link = &(*link)->next;
    if (*link || span_equal(gathering->fitting->words[place].spelling, buffer_span(spelling)))
        return true;
    *link = workspace_allocate_zeroed(request->context->workspace, 1, sizeof **link);
    return *link ? request_keep_text(request, spelling, &(*link)->spelling)
                 : request_halted(request);
}

/* Returns NULL after a failure. */
static const struct wanted_word *add_word(struct gathering *gathering, struct span text)
{
    struct request *request = gathering->request;
    struct wanted_word *words = gathering->fitting->words;
    struct word_forms *forms = &request->context->forms;
    if (letters_normalize(&request->lexicon->base->folding, text, forms) != FLAW_NONE ||
        forms->key.size == 0) {
        error_format(request->error, ERROR_BAD_WORDS,
                     "no tiles can spell \"%.*s\": a word is letters only", SHOWN(text));
        return NULL;
    }
    const struct span key = buffer_span(&forms->key);
    if (utf8_length(key) > WORD_LETTERS_MAX) {
        error_format(request->error, ERROR_TOO_LARGE,
                     "\"%.*s...\" has more letters than the limit of %d", SHOWN(text),
                     WORD_LETTERS_MAX);
        return NULL;
    }
    size_t at = XXH3_64bits(key.data, key.size) % gathering->index_size;
    for (; gathering->index[at]; at = (at + 1) % gathering->index_size) {
        const size_t place = gathering->index[at] - 1;
        if (span_equal(words[place].key, key))
            return add_variant(gathering, place, &forms->spelling) ? &words[place] : NULL;
    }
    struct wanted_word *word = &words[gathering->fitting->word_count++];
    gathering->index[at] = (uint32_t)gathering->fitting->word_count;
    return request_keep_text(request, &forms->spelling, &word->spelling) &&
                   request_keep_text(request, &forms->key, &word->key)
               ? word
               : NULL;
}

/* The word of `span` need not be among the others. */
static bool read_words(struct gathering *gathering)
{
    struct request *request = gathering->request;
    struct fitting *fitting = gathering->fitting;
    struct workspace *workspace = request->context->workspace;
    const size_t most = request->argument_count + 1;
    gathering->index_size = 2 * most;
    gathering->index = workspace_allocate_zeroed(workspace, 2 * most, sizeof(uint32_t));
    gathering->variants = workspace_allocate_zeroed(workspace, most, sizeof(struct variant *));
    fitting->words = workspace_allocate(workspace, most, sizeof *fitting->words);
    if (!gathering->index || !gathering->variants || !fitting->words)
        return request_halted(request);
    for (struct span rest = request->words, text; wire_next_argument(&rest, &text);) {
        if (!workspace_has_time(workspace))
            return request_halted(request);
        if (!add_word(gathering, text))
            return false;
    }
    if (request_has(request, KEY_SPAN))
        fitting->order.span = add_word(gathering, request_text(request, KEY_SPAN));
    return !request_has(request, KEY_SPAN) || fitting->order.span ||
           FAIL_AT(request->error, "span: ");
}

static void add_variants(struct buffer *out, const struct variant *variant)
{
    for (const char *lead = " also="; variant; variant = variant->next, lead = ",") {
        buffer_add_text(out, lead);
        buffer_add_span(out, variant->spelling);
    }
}

/* Appends " rival=..." if the board is a cover that has a second answer. */
static bool add_rival(struct request *request, const struct fitting *fitting,
                      const struct board *board)
{
    struct given_word given[COVER_OPEN_CELLS_MAX];
    struct buffer rival = {0};
    if (!fitting->order.is_cover || fitting->word_count > COUNT_OF(given))
        return true;
    for (size_t i = 0; i < fitting->word_count; i++)
        given[i] = (struct given_word){fitting->words[i].spelling, fitting->words[i].key};
    const struct cover_order made = {request->lexicon, board, .has_spanning = fitting->order.span,
                                     .given = given, .given_count = fitting->word_count};
    const bool ok = rival_find(&made, request->context->workspace, &rival);
    if (rival.size)
        wire_add_field(request->out, FIELD_RIVAL, buffer_span(&rival));
    buffer_free(&rival);
    return ok || request_halted(request);
}

static bool fit_and_reply(struct request *request, const struct gathering *gathering)
{
    const struct fitting *fitting = gathering->fitting;
    struct workspace *workspace = request->context->workspace;
    struct seeded_tray seeded;
    struct solution solution;
    const struct board *board = &seeded.tray.board;
    struct path *paths = workspace_allocate(workspace, fitting->word_count, sizeof *paths);
    if (!paths)
        return request_halted(request);
    if (!tray_request_seed(&seeded, request) ||
        !sizing_fit(fitting, random_start(seeded.seed, request_number(request, KEY_FIRST)),
                    workspace, &seeded.tray, paths, request->error))
        return false;
    const struct query query = {request->lexicon, board, request->rules, WANT_TOTALS, NO_CELL};
    if (!search_solve(&query, workspace, &solution))
        return request_halted(request);
    tray_request_add_board(request->out, board, solution.score, solution.count);
    if (!add_rival(request, fitting, board))
        return false;
    buffer_add_byte(request->out, '\n');
    for (size_t i = 0; i < fitting->word_count; i++) {
        reply_add_line(request->out, "placed", fitting->words[i].spelling);
        reply_add_path(request->out, board, &paths[i]);
        add_variants(request->out, gathering->variants[i]);
        buffer_add_byte(request->out, '\n');
    }
    tray_request_add_totals(request->out, &seeded, 1);
    return request_end(request);
}

static bool answer_fit(struct request *request)
{
    struct fitting fitting = {
        .frame = tray_request_order(request, SIZE_MAX),
        .order = {.is_cover = request_number(request, KEY_COVER),
                  .steps = request_number(request, KEY_STEPS)},
    };
    struct gathering gathering = {.request = request, .fitting = &fitting};
    if (!read_words(&gathering) || !tray_request_avoided(request, true, &fitting.order.avoided))
        return false;
    const bool ok = fit_and_reply(request, &gathering);
    avoided_release(&fitting.order.avoided);
    return ok;
}

const struct handler fit_handler = {answer_fit, .rules = LINE_RULES, .lane = LANE_LONG};
