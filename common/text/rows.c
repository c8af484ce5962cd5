#include "common/text/rows.h"

#include "common/base/utf8.h"

#include <ctype.h>

/* The size of the quoted cell that text starts with, or 0. Within it, a quote is written twice. */
static size_t quoted_size(struct span text, char delimiter)
{
    if (!span_starts(text, "\""))
        return 0;
    for (size_t i = 1; i < text.size; i++) {
        if (text.data[i] != '"')
            continue;
        if (++i == text.size || text.data[i] == delimiter || isspace((uint8_t)text.data[i]))
            return i;
        if (text.data[i] != '"')
            break;
    }
    return 0;
}

/* Takes a line, and the further ones that a quoted cell of it reaches into. Frequency lists have
 * stray quotes, which must not swallow lines; so no first cell reaches, nor one with a tab. */
static struct span take_lines(struct rows *rows)
{
    const struct span text = rows->rest;
    const bool is_table = rows->delimiter && rows->delimiter != ' ';
    size_t size = utf8_next_line(&rows->rest).size;
    rows->line = ++rows->lines_taken;
    for (size_t i = 1; is_table && i < size; i++) {
        if (text.data[i] != '"' || text.data[i - 1] != rows->delimiter)
            continue;
        struct span cell = {text.data + i, quoted_size(span_after(text, i), rows->delimiter)};
        if (span_has(cell, '\t'))
            continue;
        for (i += cell.size; size < i; rows->lines_taken++) {
            struct span line = utf8_next_line(&rows->rest);
            size = (size_t)(line.data - text.data) + line.size;
        }
    }
    return (struct span){text.data, size};
}

static struct span without_comment(struct span row)
{
    const char *first = row.size ? memchr(row.data, '#', row.size) : NULL;
    if (!first)
        return row;
    if (first == utf8_trim(row).data)
        return (struct span){row.data, 0};
    for (size_t i = (size_t)(first - row.data); i < row.size; i++)
        if (row.data[i] == '#' && isblank((uint8_t)row.data[i - 1]))
            return (struct span){row.data, i};
    return row;
}

/* A spreadsheet saves an empty row as its separators, and Markdown has fences and a rule under a
 * header. */
static bool is_empty(struct span row)
{
    if (span_starts(row, "```"))
        return true;
    bool is_rule = row.size && row.data[0] == '|';
    while (row.size) {
        uint32_t next = utf8_next(&row);
        if (next != ',' && next != ';' && next != '"' && !utf8_is_space(next) &&
            !(is_rule && (next == '|' || next == '-' || next == ':')))
            return false;
    }
    return true;
}

bool rows_next(struct rows *rows, struct span *row)
{
    while (rows->rest.size) {
        *row = without_comment(take_lines(rows));
        if (is_empty(*row))
            continue;
        if (rows->delimiter == '|' || rows->delimiter == ' ')
            *row = utf8_trim(*row);
        *row = span_after(*row, rows->delimiter == '|' && row->data[0] == '|');
        return true;
    }
    return false;
}

struct span rows_unquote(struct span text)
{
    text = utf8_trim(text);
    if (text.size >= 2 && text.data[0] == '"' && text.data[text.size - 1] == '"')
        return utf8_trim((struct span){text.data + 1, text.size - 2});
    return text;
}

bool rows_next_cell(struct span *row, char delimiter, struct span *cell)
{
    if (!row->data)
        return false;
    while (span_starts(*row, " "))
        *row = span_after(*row, 1);
    *cell = (struct span){row->data, quoted_size(*row, delimiter)};
    *row = span_after(*row, cell->size);
    cell->size += span_cut(row, delimiter).size;
    *cell = rows_unquote(*cell);
    return true;
}

struct span rows_cell_at(struct span row, char delimiter, size_t place)
{
    for (struct span cell; rows_next_cell(&row, delimiter, &cell);)
        if (place-- == 0)
            return cell;
    return span_of("");
}
