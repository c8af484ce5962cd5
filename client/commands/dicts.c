/* dicts: the dictionaries, and what their lists lost. */
#include "client/commands/commands.h"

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

static void print_skipped(struct output *output, const char *lead, const struct reply_line *line)
{
    struct span examples = wire_field(line->fields, FIELD_EXAMPLES);
    buffer_printf(&output->text, "  %s %ju (%.*s)", lead,
                  (uintmax_t)wire_number(line->fields, FIELD_COUNT),
                  WHOLE(wire_field(line->fields, FIELD_REASON)));
    const char *before = ", such as ";
    for (struct span one; wire_next_item(&examples, &one); before = ", ") {
        buffer_add_text(&output->text, before);
        output_typed(output, one, 0);
    }
    buffer_add_byte(&output->text, '\n');
}

void dicts_draw(struct client *client, const struct reply *reply)
{
    struct buffer *out = &client->output.text;
    struct reply_line line;
    for (struct span lines = reply->lines; reply_next_line(&lines, &line);) {
        if (span_is(line.tag, "dict"))
            print_dictionary(out, &line,
                             span_equal(line.name, wire_field(reply->fields, FIELD_DEFAULT)));
        if (span_is(line.tag, "tier"))
            buffer_printf(out, "  tier %ju has %ju word%s\n",
                          (uintmax_t)wire_number(line.fields, FIELD_TIER),
                          (uintmax_t)wire_number(line.fields, FIELD_WORDS),
                          plural(wire_number(line.fields, FIELD_WORDS)));
        if (span_is(line.tag, "skipped"))
            print_skipped(&client->output, "skipped", &line);
        if (span_is(line.tag, "omitted"))
            print_skipped(&client->output, "left out", &line);
    }
}
