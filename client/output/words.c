#include "client/output/words.h"

#include "common/base/utf8.h"

/* Appends a word with what its tiles stand for and its other spellings, as in "cat(1:a)". */
static void add_annotated(struct buffer *out, const struct reply_line *line)
{
    struct span wild = wire_field(line->fields, FIELD_WILD);
    struct span swapped = wire_field(line->fields, FIELD_SWAPPED);
    buffer_add_span(out, line->name);
    for (struct span others = wire_field(line->fields, FIELD_ALSO), one;
         wire_next_item(&others, &one);)
        buffer_printf(out, "/%.*s", WHOLE(one));
    if (wild.size || swapped.size)
        buffer_printf(out, "(%.*s%s%.*s)", WHOLE(wild), wild.size && swapped.size ? "," : "",
                      WHOLE(swapped));
}

static void add_heading(struct buffer *out, const struct reply_line *line, enum grouping grouping)
{
    struct span name = line->name;
    uint64_t number =
        grouping == GROUP_BY_SCORE ? wire_number(line->fields, FIELD_SCORE) : utf8_length(name);
    if (grouping == GROUP_BY_INITIAL && name.size)
        buffer_add_letter(out, utf8_next(&name));
    else
        buffer_printf(out, "%3ju %s%s", (uintmax_t)number,
                      grouping == GROUP_BY_SCORE ? "point" : "letter", plural(number));
}

void words_print_groups(struct output *output, struct span lines, const char *tag,
                        enum grouping grouping)
{
    struct buffer heading = {0};
    struct buffer next = {0};
    size_t indent = grouping == GROUP_BY_INITIAL ? 3 : 13;
    size_t column = 0;
    for (struct reply_line line; reply_next_tagged(&lines, tag, &line); next.size = 0) {
        add_heading(&next, &line, grouping);
        if (!span_equal(buffer_span(&next), buffer_span(&heading))) {
            buffer_add_text(&output->text, column ? "\n" : "");
            heading.size = 0;
            buffer_add_span(&heading, buffer_span(&next));
            output_style(output, STYLE_BOLD);
            buffer_add_span(&output->text, buffer_span(&heading));
            output_style(output, STYLE_PLAIN);
            column = utf8_width(buffer_span(&heading));
        }
        next.size = 0;
        add_annotated(&next, &line);
        output_flow(output, buffer_span(&next), indent, &column);
    }
    buffer_add_text(&output->text, column ? "\n" : "");
    buffer_free(&heading);
    buffer_free(&next);
}

void words_print_totals(struct output *output, struct span fields)
{
    uint64_t words = wire_number(fields, FIELD_WORDS);
    uint64_t score = wire_number(fields, FIELD_SCORE);
    buffer_printf(&output->text, "%ju word%s", (uintmax_t)words, plural(words));
    if (wire_field(fields, FIELD_SHOWN).data && wire_number(fields, FIELD_SHOWN) < words)
        buffer_printf(&output->text, " (%ju shown)", (uintmax_t)wire_number(fields, FIELD_SHOWN));
    buffer_printf(&output->text, ", %ju point%s", (uintmax_t)score, plural(score));
    if (words)
        buffer_printf(&output->text, "; the longest is %.*s",
                      WHOLE(wire_field(fields, FIELD_LONGEST)));
    buffer_add_byte(&output->text, '\n');
}

void words_print_paths(struct output *output, struct span lines)
{
    for (struct reply_line line; reply_next_tagged(&lines, "word", &line);) {
        uint64_t score = wire_number(line.fields, FIELD_SCORE);
        add_annotated(&output->text, &line);
        buffer_printf(&output->text, "  %ju point%s  %.*s\n", (uintmax_t)score, plural(score),
                      WHOLE(wire_field(line.fields, FIELD_PATH)));
    }
}
