#include "client/input/board_reader.h"

#include "client/input/board_cutting.h"
#include "common/base/utf8.h"

#include <stdlib.h>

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

static enum board_status refuse_line(struct boards *boards, struct span message)
{
    error_format(&boards->error, ERROR_BAD_BOARD, "%.*s", WHOLE(message));
    return BOARD_BAD;
}

/* On failure, `bad_row` counts the lines of `text` from 0. */
static enum board_status read_text(struct boards *boards, struct span text,
                                   const struct board_hints *hints, size_t *bad_row)
{
    boards->wire = text;
    if (!hints->rows && is_plain(text))
        return BOARD_READY;
    bool ok = encoding_check(text, &boards->error);
    if (!ok)
        *bad_row = utf8_line_at(text, utf8_valid_size(text)) - 1;
    ok = ok && board_input_read(text, hints, &boards->storage, bad_row, &boards->error);
    boards->wire = buffer_span(&boards->storage);
    return ok ? BOARD_READY : BOARD_BAD;
}

static enum board_status next_of_batch(struct boards *boards)
{
    if (!lines_next(&boards->lines, &boards->wire))
        return BOARD_END;
    boards->line = boards->lines.number;
    if (!boards->hints.rows && is_plain(boards->wire))
        return BOARD_READY;
    enum line_kind kind = frames_strip(boards->wire, &boards->grid);
    if (kind == LINE_BLANK)
        return BOARD_BLANK;
    if (kind == LINE_RULE || kind == LINE_BAD)
        return refuse_line(boards, kind == LINE_BAD ? buffer_span(&boards->grid)
                                                    : span_of("this is a border, not a board"));
    return read_text(boards, buffer_span(&boards->grid), &boards->hints, &(size_t){0});
}

static struct board_line *skip_blank_lines(struct boards *boards)
{
    struct board_line *line = NULL;
    while ((line = board_lines_at(&boards->queue, &boards->lines, 0)) && line->kind == LINE_BLANK)
        board_lines_drop(&boards->queue, 1);
    return line;
}

static void remark(const struct boards *boards, size_t line, const char *text)
{
    if (boards->on_remark)
        boards->on_remark(boards->hints.context, &boards->lines, line, text);
}

static void remark_on_title(const struct boards *boards, const struct board_line *line)
{
    struct span title = buffer_span(&line->text);
    char *text = format_string("\"%.*s\" is taken as a title", SHOWN(title));
    remark(boards, line->number, text);
    free(text);
}

/* Leaves out titles, and takes a first line "ROWS COLUMNS" as the shape. Sets the board's line, and
 * returns a cut of no lines at the end. */
static struct cut find_board(struct boards *boards, struct cutter *cutter, bool *has_header)
{
    for (struct board_line *first; (first = skip_blank_lines(boards));) {
        boards->line = first->number;
        if (!*has_header && board_input_read_header(buffer_span(&first->text), &cutter->hints.rows,
                                                    &cutter->hints.columns)) {
            *has_header = true;
            board_lines_drop(&boards->queue, 1);
            continue;
        }
        struct cut cut = cutter_next(cutter);
        if (cut.kind != CUT_TITLE && cut.kind != CUT_DRAWING)
            return cut;
        for (size_t i = 0; i < cut.lines && cut.kind == CUT_TITLE; i++)
            remark_on_title(boards, boards->queue.ahead[i]);
        board_lines_drop(&boards->queue, cut.lines);
    }
    return (struct cut){CUT_BOARD, 0};
}

static enum board_status read_cut(struct boards *boards, struct cutter *cutter, struct cut cut)
{
    const struct board_hints *hints = &cutter->hints;
    size_t bad_row = 0;
    if (cut.kind == CUT_REFUSED)
        return BOARD_BAD;
    if (boards->hints.rows &&
        (hints->rows != boards->hints.rows || hints->columns != boards->hints.columns)) {
        error_format(&boards->error, ERROR_BAD_BOARD,
                     "the first line says %ux%u, but --%s does not", hints->rows, hints->columns,
                     hints->mask.rows ? "shape" : "size");
        return BOARD_BAD;
    }
    cutter_join(cutter, 0, cut.lines, &boards->grid);
    if (read_text(boards, buffer_span(&boards->grid), hints, &bad_row) == BOARD_READY)
        return BOARD_READY;
    for (size_t i = 0; i < cut.lines; i++)
        if (boards->queue.ahead[i]->kind != LINE_BLANK && bad_row-- == 0)
            boards->line = boards->queue.ahead[i]->number;
    return BOARD_BAD;
}

enum board_status boards_next(struct boards *boards)
{
    if (boards->is_batch)
        return next_of_batch(boards);
    struct cutter cutter = {.queue = &boards->queue,
                            .lines = &boards->lines,
                            .hints = boards->hints,
                            .lone_tiles = &boards->lone_tiles,
                            .error = &boards->error};
    bool has_header = false;
    struct cut cut = find_board(boards, &cutter, &has_header);
    /* Input that broke off must not pass for a smaller board. */
    bool is_whole = cut.lines ? !cutter.has_broken_off : has_header && boards->lines.is_at_end;
    enum board_status status = is_whole ? read_cut(boards, &cutter, cut) : BOARD_END;
    if (status == BOARD_READY && cutter.doubt && !boards->has_doubted) {
        remark(boards, boards->line, cutter.doubt);
        boards->has_doubted = true;
    }
    board_lines_drop(&boards->queue, cut.lines);
    return status;
}

void boards_close(struct boards *boards)
{
    lines_close(&boards->lines);
    board_lines_free(&boards->queue);
    buffer_free(&boards->grid);
    buffer_free(&boards->storage);
}
