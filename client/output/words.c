#include "client/output/words.h"

#include "client/output/picture.h"
#include "common/base/utf8.h"

static void add_heading(struct buffer *out, const struct listed_word *word, enum grouping grouping)
{
    struct span name = word->line.name;
    uint64_t number = grouping == GROUP_BY_SCORE ? word->score : word->length;
    if (grouping == GROUP_BY_INITIAL && name.size)
        buffer_add_letter(out, utf8_next(&name));
    else
        buffer_printf(out, "%3ju %s%s", (uintmax_t)number,
                      grouping == GROUP_BY_SCORE ? "point" : "letter", plural(number));
}

void words_print_list(struct output *output, const struct word_list *list, enum grouping grouping)
{
    struct buffer heading = {0};
    struct buffer next = {0};
    size_t indent = grouping == GROUP_BY_INITIAL ? 3 : 13;
    size_t column = 0;
    for (size_t i = 0; i < list->count; i++, next.size = 0) {
        add_heading(&next, &list->words[i], grouping);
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
        word_add_annotated(&next, &list->words[i].line, list->columns);
        output_flow(output, buffer_span(&next), indent, &column);
    }
    buffer_add_text(&output->text, column ? "\n" : "");
    buffer_free(&heading);
    buffer_free(&next);
}

void words_print_groups(struct output *output, struct span lines, const char *tag,
                        enum grouping grouping)
{
    struct word_list list = word_list_read(lines, tag);
    words_print_list(output, &list, grouping);
    word_list_free(&list);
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
    struct word_list list = word_list_read(lines, "word");
    for (const struct listed_word *word = list.words; word < list.words + list.count; word++) {
        word_add_annotated(&output->text, &word->line, list.columns);
        buffer_printf(&output->text, "  %ju point%s  %.*s%s\n", (uintmax_t)word->score,
                      plural(word->score), WHOLE(wire_field(word->line.fields, FIELD_PATH)),
                      word->tier > 1 ? "  rarer" : "");
    }
    word_list_free(&list);
}

static struct span annotate(struct buffer *name, const struct listed_word *word, size_t columns)
{
    name->size = 0;
    word_add_annotated(name, &word->line, columns);
    return buffer_span(name);
}

void words_print_routes(struct output *output, struct span reply, struct span lines,
                        bool is_straight)
{
    struct word_list list = word_list_read(lines, NULL);
    const struct listed_word *const end = list.words + list.count;
    struct reply_line board;
    struct buffer name = {0};
    size_t width = 0;
    reply_find(reply, "board", &board);
    list.columns = wire_number(board.fields, FIELD_COLUMNS);
    const struct picture frame = {wire_number(board.fields, FIELD_ROWS), .columns = list.columns};
    for (const struct listed_word *word = list.words; word < end; word++)
        width = size_max(width, utf8_width(annotate(&name, word, list.columns)));
    for (const struct listed_word *word = list.words; word < end; word++) {
        output_spaces(output, 2);
        output_padded(output, annotate(&name, word, list.columns), width + 2);
        picture_add_route(&output->text, &frame, wire_field(word->line.fields, FIELD_PATH),
                          is_straight);
        buffer_add_byte(&output->text, '\n');
    }
    if (word_lines_have_stand_ins(lines))
        buffer_add_text(&output->text, "\n" WORD_STAND_IN_LEGEND "\n");
    buffer_add_byte(&output->text, '\n');
    buffer_free(&name);
    word_list_free(&list);
}
