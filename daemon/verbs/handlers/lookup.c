/* lookup: whether words are in a dictionary, or those with a prefix. */
#include "daemon/search/order.h"
#include "daemon/verbs/cost.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"

static void add_word(struct request *request, const struct word *word)
{
    reply_add_line(request->out, "found", word_spelling(word));
    reply_add_tier(request->out, request->lexicon, word);
    reply_add_others(request->out, word);
    buffer_add_byte(request->out, '\n');
}

static bool look_up_words(struct request *request)
{
    struct word_forms *forms = &request->context->forms;
    size_t found = 0;
    for (struct span rest = request->words, text; wire_next_argument(&rest, &text);) {
        const struct word *word = NULL;
        bool is_banned = false;
        if (letters_normalize(&request->lexicon->base->folding, text, forms) == FLAW_NONE) {
            word = lexicon_find(request->lexicon, forms, &is_banned);
            text = buffer_span(&forms->spelling);
        }
        if (word) {
            add_word(request, word);
            found++;
            continue;
        }
        reply_add_line(request->out, "missing", text);
        if (is_banned)
            wire_add_boolean(request->out, FIELD_BANNED, true);
        buffer_add_byte(request->out, '\n');
    }
    buffer_add_text(request->out, "ok");
    wire_add_number(request->out, FIELD_FOUND, found);
    wire_add_number(request->out, FIELD_MISSING, request->argument_count - found);
    return request_end(request);
}

/* Adds to `total` the dictionary's words with this prefix. Gathers them all, unless they stand in
 * order and the first `top` will do. */
static bool gather(struct search *search, const struct dictionary *dictionary, struct span prefix,
                   size_t *total)
{
    const struct lexicon *lexicon = search->query.lexicon;
    const struct word *word = NULL;
    const struct word *last = NULL;
    if (!dictionary_range(dictionary, prefix, &word, &last))
        return true;
    const bool counts_each = lexicon->max_tier;
    if (!counts_each)
        *total += dictionary_rank(dictionary, last) - dictionary_rank(dictionary, word) + 1 -
                  lexicon_count_replaced(lexicon, word, last);
    size_t wanted = dictionary->is_in_order ? search->top : SIZE_MAX;
    for (size_t step = 1; (wanted || counts_each) && word <= last; word = word_next(word), step++) {
        if (step % 1024 == 0 && !workspace_has_time(search->workspace))
            return false;
        if (lexicon_hides(lexicon, word))
            continue;
        *total += counts_each;
        if (wanted && !search_add(search, word, (struct path){0}))
            return false;
        wanted -= wanted > 0;
    }
    return true;
}

static bool look_up_prefix(struct request *request, struct span prefix)
{
    const struct lexicon *lexicon = request->lexicon;
    struct word_forms *forms = &request->context->forms;
    struct solution words = {.dictionary = lexicon->base};
    struct search search = {.query = {.lexicon = lexicon, .wants = WANT_WORDS},
                            .workspace = request->context->workspace,
                            .top = request_number(request, KEY_TOP),
                            .solution = &words};
    size_t total = 0;
    if (!prefix.size || letters_normalize(&lexicon->base->folding, prefix, forms) == FLAW_NONE) {
        prefix = prefix.size ? buffer_span(&forms->key) : prefix;
        const struct dictionary *layer = NULL;
        for (size_t i = 0; (layer = lexicon_layer(lexicon, i)); i++)
            if (!gather(&search, layer, prefix, &total))
                return request_halted(request);
        if (!solution_sort(&words, ORDER_ALPHABET, search.workspace))
            return request_halted(request);
    }
    for (size_t i = 0; i < size_min(search.top, words.count); i++)
        add_word(request, words.hits[i].word);
    buffer_add_text(request->out, "ok");
    wire_add_number(request->out, FIELD_FOUND, total);
    return reply_end_list(request, total);
}

static bool answer_lookup(struct request *request)
{
    struct span prefix = request_text(request, KEY_PREFIX);
    if (prefix.data ? request->argument_count > 0
                    : request->argument_count == 0 || request_has(request, KEY_TOP))
        return FAIL(request->error, ERROR_BAD_REQUEST,
                    "usage: lookup WORD..., or lookup prefix=LETTERS [top=N]");
    return prefix.data ? look_up_prefix(request, prefix) : look_up_words(request);
}

const struct handler lookup_handler = {answer_lookup, .lane = LANE_QUICK, .cost = cost_of_lookup};
