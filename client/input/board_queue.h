/* The unwrapped lines of a stream that are read and not yet used. Blank lines are only counted, and
 * borders are left out. A line is read when it is asked for, however long that takes. */
#pragma once

#include "client/input/board_line.h"
#include "client/input/lines.h"

#define ANY_BLANKS SIZE_MAX

/* Set the first three fields, and zero the rest. */
struct board_queue {
    struct lines *source;
    void (*on_remark)(void *context, const struct lines *lines, size_t line, const char *remark);
    void *context;
    struct board_line *lines; /* they move when the queue grows */
    size_t count;
    struct buffer storage; /* which ends with `lines` */
    size_t bytes;
    size_t blanks, hyphens; /* since the last line, as struct board_line has them */
    bool has_ended;
};

/* The line at `place`, or NULL if there is none, or it has more than `blanks` blank lines before
 * it. The lines before `place` are in the queue. */
const struct board_line *board_queue_peek(struct board_queue *queue, size_t place, size_t blanks);

/* Whether a line was asked for and could not be read, though the stream had not ended. */
bool board_queue_has_broken_off(const struct board_queue *queue);

/* Unwraps a line that is not to be queued, and makes its remark. The caller frees it. */
struct board_line board_queue_unwrap(const struct board_queue *queue, size_t number,
                                     struct span raw);

void board_queue_remark(const struct board_queue *queue, size_t line, const char *format, ...)
    PRINTF_LIKE(3);
void board_queue_drop(struct board_queue *queue, size_t count);
void board_queue_free(struct board_queue *queue);
