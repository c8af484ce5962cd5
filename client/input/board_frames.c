#include "client/input/board_frames.h"

#include "common/base/utf8.h"
#include "common/text/letters.h"
#include "common/text/notation.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>

static bool is_one_of(uint32_t code_point, const char *characters)
{
    for (struct span rest = span_of(characters); rest.size;)
        if (utf8_next(&rest) == code_point)
            return true;
    return false;
}

static bool is_bar(uint32_t code_point)
{
    return code_point == '|' || (code_point >= 0x2500 && is_one_of(code_point, "│┃║"));
}

static bool is_arrow(uint32_t code_point)
{
    return (code_point >= 0x2190 && code_point <= 0x2199) || code_point == 0x2573; /* and ╳ */
}

static enum line_kind refuse(struct buffer *out, const char *message)
{
    out->size = 0;
    buffer_add_text(out, message);
    return LINE_BAD;
}

/* A spreadsheet saves an empty row as its separators, and a path has arrows between rows. */
static bool is_blank(struct span line)
{
    while (line.size) {
        uint32_t next = utf8_next(&line);
        if (!is_one_of(next, ",;\"") && !utf8_is_space(next) && !is_arrow(next) &&
            !letter_is_invisible(next))
            return false;
    }
    return true;
}

/* "- - -" is no rule, since it may be meant as blocked cells. */
static bool is_rule(struct span line)
{
    bool is_drawn = memmem(line.data, line.size, "--", 2) || span_starts(line, "==");
    if (span_starts(line, "```"))
        return true;
    while (line.size) {
        uint32_t next = utf8_next(&line);
        if (next == '+' || next == '|' || (next >= 0x2500 && next <= 0x257f))
            is_drawn = true;
        else if (!is_one_of(next, "-=: \t"))
            return false;
    }
    return is_drawn;
}

/* What follows "board =", as a program or an exercise writes it; or else the line. */
static struct span after_name(struct span line)
{
    struct span rest = line;
    span_cut(&rest, '=');
    bool is_named = rest.size && !span_has(span_of("[{"), line.data[0]);
    rest = utf8_trim(rest);
    return is_named && (span_starts(rest, "[") || span_starts(rest, "{")) ? rest : line;
}

bool frames_start_brackets(struct span line)
{
    line = after_name(utf8_trim(line));
    return span_starts(line, "[") || span_starts(line, "{");
}

static int depth_change(char byte)
{
    return (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
}

long frames_count_open(struct span line)
{
    long depth = 0;
    bool is_quoted = false;
    for (size_t i = 0; i < line.size; i++) {
        is_quoted ^= line.data[i] == '"';
        depth += is_quoted ? 0 : depth_change(line.data[i]);
        i += line.data[i] == '\\';
    }
    return depth;
}

/* Each inner array is a row, in which a slash can only be between a tile's alternatives. */
static enum line_kind add_rows(struct span text, int row_depth, struct buffer *out)
{
    int depth = 0;
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        int change = depth_change(byte);
        if (change < 0 && depth == row_depth)
            buffer_add_byte(out, '/');
        else if (!change && depth == row_depth)
            buffer_add_byte(out, (char)(byte == '/' ? '|' : (byte == '\n' ? ' ' : byte)));
        else if (!change && !span_has(span_of(",; \t\n"), byte))
            return refuse(out, "the array has a tile outside its rows");
        depth += change;
    }
    return LINE_TILES;
}

/* Its items are tiles or rows, as the groups of any line are. Its lines are rows if they have
 * several items. */
