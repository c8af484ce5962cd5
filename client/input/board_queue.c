#include "client/input/board_queue.h"

#include "client/input/board_array.h"

#include <stdio.h>
#include <stdlib.h>

void board_queue_remark(const struct board_queue *queue, size_t line, const char *format, ...)
{
    char remark[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(remark, sizeof remark, format, arguments);
    va_end(arguments);
    if (queue->on_remark)
        queue->on_remark(queue->context, queue->source, line, remark);
}

static size_t weigh(const struct board_line *line)
{
    return sizeof *line + line->text.size + (line->problem ? sizeof *line->problem : 0);
}

static void push(struct board_queue *queue, struct board_line line)
{
    if (queue->dropped + queue->count == queue->capacity) {
        queue->capacity = size_max(queue->count * 2, 16);
        struct board_line *lines = allocate(queue->capacity, sizeof line);
        if (queue->lines) {
            memcpy(lines, queue->lines, queue->count * sizeof line);
            free(queue->lines - queue->dropped);
        }
        queue->lines = lines;
        queue->dropped = 0;
    }
    line.blanks = queue->blanks;
    queue->blanks = 0;
    queue->bytes += weigh(&line);
    queue->lines[queue->count++] = line;
}

/* An array or an object goes on until its brackets close. */
static struct span gather_array(struct lines *source, struct span raw, struct buffer *whole)
{
    buffer_add_span(whole, raw);
    for (long open = board_array_count_open(raw);
         open > 0 && whole->size <= LINES_BYTES_MAX && lines_next(source, &raw);
         open += board_array_count_open(raw)) {
        buffer_add_byte(whole, '\n');
        buffer_add_span(whole, raw);
    }
    return buffer_span(whole);
}

/* Returns the kind of the line that it read, or LINE_BLANK at the end. */
static enum line_kind read_line(struct board_queue *queue)
{
    struct lines *source = queue->source;
    struct span raw;
    if (queue->bytes > LINES_BYTES_MAX && queue->count > 1)
        error_format(&source->failure, ERROR_TOO_LARGE,
                     "%s:%zu: the board is larger than the limit of 256 MiB; is --batch missing?",
                     source->name, queue->lines->number);
    queue->has_ended = source->failure.code || !lines_next(source, &raw);
    if (queue->has_ended)
        return LINE_BLANK;

    struct board_line line = {.number = source->number};
    struct buffer whole = {0};
    struct buffer remark = {0};
    board_line_unwrap(&line, board_array_starts(raw) ? gather_array(source, raw, &whole) : raw,
                      &remark);
    if (remark.size && !line.problem)
        board_queue_remark(queue, line.number, "%s", buffer_string(&remark));
    buffer_free(&whole);
    buffer_free(&remark);

    queue->blanks += line.kind == LINE_BLANK;
    if (line.kind == LINE_BLANK || line.kind == LINE_BORDER)
        board_line_free(&line);
    else
        push(queue, line);
    return line.kind;
}

/* The last line is all hyphens. Such lines are rows of gaps in a grid of their width that has other
 * gaps written so, and borders anywhere else; so this reads to the grid's end. */
static void settle_hyphens(struct board_queue *queue)
{
    size_t first = queue->count - 1;
    while (first > 0 && !queue->lines[first].blanks && queue->lines[first - 1].kind == LINE_ROW)
        first--;
    for (enum line_kind kind = LINE_ROW;
         kind == LINE_ROW || kind == LINE_HYPHENS || kind == LINE_BORDER;)
        kind = read_line(queue);

    struct board_row gapped = {0};
    for (size_t i = first; i < queue->count; i++)
        if (queue->lines[i].kind == LINE_ROW && queue->lines[i].row.has_hyphen)
            gapped = queue->lines[i].row;

    const size_t end = queue->count;
    const size_t last_blanks = queue->blanks;
    queue->count = first;
    queue->blanks = 0;
    for (size_t i = first; i < end; i++) {
        struct board_line line = queue->lines[i];
        queue->bytes -= weigh(&line);
        queue->blanks += line.blanks;
        if (line.kind == LINE_HYPHENS && board_row_fits(&gapped, line.row.tiles))
            line.kind = LINE_ROW;
        if (line.kind == LINE_HYPHENS)
            board_line_free(&line);
        else
            push(queue, line);
    }
    queue->blanks += last_blanks;
}

const struct board_line *board_queue_peek(struct board_queue *queue, size_t place, size_t blanks)
{
    assert(place <= queue->count);
    while (place == queue->count && queue->blanks <= blanks && !queue->has_ended)
        if (read_line(queue) == LINE_HYPHENS)
            settle_hyphens(queue);
    return place < queue->count && queue->lines[place].blanks <= blanks ? &queue->lines[place]
                                                                        : NULL;
}

bool board_queue_has_broken_off(const struct board_queue *queue)
{
    return queue->has_ended && (queue->source->failure.code || !queue->source->is_at_end);
}

void board_queue_drop(struct board_queue *queue, size_t count)
{
    assert(count <= queue->count);
    for (; count > 0; count--, queue->count--, queue->dropped++) {
        queue->bytes -= weigh(queue->lines);
        board_line_free(queue->lines++);
    }
}

void board_queue_free(struct board_queue *queue)
{
    board_queue_drop(queue, queue->count);
    if (queue->lines)
        free(queue->lines - queue->dropped);
}
