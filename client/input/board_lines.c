#include "client/input/board_lines.h"

#include "common/base/utf8.h"

#include <stdlib.h>

static size_t count_indent(struct span line)
{
    struct span text = utf8_trim(line);
    if (!span_has(text, '\t'))
        return 0;
    return span_count((struct span){line.data, (size_t)(text.data - line.data)}, '\t');
}

/* Adds lines until the brackets close. A blank line ends them too, so that one slip does not take
 * the boards after it. */
static void gather_brackets(struct lines *lines, struct span line, struct buffer *whole)
{
    buffer_add_span(whole, line);
    for (long open = frames_count_open(line);
         open > 0 && whole->size <= LINES_BYTES_MAX && lines_next(lines, &line) && line.size;
         open += frames_count_open(line)) {
        buffer_add_byte(whole, '\n');
        buffer_add_span(whole, line);
    }
}

static bool read_line(struct lines *lines, struct board_line *line)
{
    struct buffer whole = {0};
    line->kind = LINE_RULE;
    for (struct span raw; line->kind == LINE_RULE && lines_next(lines, &raw); whole.size = 0) {
        line->number = lines->number;
        line->indent = count_indent(raw);
        line->has_margin = span_starts(raw, DRAWING_MARGIN);
        if (frames_start_moves(raw)) {
            error_format(&lines->failure, ERROR_BAD_BOARD,
                         "%s:%zu: the drawings of best leave out marks, so they cannot be read; "
                         "give the board itself",
                         lines->name ? lines->name : "the argument", lines->number);
            break;
        }
        if (frames_start_brackets(raw)) {
            gather_brackets(lines, raw, &whole);
            raw = buffer_span(&whole);
        }
        line->kind = frames_strip(raw, &line->text);
    }
    buffer_free(&whole);
    return line->kind != LINE_RULE;
}

struct board_line *board_lines_at(struct board_lines *queue, struct lines *lines, size_t place)
{
    while (queue->count <= place) {
        struct board_line line = {0};
        if (lines->failure.code || !read_line(lines, &line)) {
            buffer_free(&line.text);
            return NULL;
        }
        if (queue->count == queue->capacity) {
            queue->capacity = size_max(queue->capacity * 2, 16);
            queue->ahead = reallocate(queue->ahead, queue->capacity, sizeof(struct board_line *));
        }
        queue->ahead[queue->count++] = memcpy(allocate(1, sizeof line), &line, sizeof line);
    }
    return queue->ahead[place];
}

struct board_line *board_lines_peek(struct board_lines *queue, struct lines *lines, size_t place)
{
    while (queue->count <= place)
        if (!lines_are_coming(lines) || !board_lines_at(queue, lines, queue->count))
            return NULL;
    return queue->ahead[place];
}

void board_lines_drop(struct board_lines *queue, size_t count)
{
    assert(count <= queue->count);
    for (size_t i = 0; i < count; i++) {
        buffer_free(&queue->ahead[i]->text);
        free(queue->ahead[i]);
    }
    queue->count -= count;
    for (size_t i = 0; i < queue->count; i++)
        queue->ahead[i] = queue->ahead[i + count];
}

void board_lines_free(struct board_lines *queue)
{
    board_lines_drop(queue, queue->count);
    free(queue->ahead);
    *queue = (struct board_lines){0};
}
