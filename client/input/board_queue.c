#include "client/input/board_queue.h"

#include "client/input/board_array.h"

#include <stdio.h>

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

struct board_line board_queue_unwrap(const struct board_queue *queue, size_t number,
                                     struct span raw)
{
    struct board_line line = {.number = number};
    struct buffer remark = {0};
    board_line_unwrap(&line, raw, &remark);
    if (remark.size && !line.problem)
        board_queue_remark(queue, number, "%s", buffer_string(&remark));
    buffer_free(&remark);
    return line;
}

static void push(struct board_queue *queue, struct board_line line)
{
    struct buffer *storage = &queue->storage;
    const size_t live = queue->count * sizeof line;
    if (storage->size > 2 * live)
        buffer_drop(storage, storage->size - live);
    line.blanks = queue->blanks;
    line.hyphens = queue->hyphens;
    queue->blanks = queue->hyphens = 0;
    queue->bytes += weigh(&line);
    buffer_add(storage, &line, sizeof line);
    queue->lines = (struct board_line *)(storage->data + storage->size) - ++queue->count;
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

static void read_line(struct board_queue *queue)
{
    struct lines *source = queue->source;
    struct span raw;
    if (queue->bytes > LINES_BYTES_MAX && queue->count > 1)
        error_format(&source->failure, ERROR_TOO_LARGE,
                     "%s:%zu: the board is larger than the limit of 256 MiB; is --batch missing?",
                     source->name, queue->lines->number);
    queue->has_ended = source->failure.code || !lines_next(source, &raw);
    if (queue->has_ended)
        return;

    const size_t number = source->number;
    struct buffer whole = {0};
    const struct board_line line = board_queue_unwrap(
        queue, number, board_array_starts(raw) ? gather_array(source, raw, &whole) : raw);
    buffer_free(&whole);
    if (line.kind != LINE_BLANK && line.kind != LINE_BORDER) {
        push(queue, line);
        return;
    }
    if (line.hyphens && queue->count && !queue->blanks)
        queue->lines[queue->count - 1].hyphens = line.hyphens;
    if (line.hyphens || line.kind == LINE_BLANK)
        queue->hyphens = line.hyphens;
    queue->blanks += line.kind == LINE_BLANK;
}

const struct board_line *board_queue_peek(struct board_queue *queue, size_t place, size_t blanks)
{
    assert(place <= queue->count);
    while (place == queue->count && queue->blanks <= blanks && !queue->has_ended)
        read_line(queue);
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
    for (; count > 0; count--, queue->count--) {
        queue->bytes -= weigh(queue->lines);
        board_line_free(queue->lines++);
    }
}

void board_queue_free(struct board_queue *queue)
{
    board_queue_drop(queue, queue->count);
    buffer_free(&queue->storage);
}
