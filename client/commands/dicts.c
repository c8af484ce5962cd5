/* dicts: the dictionaries, and what their lists lost. */
#include "client/commands/commands.h"

#include "client/output/json.h"
#include "client/output/tsv.h"

static void print_dictionary(struct buffer *out, const struct reply_line *line, bool is_default)
{
    static const struct {
        enum field_id field;
        const char *text;
    } notes[] = {{FIELD_FOLD_ACCENTS, "accents are folded"},
                 {FIELD_TURKISH_CASE, "letter case is Turkish"},
                 {FIELD_FIRST_COLUMN, "only one column was read"}};
    buffer_printf(out, "%.*s%s: %ju word%s of %ju different letters, fingerprint %.*s\n",
                  WHOLE(line->name), is_default ? " (default)" : "",
                  (uintmax_t)wire_number(line->fields, FIELD_WORDS),
                  plural(wire_number(line->fields, FIELD_WORDS)),
                  (uintmax_t)wire_number(line->fields, FIELD_LETTERS),
                  WHOLE(wire_field(line->fields, FIELD_FINGERPRINT)));
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        if (span_is(wire_field(line->fields, notes[i].field), "true"))
            buffer_printf(out, "  %s\n", notes[i].text);
    struct span folds = wire_field(line->fields, FIELD_FOLD_LETTERS);
    if (folds.size)
        buffer_printf(out, "  letters are folded: %.*s\n", WHOLE(folds));
}

static bool run_dicts(struct client *client)
{
    struct buffer *out = &client->output.text;
    struct reply reply;
    if (!client_ask(client, VERB_DICTS, &reply))
        return false;
    if (client->output.format == FORMAT_TSV)
        tsv_add_rows(out, reply.lines, "dict",
                     COLUMNS(FIELD_WORDS, FIELD_LETTERS, FIELD_SKIPPED, FIELD_FINGERPRINT,
                             FIELD_FIRST_COLUMN));
    if (client->output.format == FORMAT_JSON)
        to_json_print(out, to_json_reply(&reply), reply.lines,
                      (struct reply_list[]){{"dict", "dictionaries", .name = "name"},
                                            {"skipped", "skips", .name = "dict"},
                                            {0}});
    for (struct reply_line line;
         client->output.format == FORMAT_TEXT && reply_next_line(&reply.lines, &line);) {
        if (span_is(line.tag, "dict"))
            print_dictionary(out, &line,
                             span_equal(line.name, wire_field(reply.fields, FIELD_DEFAULT)));
        if (span_is(line.tag, "skipped"))
            buffer_printf(out, "  skipped %ju (%.*s), such as %.*s\n",
                          (uintmax_t)wire_number(line.fields, FIELD_COUNT),
                          WHOLE(wire_field(line.fields, FIELD_REASON)),
                          WHOLE(wire_field(line.fields, FIELD_EXAMPLES)));
    }
    return true;
}

const struct command dicts_command = {
    "dicts",
    VERB_DICTS,
    "",
    0,
    NEEDS_WORDS,
    run_dicts,
    "list the dictionaries, and what their lists lost",
    "tsv: name, words, letters, skipped, fingerprint, whether only one column was read\n\n"
    "  bogglectl dicts\n"};
