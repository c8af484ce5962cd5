#include "client/output/word_list.h"

#include "common/base/utf8.h"
#include "common/text/offensive.h"

#include <stdlib.h>

static size_t length_of(const struct reply_line *line)
{
    const uint64_t folded = wire_number(line->fields, FIELD_LENGTH);
    return folded ? folded : utf8_length(line->name);
}

struct word_list word_list_read(struct span lines, const char *tag)
{
    struct word_list list = {.words = allocate(span_count(lines, '\n') + 1, sizeof *list.words)};
    for (struct reply_line line; reply_next_line(&lines, &line);) {
        if (span_is(line.tag, "board"))
            list.columns = wire_number(line.fields, FIELD_COLUMNS);
        else if ((!tag || span_is(line.tag, tag)) && wire_field(line.fields, FIELD_PATH).data)
            list.words[list.count++] =
                (struct listed_word){line, wire_number(line.fields, FIELD_SCORE),
                                     wire_number(line.fields, FIELD_TIER), length_of(&line)};
    }
    return list;
}

void word_list_free(struct word_list *list)
{
    free(list->words);
    *list = (struct word_list){0};
}

struct word_list word_list_take_rarer(struct word_list *list, uint64_t last_tier)
{
    const size_t count = list->count;
    struct word_list rarer = {allocate(count + 1, sizeof *rarer.words), 0, list->columns};
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        struct word_list *to = list->words[i].tier > last_tier ? &rarer : list;
        to->words[to->count++] = list->words[i];
    }
    return rarer;
}

static int compare_scores(const void *left, const void *right)
{
    const struct listed_word *a = left;
    const struct listed_word *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return (a->line.name.data > b->line.name.data) - (a->line.name.data < b->line.name.data);
}

void word_list_sort_by_score(struct word_list *list)
{
    qsort(list->words, list->count, sizeof *list->words, compare_scores);
}

bool word_is_offensive(const struct reply_line *line)
{
    for (struct span rest = wire_field(line->fields, FIELD_ALSO), other;
         wire_next_item(&rest, &other);)
        if (offensive_has(other))
            return true;
    return offensive_has(line->name);
}

bool word_lines_have_stand_ins(struct span lines)
{
    for (struct reply_line line; reply_next_line(&lines, &line);)
        if (wire_field(line.fields, FIELD_WILD).size || wire_field(line.fields, FIELD_SWAPPED).size)
            return true;
    return false;
}

void word_add_cell(struct buffer *out, uint64_t cell, size_t columns)
{
    if (columns)
        buffer_printf(out, "r%juc%ju", (uintmax_t)(cell / columns + 1),
                      (uintmax_t)(cell % columns + 1));
    else
        buffer_add_number(out, cell);
}

void word_add_spellings(struct buffer *out, const struct reply_line *line)
{
    const struct span entry = wire_field(line->fields, FIELD_ENTRY);
    wire_add_unescaped(out, entry.data ? entry : line->name);
    for (struct span others = wire_field(line->fields, FIELD_ALSO), one;
         wire_next_item(&others, &one);)
        buffer_printf(out, "/%.*s", WHOLE(one));
}

void word_add_stand_ins(struct buffer *out, const struct reply_line *line, size_t columns)
{
    struct span wild = wire_field(line->fields, FIELD_WILD);
    struct span swapped = wire_field(line->fields, FIELD_SWAPPED);
    const size_t start = out->size;
    for (struct span item; wire_next_item(&wild, &item) || wire_next_item(&swapped, &item);) {
        uint64_t cell = 0;
        span_to_number(span_cut(&item, ':'), &cell);
        buffer_add_byte(out, out->size == start ? '(' : ',');
        word_add_cell(out, cell, columns);
        buffer_printf(out, "=%.*s", WHOLE(item));
    }
    buffer_add_text(out, out->size == start ? "" : ")");
}

void word_add_annotated(struct buffer *out, const struct reply_line *line, size_t columns)
{
    word_add_spellings(out, line);
    word_add_stand_ins(out, line, columns);
}
