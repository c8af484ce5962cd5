#include "client/input/board_reader.h"

#include "common/base/utf8.h"

/* Several arguments are the groups of one line, or rows if they have separators themselves. */
bool boards_from_arguments(struct boards *boards, char **arguments, size_t count,
                           struct error *error)
{
    bool has_whole_board = false;
    bool have_spaces = false;
    for (size_t i = 0; i < count; i++) {
        struct span argument = utf8_trim(span_of(arguments[i]));
        have_spaces |= span_has(argument, ' ');
        /* In "p e/r s" the shell leaves "e/r", which is no board. */
        struct span row = span_cut(&argument, '/');
        has_whole_board |= argument.data && utf8_length(row) > 2;
        has_whole_board |= argument.data && utf8_length(row) == 2 && utf8_length(argument) > 1;
    }
    if (has_whole_board && count > 1)
        return FAIL(error, ERROR_BAD_BOARD,
                    "the arguments can be read as more than one board; give one, or give them on "
                    "the lines of standard input");
    struct buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(&text, arguments[i]);
        if (i + 1 < count)
            buffer_add_byte(&text, have_spaces ? '/' : ' ');
    }
    lines_from_text(&boards->lines, buffer_span(&text));
    buffer_free(&text);
    return true;
}

/* Most lines of a batch are wire notation already, whose shape the daemon will check. */
static bool is_plain(struct span line)
{
    bool plain = line.size > 0;
    bool has_rows = false;
    bool has_qu = false;
    for (size_t i = 0; i < line.size; i++) {
        has_rows |= line.data[i] == '/';
        plain &= (uint8_t)(line.data[i] - 'a') < 26 || line.data[i] == '/';
    }
    for (size_t i = 1; i < line.size; i++)
        has_qu |= (line.data[i - 1] == 'q') & (line.data[i] == 'u');
    /* Rows that are alike with qu as two tiles, one of which has no qu, have no other reading. */
    struct span first = span_cut(&(struct span){line.data, line.size}, '/');
    if (plain && has_qu && !memmem(first.data, first.size, "qu", 2)) {
        has_qu = false;
        while (line.size && !has_qu)
            has_qu = span_cut(&line, '/').size != first.size;
    }
    return plain && has_rows && !has_qu;
}

static enum board_status read_board(struct boards *boards, struct span text,
                                    const struct board_hints *hints)
{
    size_t bad_line = 0;
    boards->wire = text;
    if (!hints->rows && is_plain(text))
        return BOARD_READY;
    bool ok = encoding_check(text, &boards->error);
    if (!ok)
        bad_line = utf8_line_at(text, utf8_valid_size(text)) - 1;
    ok = ok && board_input_read(text, hints, &boards->storage, &bad_line, &boards->error);
    boards->line += ok ? 0 : bad_line;
    boards->wire = buffer_span(&boards->storage);
    return ok ? BOARD_READY : BOARD_BAD;
}

static bool next_line(struct boards *boards, struct span *line)
{
    *line = boards->held;
    bool is_held = line->data;
    boards->held = (struct span){0};
    if (!is_held && !lines_next(&boards->lines, line))
        return false;
    if (!is_held) {
        struct span text = utf8_trim(*line);
        boards->indent =
            span_has(text, '\t')
                ? span_count((struct span){line->data, (size_t)(text.data - line->data)}, '\t')
                : 0;
        *line = text;
    }
    size_t empty = 0; /* a spreadsheet saves an empty row as its separators */
    while (empty < line->size && span_has(span_of(",; \t\""), line->data[empty]))
        empty++;
    line->size = empty == line->size ? 0 : line->size;
    return true;
}

/* Gathers lines up to a blank one. A line with / is a board by itself. */
static bool gather_grid(struct boards *boards, struct board_hints *hints, bool *has_header)
{
    struct buffer *grid = &boards->grid;
    size_t first_indent = 0;
    grid->size = 0;
    for (struct span line; next_line(boards, &line);) {
        if (grid->size && (line.size == 0 || span_has(line, '/'))) {
            boards->held = line.size ? line : (struct span){0};
            return true;
        }
        if (line.size == 0)
            continue;
        if (grid->size == 0)
            boards->line = boards->lines.number;
        if (grid->size == 0 && !*has_header &&
            board_input_read_header(line, &hints->rows, &hints->columns)) {
            *has_header = true;
            continue;
        }
        if (grid->size > LINES_BYTES_MAX)
            return FAIL(
                &boards->lines.failure, ERROR_TOO_LARGE,
                "%s:%zu: the board is larger than the limit of 256 MiB; is --batch missing?",
                boards->lines.name, boards->line);
        /* Tabs that indent every row alike are no cells, but a difference between rows is. */
        first_indent = grid->size ? first_indent : boards->indent;
        if (grid->size)
            buffer_add_text(grid, boards->indent == first_indent ? "\n" : "\n,");
        buffer_add_span(grid, line);
        if (span_has(line, '/'))
            return true;
    }
    /* Input that broke off must not pass for a smaller board. */
    return boards->lines.is_at_end && (grid->size || *has_header);
}

enum board_status boards_next(struct boards *boards)
{
    struct span line;
    if (boards->is_batch) {
        if (!next_line(boards, &line))
            return BOARD_END;
        boards->line = boards->lines.number;
        return line.size ? read_board(boards, line, &boards->hints) : BOARD_BLANK;
    }
    struct board_hints hints = boards->hints;
    bool has_header = false;
    if (!gather_grid(boards, &hints, &has_header))
        return BOARD_END;
    if (boards->hints.rows &&
        (hints.rows != boards->hints.rows || hints.columns != boards->hints.columns)) {
        error_format(&boards->error, ERROR_BAD_BOARD,
                     "the first line says %ux%u, but --size does not", hints.rows, hints.columns);
        return BOARD_BAD;
    }
    return read_board(boards, buffer_span(&boards->grid), &hints);
}

void boards_close(struct boards *boards)
{
    lines_close(&boards->lines);
    buffer_free(&boards->grid);
    buffer_free(&boards->storage);
}
