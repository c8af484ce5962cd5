#include "client/words.h"

#include "client/table.h"
#include "common/text.h"
#include "common/wire.h"

enum { BLOCK = 16 };

/* The place of the first space or line end among eight bytes, or 8. */
static inline size_t first_gap(const char *bytes)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t eight = 0;
    memcpy(&eight, bytes, sizeof eight);
    uint64_t gaps = (eight - ones * '!') & ~eight & ones * 0x80;
    return ((size_t)__builtin_ctzll(gaps | UINT64_C(1) << 63) + !gaps) / 8;
}

/* Passes over `lead`, and copies what follows up to a space or line end, a block at a time. Returns
 * false if the lead is not there, or the text ends within a block. */
ALWAYS_INLINE bool copy_after(const char *lead, const char **from, const char *end, char **to)
{
    if ((size_t)(end - *from) < strlen(lead) || memcmp(*from, lead, strlen(lead)) != 0)
        return false;
    for (*from += strlen(lead); end - *from >= BLOCK;) {
        size_t size = first_gap(*from);
        size += first_gap(*from + 8) * (size / 8);
        memcpy(*to, *from, BLOCK);
        *from += size;
        *to += size;
        if (size < BLOCK) {
            *(*to)++ = '\t';
            return true;
        }
    }
    return false;
}

/* A batch has a hundred of these lines for each board, so those in the usual form are rewritten in
 * one pass. `out` has room for all of `lines`. */
static inline bool take_usual_line(struct span *lines, struct buffer *out)
{
    char *to = out->data + out->size;
    const char *from = lines->data;
    const char *end = from + lines->size;
    if (!copy_after("word ", &from, end, &to) || !copy_after(" score=", &from, end, &to) ||
        !copy_after(" path=", &from, end, &to) || *from != '\n')
        return false;
    to[-1] = '\n';
    out->size = (size_t)(to - out->data);
    *lines = span_after(*lines, (size_t)(from + 1 - lines->data));
    return true;
}

void words_add_tsv(struct buffer *out, struct span lines)
{
    while (lines.size) {
        struct reply_line line;
        buffer_reserve(out, lines.size);
        if (!take_usual_line(&lines, out) && reply_next_line(&lines, &line) &&
            span_is(line.tag, "word"))
            table_add_row(out, &line, "score,path");
    }
}

void words_add_annotated(struct buffer *out, const struct reply_line *line)
{
    struct span wild = wire_field(line->fields, "wild");
    struct span swapped = wire_field(line->fields, "swapped");
    buffer_add_span(out, line->name);
    for (struct span others = wire_field(line->fields, "also"), one; wire_next_item(&others, &one);)
        buffer_printf(out, "/%.*s", WHOLE(one));
    if (wild.size || swapped.size)
        buffer_printf(out, "(%.*s%s%.*s)", WHOLE(wild), wild.size && swapped.size ? "," : "",
                      WHOLE(swapped));
}

static void add_heading(struct buffer *out, const struct reply_line *line, enum grouping grouping)
{
    struct span name = line->name;
    uint64_t number =
        grouping == GROUP_BY_SCORE ? wire_number(line->fields, "score") : text_length(name);
    if (grouping == GROUP_BY_INITIAL && name.size)
        buffer_add_letter(out, text_next(&name));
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
            column = text_width(buffer_span(&heading));
        }
        next.size = 0;
        words_add_annotated(&next, &line);
        output_flow(output, buffer_span(&next), indent, &column);
    }
    buffer_add_text(&output->text, column ? "\n" : "");
    buffer_free(&heading);
    buffer_free(&next);
}

void words_print_totals(struct output *output, struct span fields)
{
    uint64_t words = wire_number(fields, "words");
    uint64_t score = wire_number(fields, "score");
    buffer_printf(&output->text, "%ju word%s", (uintmax_t)words, plural(words));
    if (wire_field(fields, "shown").data && wire_number(fields, "shown") < words)
        buffer_printf(&output->text, " (%ju shown)", (uintmax_t)wire_number(fields, "shown"));
    buffer_printf(&output->text, ", %ju point%s", (uintmax_t)score, plural(score));
    if (words)
        buffer_printf(&output->text, "; the longest is %.*s", WHOLE(wire_field(fields, "longest")));
    buffer_add_byte(&output->text, '\n');
}
