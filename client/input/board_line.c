#include "client/input/board_line.h"

#include "client/input/board_array.h"
#include "common/base/utf8.h"
#include "common/text/encoding.h"
#include "common/text/letters.h"
#include "common/text/notation.h"

#include <stdlib.h>

#define BOX_DRAWING_FIRST 0x2500
#define BOX_DRAWING_LAST 0x257f

bool board_line_is_wire(struct span text)
{
    bool is_plain = true;
    bool has_rows = false;
    bool has_qu = false;
    for (size_t i = 0; i < text.size; i++) {
        has_rows |= text.data[i] == '/';
        is_plain &= (uint8_t)(text.data[i] - 'a') < 26 || text.data[i] == '/';
    }
    for (size_t i = 1; i < text.size; i++)
        has_qu |= (text.data[i - 1] == 'q') & (text.data[i] == 'u');
    if (!is_plain || !has_rows || !has_qu)
        return is_plain && has_rows;

    /* If the first row has no qu, and the others are as long, then q and u are two tiles. */
    const struct span first = span_cut(&text, '/');
    while (text.size)
        if (span_cut(&text, '/').size != first.size)
            return false;
    return !memmem(first.data, first.size, "qu", 2);
}

static bool is_one_of(uint32_t code_point, const char *characters)
{
    for (struct span rest = span_of(characters); rest.size;)
        if (utf8_next(&rest) == code_point)
            return true;
    return false;
}

static bool is_bar(uint32_t code_point)
{
    return code_point == '|' || (code_point >= BOX_DRAWING_FIRST && is_one_of(code_point, "│┃║"));
}

static bool has_any(struct span text, bool (*test)(uint32_t code_point))
{
    while (text.size)
        if (test(utf8_next(&text)))
            return true;
    return false;
}

static bool is_arrow(uint32_t code_point)
{
    return code_point >= 0x2190 && is_one_of(code_point, "←↑→↓↔↕↖↗↘↙╳");
}

/* A spreadsheet saves an empty row as its separators. */
static bool is_content(uint32_t code_point)
{
    return !is_one_of(code_point, ",;\"") && !utf8_is_space(code_point) &&
           !letter_is_invisible(code_point);
}

/* "- - -" is no border, but a row of gaps. */
static bool is_border(struct span line)
{
    bool is_drawn = span_starts(line, "--") || span_starts(line, "==");
    while (line.size) {
        const uint32_t next = utf8_next(&line);
        if (next == '+' || next == '|' || (next >= BOX_DRAWING_FIRST && next <= BOX_DRAWING_LAST))
            is_drawn = true;
        else if (!is_one_of(next, "-=: \t"))
            return false;
    }
    return is_drawn;
}

/* Whether a border is also how a row of gaps would be written: --- or | - | - |. */
static bool could_be_gaps(struct span border)
{
    const size_t hyphens = span_count(border, '-');
    return hyphens == border.size ||
           (span_starts(border, "| - |") && hyphens + 1 == span_count(border, '|'));
}

/* Excel's first line, such as sep=; */
static bool names_separator(struct span line)
{
    struct span group;
    return board_row_next_group(&line, &group) &&
           (span_is(group, "sep=") || span_is(group, "sep=|")) && !has_any(line, is_content);
}

/* Whether text starts with a number and then `unit`, as in " 12 words". */
static bool starts_with_count(struct span text, const char *unit)
{
    text = utf8_trim(text);
    return span_to_number(span_cut(&text, ' '), &(uint64_t){0}) && span_starts(text, unit);
}

/* Reads what roll and optimize print: a row of tsv, a caption, or the closing line. Returns false,
 * having done nothing, for any other line. */
static bool unwrap_report(struct board_line *line, struct span raw, struct buffer *remark)
{
    const bool is_tsv = span_has(raw, '\t');
    struct span rest = raw;
    struct span first = span_cut(&rest, is_tsv ? '\t' : ' ');
    struct span columns = rest;
    if (span_is(first, "Tried") && starts_with_count(rest, "boards")) {
        line->kind = LINE_BLANK;
        return true;
    }
    if (!span_has(first, '/'))
        return false;
    if (is_tsv && span_to_number(span_cut(&columns, '\t'), &(uint64_t){0})) {
        line->kind = LINE_BOARD;
        if (has_any(columns, letter_is_letter))
            buffer_printf(remark, "\"%.*s\" after the board is left out", WHOLE(columns));
    } else if (span_ends(first, ":") && starts_with_count(rest, "word")) {
        line->kind = LINE_CAPTION;
        first.size--;
    } else {
        return false;
    }
    buffer_add_span(&line->text, first);
    return true;
}

