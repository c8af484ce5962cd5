/* dicts and rules: what a request can choose from. */
#include "common/text/folding_text.h"
#include "daemon/verbs/handler.h"
#include "daemon/verbs/reply.h"
#include "daemon/verbs/resolve.h"

static void add_dictionary(struct buffer *out, const char *name,
                           const struct dictionary *dictionary, bool is_upload)
{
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
    buffer_add_byte(out, '\n');
    reply_add_tier_sizes(out, name, dictionary);
    for (struct span report = dictionary->report; report.size;) {
        reply_add_line(out, "skipped", span_of(name));
        wire_add_field(out, FIELD_REASON, span_cut(&report, '\n')); /* and the fields after it */
        buffer_add_byte(out, '\n');
    }
}

static bool answer_dicts(struct request *request)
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