static enum line_kind add_flat_array(struct span text, struct buffer *out)
{
    struct buffer line = {0};
    bool has_rows = false;
    bool has_slash = span_has(text, '/');
    while (text.size) {
        struct span raw = span_cut(&text, '\n');
        line.size = 0;
        for (size_t i = 0; i < raw.size; i++)
            buffer_add_byte(&line, (char)(depth_change(raw.data[i]) ? ' ' : raw.data[i]));
        size_t groups = notation_count_groups(buffer_span(&line));
        if (groups == 0)
            continue;
        if (out->size)
            buffer_add_byte(out, has_rows ? '/' : ' ');
        else
            has_rows = groups > 1;
        buffer_add_span(out, utf8_trim(buffer_span(&line)));
    }
    buffer_free(&line);
    if (has_slash && notation_count_groups(buffer_span(out)) > 1)
        return refuse(out, "an array holds one board; write a tile's alternatives as (a|e)");
    return out->size ? LINE_TILES : refuse(out, "the board is empty");
}

static enum line_kind add_array(struct span text, struct buffer *out)
{
    int depth = 0;
    int deepest = 0;
    size_t opened = 0;
    bool has_separator = false; /* within brackets, unlike in "[T] [E]" */
    for (size_t i = 0; i < text.size && depth >= 0 && depth <= 2; i++) {
        depth += depth_change(text.data[i]);
        opened += depth_change(text.data[i]) > 0;
        deepest = depth > deepest ? depth : deepest;
        has_separator |= depth && text.data[i] == ',';
    }
    if (deepest > 2)
        return refuse(out, "the array is more than rows of tiles; give each board on its own line");
    if (depth)
        return refuse(out, "the brackets do not match");
    return deepest == 2 || (opened > 1 && has_separator) ? add_rows(text, deepest, out)
                                                         : add_flat_array(text, out);
}

/* Jansson reads an object, and an array that has escapes. Arrays in general need not be JSON. */
static enum line_kind add_json(struct span text, struct buffer *out)
{
    json_t *root = json_loadb(text.data, text.size, JSON_DECODE_INT_AS_REAL, NULL);
    const json_t *board = json_is_object(root) ? json_object_get(root, "board") : root;
    char *array = json_is_array(board) ? json_dumps(board, JSON_COMPACT) : NULL;
    enum line_kind kind = LINE_TILES;
    if (array)
        kind = add_array(span_of(array), out);
    else if (json_string_length(board) && !strpbrk(json_string_value(board), "\r\n"))
        buffer_add_text(out, json_string_value(board));
    else
        kind = refuse(out, root ? "the JSON object has no \"board\"" : "this is not valid JSON");
    free(array);
    json_decref(root);
    return kind;
}

/* Bars become commas, so that an empty cell shows. In a line with no frame, a bar with no space
 * around it is between a tile's alternatives, unless nothing else separates the tiles. */
static void add_cells(struct span line, struct buffer *out)
{
    const bool is_framed = is_bar(utf8_next(&(struct span){line.data, line.size}));
    const bool is_one_group = notation_count_groups(line) == 1;
    bool is_in_tile = false;
    if (is_framed)
        utf8_next(&line);
    while (line.size) {
        const char *start = line.data;
        uint32_t next = utf8_next(&line);
        is_in_tile = next == '(' || (is_in_tile && next != ')');
        if (is_bar(next) && !is_in_tile &&
            (is_framed || is_one_group || next != '|' || span_starts(line, " ")))
            buffer_add_byte(out, ',');
        else if (!letter_is_invisible(next) || utf8_is_space(next))
            buffer_add(out, start, (size_t)(line.data - start));
    }
}

static bool is_digits(struct span text)
{
    return span_to_number(text, &(uint64_t){0});
}

/* A drawing shows a path as "[T] → ?=E", and a summary counts words as "T 12   E 5". Returns false,
 * having added nothing, for a line with none of that. */
