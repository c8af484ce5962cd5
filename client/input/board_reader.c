#include "client/input/board_reader.h"

#include "common/base/utf8.h"

#include <utf8proc.h>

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

static struct board_shape read_tiles(struct boards *boards, const struct board_line *lines,
                                     size_t count, const struct board_hints *hints)
{
    const struct board_shape shape =
        board_tiles_read(lines, count, hints, &boards->storage, &boards->error);
    boards->wire = buffer_span(&boards->storage);
    boards->line = shape.rows ? lines->number : shape.bad_line;
    return shape;
}

static enum board_status next_of_batch(struct boards *boards)
{
    if (!lines_next(&boards->lines, &boards->wire))
        return BOARD_END;
    boards->line = boards->lines.number;
    /* Most lines of a batch need no reading. The daemon checks their shape. */
    if (!boards->hints.rows && board_line_is_wire(boards->wire))
        return BOARD_READY;

    struct board_line line = board_queue_unwrap(&boards->cutter.queue, boards->line, boards->wire);
    enum board_status status = BOARD_BAD;
    if (line.kind == LINE_BLANK)
        status = BOARD_BLANK;
    else if (line.kind == LINE_BORDER)
        error_format(&boards->error, ERROR_BAD_BOARD, "this is a border, not a board");
    else if (read_tiles(boards, &line, 1, &boards->hints).rows)
        status = BOARD_READY;
    board_line_free(&line);
    return status;
}

/* Whether a line is "ROWS COLUMNS". If so, it sets those in `hints`. */
static bool read_size(const struct board_line *line, struct board_hints *hints)
{
    struct span rest = line->row.text;
    uint64_t sides[2] = {0};
    if (line->row.groups != COUNT_OF(sides))
        return false;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        struct span group;
        board_row_next_group(&rest, &group);
        if (!span_to_number(group, &sides[i]) || sides[i] == 0 || sides[i] > UINT32_MAX)
            return false;
    }
    hints->rows = (uint32_t)sides[0];
    hints->columns = (uint32_t)sides[1];
    return true;
}

/* Takes the next character that is no bracket off some wire notation, or returns 0. A drawing has
 * capitals, so all that have one capital count as the same. */
static int32_t next_folded(struct span *wire)
{
    while (wire->size) {
        const uint32_t next = utf8_next(wire);
        if (next != '(' && next != ')')
            return utf8proc_tolower(utf8proc_toupper((int32_t)next));
    }
    return 0;
}

/* Whether a line is the caption of the drawing that was just read. */
static bool repeats_last_board(const struct boards *boards, const struct board_line *line)
{
    struct span caption = buffer_span(&line->text);
    struct span drawn = boards->wire;
    if (line->kind != LINE_CAPTION || !boards->may_have_caption)
        return false;
    while (caption.size || drawn.size)
        if (next_folded(&caption) != next_folded(&drawn))
            return false;
    return true;
}

/* Passes over titles, a caption, and a line that gives the size. Returns a cut of no lines at the
 * end. */
static struct cut find_board(struct boards *boards, struct board_hints *hints, bool *has_size)
{
    struct board_queue *queue = &boards->cutter.queue;
    for (const struct board_line *first; (first = board_queue_peek(queue, 0, ANY_BLANKS));) {
        const bool is_caption = repeats_last_board(boards, first);
        const bool is_size = !*has_size && read_size(first, hints);
        boards->may_have_caption = false;
        boards->line = first->number;
        *has_size |= is_size;
        if (is_caption || is_size) {
            board_queue_drop(queue, 1);
            continue;
        }
        const struct cut cut = cutter_next(&boards->cutter);
        if (cut.kind != CUT_TITLE)
            return cut;
        board_queue_remark(queue, boards->line, "\"%.*s\" is taken as a title",
                           WHOLE(queue->lines->row.text));
        board_queue_drop(queue, cut.lines);
    }
    return (struct cut){CUT_BOARD, 0};
}

static bool read_cut(struct boards *boards, struct cut cut, const struct board_hints *hints)
{
    struct board_line *first = boards->cutter.queue.lines;
    if (boards->hints.rows &&
        (hints->rows != boards->hints.rows || hints->columns != boards->hints.columns))
        return FAIL(&boards->error, ERROR_BAD_BOARD, "the first line says %ux%u, but --%s does not",
                    hints->rows, hints->columns, hints->mask.rows ? "shape" : "size");
    if (cut.lines == 0)
        return FAIL(&boards->error, ERROR_BAD_BOARD, "there is a size, but no board after it");

    boards->may_have_caption = first->kind != LINE_CAPTION;
    struct board_shape shape = {0};
    const bool is_wire = cut.kind == CUT_BOARD && !hints->rows && !first->problem &&
                         board_line_is_wire(buffer_span(&first->text));
    if (is_wire) {
        boards->storage.size = 0;
        buffer_add_span(&boards->storage, buffer_span(&first->text));
        boards->wire = buffer_span(&boards->storage);
    } else if (cut.kind == CUT_BOARD) {
        shape = read_tiles(boards, first, cut.lines, hints);
    }
    cutter_note(&boards->cutter, cut, shape);
    boards->may_have_caption &= shape.rows > 0;
    return is_wire || shape.rows;
}

enum board_status boards_next(struct boards *boards)
{
    struct cutter *cutter = &boards->cutter;
    cutter->queue.source = &boards->lines;
    cutter->queue.on_remark = boards->on_remark;
    cutter->queue.context = boards->hints.context;
    if (boards->is_batch)
        return next_of_batch(boards);

    struct board_hints hints = boards->hints;
    bool has_size = false;
    cutter->hints = &hints;
    cutter->error = &boards->error;
    const struct cut cut = find_board(boards, &hints, &has_size);
    /* Input that broke off must not pass for a smaller board. */
    enum board_status status = BOARD_END;
    if ((cut.lines || has_size) && !board_queue_has_broken_off(&cutter->queue))
        status = read_cut(boards, cut, &hints) ? BOARD_READY : BOARD_BAD;
    board_queue_drop(&cutter->queue, cut.lines);
    cutter->hints = NULL;
    return status;
}

void boards_close(struct boards *boards)
{
    lines_close(&boards->lines);
    board_queue_free(&boards->cutter.queue);
    buffer_free(&boards->storage);
}
