/* The lines of a stream of boards, without their frames, and with a view of those to come. */
#pragma once

#include "client/input/board_frames.h"
#include "client/input/lines.h"

struct board_line {
    enum line_kind kind; /* never LINE_RULE */
    struct buffer text;
    size_t number;
    size_t indent; /* the tabs before it, if tabs also separate its tiles */
    bool has_margin;
};

/* Start from a zeroed one. */
struct board_lines {
    struct board_line **ahead;
    size_t count, capacity;
};

/* The line that is `place` lines on, or NULL at the end. It lasts until it is dropped. An array or
 * a JSON object is one line, however many it takes. */
struct board_line *board_lines_at(struct board_lines *queue, struct lines *lines, size_t place);

/* The same, but NULL too if no such line comes at once. A person, or a program that waits for its
 * answer, may have given a whole board already. */
struct board_line *board_lines_peek(struct board_lines *queue, struct lines *lines, size_t place);

void board_lines_drop(struct board_lines *queue, size_t count);
void board_lines_free(struct board_lines *queue);
