#include "common/protocol/reply_lines.h"

bool reply_next_line(struct span *lines, struct reply_line *line)
{
    if (lines->size == 0)
        return false;
    line->fields = span_cut(lines, '\n');
    line->tag = span_cut(&line->fields, ' ');
    line->name = span_cut(&line->fields, ' ');
    return true;
}

bool reply_next_tagged(struct span *lines, const char *tag, struct reply_line *line)
{
    while (reply_next_line(lines, line))
        if (span_is(line->tag, tag))
            return true;
    return false;
}

bool reply_find(struct span lines, const char *tag, struct reply_line *line)
{
    return reply_next_tagged(&lines, tag, line);
}

struct span reply_take_nested(struct span *lines, const char *tag, enum field_id parent,
                              struct span name)
{
    struct span taken = *lines;
    struct reply_line line;
    for (struct span rest = *lines;
         reply_next_tagged(&rest, tag, &line) && span_equal(wire_field(line.fields, parent), name);)
        *lines = rest;
    taken.size -= lines->size;
    return taken;
}

struct span reply_label(const struct reply_line *line)
{
    for (struct span fields = line->fields, field; wire_next(&fields, &field);)
        if (!span_starts(field, "value="))
            return field;
    return (struct span){0};
}
