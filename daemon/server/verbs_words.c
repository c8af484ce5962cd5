/* The verbs that ask about dictionaries. */
#include "daemon/server/verbs.h"

#include "daemon/search/order.h"
#include "daemon/server/reply.h"
#include "daemon/server/selection.h"

static void add_word(struct buffer *out, const struct word *word)
{
    buffer_add_text(out, "found ");
    buffer_add_span(out, word_spelling(word));
    reply_add_others(out, word);
    buffer_add_byte(out, '\n');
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
        if (word)
            add_word(request->out, word);
        else
            buffer_printf(request->out, "missing %.*s%s\n", WHOLE(text),
                          is_banned ? " banned=true" : "");
        found += word != NULL;
    }
    buffer_printf(request->out, "ok found=%zu missing=%zu\n", found,
                  request->argument_count - found);
    return true;
}

static bool gather(struct search *search, const struct dictionary *dictionary, struct span prefix)
{
    const struct word *word = NULL;
    const struct word *last = NULL;
    if (!dictionary || !dictionary_range(dictionary, prefix, &word, &last))
        return true;
    for (; word <= last; word = word_next(word)) {
        if (search->solution->count % 1024 == 1023 && !workspace_has_time(search->workspace))
            return false;
        if (!lexicon_hides(search->query.lexicon, word) &&
            !search_add(search, word, (struct path){0}))
            return false;
    }
    return true;
}

static bool look_up_prefix(struct request *request, struct span prefix)
{
    const struct lexicon *lexicon = request->lexicon;
    struct word_forms *forms = &request->context->forms;
    struct solution words = {0};
    struct search search = {.query = {.lexicon = lexicon, .wants = WANT_WORDS},
                            .workspace = request->context->workspace,
                            .solution = &words};
    uint64_t top = UINT64_MAX;
    if (!request_number(request, "top", 0, UINT64_MAX, &top))
        return false;
    if (!prefix.size || letters_normalize(&lexicon->base->folding, prefix, forms) == FLAW_NONE) {
        prefix = prefix.size ? buffer_span(&forms->key) : prefix;
        if (!gather(&search, lexicon->base, prefix) || !gather(&search, lexicon->overlay, prefix) ||
            !solution_sort(&words, ORDER_ALPHABET, search.workspace))
            return request_halted(request);
    }
    for (size_t i = 0; i < size_min(top, words.count); i++)
        add_word(request->out, words.hits[i].word);
    buffer_printf(request->out, "ok found=%zu", words.count);
    if (top != UINT64_MAX)
        wire_add_number(request->out, "shown", size_min(top, words.count));
    return request_end(request);
}

bool handle_lookup(struct request *request)
{
    struct span prefix = request_value(request, "prefix");
    if (prefix.data ? request->argument_count > 0
                    : request->argument_count == 0 || request_value(request, "top").data)
        return FAIL(request->error, ERROR_BAD_REQUEST,
                    "usage: lookup WORD..., or lookup prefix=LETTERS [top=N]");
    return prefix.data ? look_up_prefix(request, prefix) : look_up_words(request);
}

static void add_flag(struct buffer *out, const char *key, bool flag)
{
    wire_add_field(out, key, span_of(flag ? "true" : "false"));
}

static void add_dictionary(struct buffer *out, const char *name,
                           const struct dictionary *dictionary, bool is_upload)
{
    char fingerprint[FINGERPRINT_SIZE];
    selection_fingerprint(dictionary, fingerprint);
    uint64_t skipped = 0;
    for (struct span report = dictionary->report; report.size;)
        skipped += wire_number(span_cut(&report, '\n'), "count");

    buffer_printf(out, "dict %s words=%u letters=%u", name, dictionary->word_count,
                  dictionary->letter_count);
    wire_add_number(out, "skipped", skipped);
    wire_add_field(out, "fingerprint", span_of(fingerprint));
    wire_add_number(out, "bytes", dictionary->file.size);
    add_flag(out, "uploaded", is_upload);
    add_flag(out, "first_column", dictionary->had_columns);
    add_flag(out, "fold_accents", dictionary->folding.accents);
    add_flag(out, "turkish_case", dictionary->folding.turkish);
    wire_add_field(out, "keep_letters", span_of(""));
    for (size_t i = 0; i < dictionary->folding.kept_count; i++)
        buffer_add_letter(out, dictionary->folding.kept[i]);
    buffer_add_byte(out, '\n');
    for (struct span report = dictionary->report; report.size;) {
        struct span line = span_cut(&report, '\n');
        buffer_printf(out, "skipped %s reason=%.*s\n", name, WHOLE(line));
    }
}

bool handle_dicts(struct request *request)
{
    const struct catalog *catalog = request->context->catalog;
    const struct session *session = request->context->session;
    size_t count = 0;
    for (size_t i = 0; i < catalog->config.source_count; i++) {
        const char *name = catalog->config.sources[i].name;
        if (session_find_upload(session, span_of(name)))
            continue;
        add_dictionary(request->out, name, catalog->dictionaries[i], false);
        count++;
    }
    for (const struct upload *upload = session->uploads; upload; upload = upload->next) {
        if (upload->dictionary)
            add_dictionary(request->out, upload->name, upload->dictionary, true);
        count += upload->dictionary != NULL;
    }
    buffer_printf(request->out, "ok dicts=%zu default=%s\n", count,
                  selection_default_name(request->context));
    return true;
}