static bool add_drawn_row(struct span line, bool *has_path, struct buffer *out)
{
    bool has_notes = false;
    size_t fences = 0;
    const char *end_of_last = line.data;
    for (struct span rest = line, label; notation_next_group(&rest, &label, &fences);) {
        const size_t size = label.size;
        bool is_count = is_digits(label) && label.data == end_of_last + 1 &&
                        (!rest.size || span_starts(rest, "   "));
        end_of_last = label.data + size;
        if (is_arrow(utf8_next(&(struct span){label.data, size}))) {
            *has_path = true;
            continue;
        }
        if (size > 2 && label.data[0] == '[' && label.data[size - 1] == ']') {
            *has_path = true;
            label = (struct span){label.data + 1, size - 2};
        }
        struct span marks = label;
        struct span face = span_cut(&marks, ':');
        has_notes |= span_has(face, '=') || (is_count && out->size);
        if (!is_count || !out->size)
            buffer_printf(out, "%s%.*s%s%.*s", out->size ? " " : "",
                          (int)span_cut(&(struct span){face.data, face.size}, '=').size, face.data,
                          marks.data ? ":" : "", WHOLE(marks));
    }
    out->size = has_notes || *has_path ? out->size : 0;
    return out->size > 0;
}

/* Whether text starts with a number and then `unit`, as in " 12 words". */
static bool starts_with_count(struct span text, const char *unit)
{
    text = utf8_trim(text);
    return is_digits(span_cut(&text, ' ')) && span_starts(text, unit);
}

bool frames_start_moves(struct span line)
{
    struct span rest = utf8_trim(line);
    return span_starts(line, DRAWING_MARGIN) && span_ends(span_cut(&rest, ' '), ":") &&
           starts_with_count(rest, "point") && !span_has(rest, ',');
}

/* What roll, optimize and solve --show write beside a board. Sets `board` to the board, if any. */
static bool is_report(struct span line, enum line_kind *kind, struct span *board)
{
    struct span rest = line;
    struct span first = span_cut(&rest, span_has(line, '\t') ? '\t' : ' ');
    *board = first;
    *kind = LINE_TILES;
    if (span_has(line, '\t'))
        return span_has(first, '/') && is_digits(span_cut(&rest, '\t'));
    if (span_ends(first, ":") && span_has(first, '/') && starts_with_count(rest, "word")) {
        board->size--;
        *kind = LINE_CAPTION;
        return true;
    }
    board->size = 0;
    *kind = LINE_BLANK;
    return (span_ends(first, ":") && starts_with_count(rest, "point")) ||
           (span_is(first, "Tried") && starts_with_count(rest, "boards"));
}

/* Most lines have nothing to take off. */
static bool is_bare(struct span line)
{
    bool is_bare = line.size > 0;
    for (size_t i = 0; i < line.size; i++) {
        char byte = line.data[i];
        is_bare &= (uint8_t)((byte | 0x20) - 'a') < 26 || byte == '/' || byte == ' ' ||
                   byte == '(' || byte == ')';
    }
    return is_bare;
}

enum line_kind frames_strip(struct span line, struct buffer *out)
{
    const bool may_be_drawn = span_starts(line, DRAWING_MARGIN) && !span_has(line, ',');
    enum line_kind kind = LINE_TILES;
    struct span board;
    bool has_path = false;
    line = utf8_trim(line);
    out->size = 0;
    if (is_bare(line) || utf8_valid_size(line) < line.size) {
        buffer_add_span(out, line);
        return LINE_TILES;
    }
    if (is_blank(line))
        return LINE_BLANK;
    if (is_rule(line))
        return LINE_RULE;
    if (is_report(line, &kind, &board)) {
        buffer_add_span(out, board);
        return kind;
    }
    bool is_array = span_has(line, '"') || span_has(line, '\'') || span_has(line, '\n');
    if (may_be_drawn && !is_array && add_drawn_row(line, &has_path, out))
        return has_path ? LINE_PATH : LINE_TILES;
    if (!frames_start_brackets(line)) {
        add_cells(line, out);
        return LINE_TILES;
    }
    line = after_name(line);
    bool is_object = line.data[0] == '{' && memmem(line.data, line.size, "\":", 2);
    return is_object || span_has(line, '\\') ? add_json(line, out) : add_array(line, out);
}
