/* dicts and rules: what a request can choose from. */
#include "common/text/folding_text.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"
#include "daemon/verbs/resolve.h"

static void add_losses(struct buffer *out, const char *tag, const char *name, struct span lines,
                       bool shows_examples)
{
    while (lines.size) {
        struct span line = span_cut(&lines, '\n');
        reply_add_line(out, tag, span_of(name));
        wire_add_field(out, FIELD_REASON, span_cut(&line, ' '));
        wire_add_number(out, FIELD_COUNT, wire_number(line, FIELD_COUNT));
        wire_add_field(out, FIELD_EXAMPLES,
                       shows_examples ? wire_field(line, FIELD_EXAMPLES) : span_of(""));
        buffer_add_byte(out, '\n');
    }
}

static bool lists_tiers(const struct request *request)
{
    const struct catalog *catalog = request->context->catalog;
    const struct session *session = request->context->session;
    bool has_tiers = false;
    for (size_t i = 0; i < catalog->config.source_count; i++)
        has_tiers |= catalog->dictionaries[i]->tier_lists &&
                     !session_find_upload(session, span_of(catalog->config.sources[i].name));
    for (const struct upload *upload = session->uploads; upload; upload = upload->next)
        has_tiers |= upload->dictionary && upload->dictionary->tier_lists;
    return has_tiers;
}

static void add_tier_words(struct buffer *out, const struct dictionary *dictionary)
{
    wire_add_field(out, FIELD_TIER_WORDS, span_of(""));
    for (unsigned tier = 1; dictionary->tier_lists && tier <= dictionary->tier_lists + 1; tier++)
        buffer_printf(out, "%s%u", tier > 1 ? "," : "", dictionary->tier_words[tier]);
}

static void add_dictionary(struct request *request, const char *name,
                           const struct dictionary *dictionary, bool is_upload, bool has_tier_words)
{
    struct buffer *out = request->out;
    char fingerprint[FINGERPRINT_SIZE];
    dictionary_fingerprint(dictionary, fingerprint);
    uint64_t skipped = 0;
    for (struct span report = dictionary->report; report.size;)
        skipped += wire_number(span_cut(&report, '\n'), FIELD_COUNT);

    reply_add_line(out, "dict", span_of(name));
    wire_add_number(out, FIELD_WORDS, dictionary->word_count);
    wire_add_number(out, FIELD_LETTERS, dictionary->letter_count);
    wire_add_number(out, FIELD_SKIPPED, skipped);
    wire_add_field(out, FIELD_FINGERPRINT, span_of(fingerprint));
    wire_add_number(out, FIELD_BYTES, dictionary->file.size);
    wire_add_boolean(out, FIELD_UPLOADED, is_upload);
    wire_add_boolean(out, FIELD_FIRST_COLUMN, dictionary->had_columns);
    wire_add_boolean(out, FIELD_FOLD_ACCENTS, dictionary->folding.accents);
    wire_add_boolean(out, FIELD_TURKISH_CASE, dictionary->folding.turkish);
    wire_add_field(out, FIELD_KEEP_LETTERS, span_of(""));
    for (size_t i = 0; i < dictionary->folding.kept_count; i++)
        buffer_add_letter(out, dictionary->folding.kept[i]);
    wire_add_field(out, FIELD_FOLD_LETTERS, span_of(""));
    folding_print_folds(&dictionary->folding, out);
    wire_add_number(out, FIELD_TIERS, dictionary->tier_lists);
    if (has_tier_words)
        add_tier_words(out, dictionary);
    buffer_add_byte(out, '\n');
    reply_add_tier_sizes(out, name, dictionary);
    /* What a list lost can be any text, from a file that the client's user may not read. */
    const bool shows_examples = is_upload || request->context->session->is_privileged;
    add_losses(out, "skipped", name, dictionary->report, shows_examples);
    add_losses(out, "omitted", name, dictionary->omissions, shows_examples);
}

static bool answer_dicts(struct request *request)
{
    const struct catalog *catalog = request->context->catalog;
    const struct session *session = request->context->session;
    const bool has_tiers = lists_tiers(request); /* then every line has the column for them */
    size_t count = 0;
    for (size_t i = 0; i < catalog->config.source_count; i++) {
        const char *name = catalog->config.sources[i].name;
        if (session_find_upload(session, span_of(name)))
            continue;
        add_dictionary(request, name, catalog->dictionaries[i], false, has_tiers);
        count++;
    }
    for (const struct upload *upload = session->uploads; upload; upload = upload->next) {
        if (upload->dictionary)
            add_dictionary(request, upload->name, upload->dictionary, true, has_tiers);
        count += upload->dictionary != NULL;
    }
    buffer_add_text(request->out, "ok");
    wire_add_number(request->out, FIELD_DICTS, count);
    wire_add_field(request->out, FIELD_DEFAULT, span_of(resolve_default_name(request->context)));
    return request_end(request);
}

static bool answer_rules(struct request *request)
{
    const struct config *config = &request->context->catalog->config;
    if (!resolve_rules(request,
                       request->first.data ? request->first : request_text(request, KEY_RULES)))
        return false;
    for (enum key_id id = FIRST_RULE; id < NUMBER_OF_KEYS; id++) {
        reply_add_line(request->out, "rule", span_of(key_table[id].name));
        wire_add_field(request->out, FIELD_VALUE, span_of(""));
        rules_add_value(request->out, request->rules, id);
        buffer_add_byte(request->out, '\n');
    }
    buffer_add_text(request->out, "ok");
    wire_add_field(request->out, FIELD_NAMES, span_of(""));
    for (size_t i = 0; i < config->rule_set_count; i++)
        buffer_printf(request->out, "%s%s", i ? "," : "", config->rule_sets[i].name);
    return request_end(request);
}

const struct handler dicts_handler = {answer_dicts, .lane = LANE_LOOP};
const struct handler rules_handler = {answer_rules, .lane = LANE_LOOP, .resolves_itself = true};