/* Bars become commas, so that an empty cell shows. In a line with no frame, a bar with no space
 * after it is between a tile's alternatives, unless nothing else separates the tiles. */
static void add_cells(struct buffer *out, struct span raw)
{
    struct span rest = utf8_trim(raw);
    const bool is_framed = is_bar(utf8_next(&rest));
    const bool is_one_group = has_any(raw, is_bar) && notation_count_groups(raw) == 1;
    bool is_in_tile = false;
    for (rest = is_framed ? rest : raw; rest.size;) {
        const char *start = rest.data;
        const uint32_t next = utf8_next(&rest);
        is_in_tile = next == '(' || (is_in_tile && next != ')');
        if (is_bar(next) && !is_in_tile &&
            (is_framed || is_one_group || next != '|' || span_starts(rest, " ")))
            buffer_add_byte(out, ',');
        else if (!letter_is_invisible(next) || utf8_is_space(next))
            buffer_add(out, start, (size_t)(rest.data - start));
    }
}

static bool unwrap_array(struct board_line *line, struct span raw, struct buffer *remark,
                         struct error *error)
{
    struct board_array array = {0};
    const bool ok = board_array_read(&array, raw, remark, error);
    line->text = array.text;
    line->kind = array.form == ARRAY_BOARD ? LINE_BOARD : LINE_ROW;
    line->is_one_row = array.form == ARRAY_ONE_ROW;
    return ok;
}

/* Most lines have nothing to take off. */
static bool is_bare(struct span raw)
{
    bool has_letter = false;
    bool is_bare = true;
    for (size_t i = 0; i < raw.size; i++) {
        const char byte = raw.data[i];
        const bool is_letter = (uint8_t)((byte | 0x20) - 'a') < 26;
        has_letter |= is_letter;
        is_bare &= is_letter || byte == '/' || byte == ' ' || byte == '(' || byte == ')';
    }
    return is_bare && has_letter;
}

static bool take_off_wrapping(struct board_line *line, struct span raw, struct buffer *remark,
                              struct error *error)
{
    if (is_bare(raw)) {
        buffer_add_span(&line->text, utf8_trim(raw));
        return true;
    }
    if (!encoding_check(raw, error)) {
        line->kind = span_has(raw, '/') ? LINE_BOARD : LINE_ROW;
        return false;
    }
    const struct span trimmed = utf8_trim(raw);
    if (!has_any(trimmed, is_content)) {
        line->kind = LINE_BLANK;
    } else if (!span_starts(trimmed, "{") && has_any(trimmed, is_arrow)) {
        return FAIL(error, ERROR_BAD_BOARD,
                    "the drawing of a path cannot be read as a board; give the board itself");
    } else if (span_starts(trimmed, "```")) {
        return FAIL(error, ERROR_BAD_BOARD, "remove the Markdown fence from around the board");
    } else if (is_border(trimmed) || names_separator(trimmed)) {
        line->kind = LINE_BORDER;
        line->hyphens = could_be_gaps(trimmed) ? span_count(trimmed, '-') : 0;
    } else if (board_array_starts(trimmed)) {
        return unwrap_array(line, trimmed, remark, error);
    } else if (!unwrap_report(line, trimmed, remark)) {
        add_cells(&line->text, raw);
    }
    return true;
}

/* Whether a line has several groups, and each slash is inside one of them. */
static bool has_inner_slashes(struct span text)
{
    size_t count = 0;
    if (!span_has(text, ' ') && !span_has(text, ',') && !span_has(text, ';') &&
        !span_has(text, '\t'))
        return false;
    for (struct span group; board_row_next_group(&text, &group); count++)
        if (span_starts(group, "/") || span_ends(group, "/"))
            return false;
    return count > 1;
}

void board_line_unwrap(struct board_line *line, struct span raw, struct buffer *remark)
{
    struct error error;
    line->kind = LINE_ROW;
    if (!take_off_wrapping(line, raw, remark, &error)) {
        line->problem = memcpy(allocate(1, sizeof error), &error, sizeof error);
        return;
    }
    const struct span text = buffer_span(&line->text);
    if (line->kind == LINE_ROW && span_has(text, '/'))
        line->kind = has_inner_slashes(text) ? LINE_SLASHED : LINE_BOARD;
    if (line->kind == LINE_ROW || line->kind == LINE_SLASHED)
        line->row = board_row_measure(text);
}

void board_line_free(struct board_line *line)
{
    buffer_free(&line->text);
    free(line->problem);
}
