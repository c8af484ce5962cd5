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

/* Where any dictionary has tiers, a last column gives the words in each. */
static void print_rows(struct buffer *out, struct span lines)
{
    struct reply_line line;
    const bool has_tiers = reply_next_tagged(&(struct span){lines.data, lines.size}, "tier", &line);
    while (reply_next_tagged(&lines, "dict", &line)) {
        tsv_add_row(out, &line,
                    COLUMNS(FIELD_WORDS, FIELD_LETTERS, FIELD_SKIPPED, FIELD_FINGERPRINT,
                            FIELD_FIRST_COLUMN));
        if (!has_tiers)
            continue;
        out->data[out->size - 1] = '\t';
        const char *lead = "";
        for (struct span rest = lines; reply_next_line(&rest, &line) && span_is(line.tag, "tier");
             lead = ",")
            buffer_printf(out, "%s%.*s", lead, WHOLE(wire_field(line.fields, FIELD_WORDS)));
        buffer_add_byte(out, '\n');
    }
}

static bool run_dicts(struct client *client)
{
    struct buffer *out = &client->output.text;
    struct reply reply;
    if (!client_ask(client, VERB_DICTS, &reply))
        return false;
    if (client->output.format == FORMAT_TSV)
        print_rows(out, reply.lines);
    if (client->output.format == FORMAT_JSON)
        to_json_print(out, to_json_reply(&reply), reply.lines,
                      (struct reply_list[]){{"dict", "dictionaries", .name = "name"},
                                            {"skipped", "skips", .name = "dict"},
                                            {"tier", "tiers", .name = "dict"},
                                            {0}});
    for (struct reply_line line;
         client->output.format == FORMAT_TEXT && reply_next_line(&reply.lines, &line);) {
        if (span_is(line.tag, "dict"))
            print_dictionary(out, &line,
                             span_equal(line.name, wire_field(reply.fields, FIELD_DEFAULT)));
        if (span_is(line.tag, "tier"))
            buffer_printf(out, "  tier %ju has %ju word%s\n",
                          (uintmax_t)wire_number(line.fields, FIELD_TIER),
                          (uintmax_t)wire_number(line.fields, FIELD_WORDS),
                          plural(wire_number(line.fields, FIELD_WORDS)));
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
    "tsv: name, words, letters, skipped, fingerprint, whether only one column was read,\n"
    "and with tiers the words in each\n\n"
    "  bogglectl dicts\n"};
