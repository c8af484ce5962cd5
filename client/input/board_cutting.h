/* Decides which lines of a stream make the next board. A blank line ends a board, and a line with /
 * is one by itself, unless the lines around show that they mean something else. */
#pragma once

#include "client/input/board_input.h"
#include "client/input/board_lines.h"

struct cutter {
    struct board_lines *queue; /* its first line is not blank */
    struct lines *lines;
    struct board_hints hints;
    size_t *lone_tiles; /* kept from one board to the next; it starts at 0 */
    struct error *error;
    const char *doubt; /* set where the lines are cut as documented, but may mean something else */
    bool has_broken_off;
};

struct cut {
    enum {
        CUT_BOARD,
        CUT_TITLE,
        CUT_DRAWING, /* of a board that the next line gives exactly */
        CUT_REFUSED, /* with `error` set */
    } kind;
    size_t lines; /* from the first, and at least one */
};

struct cut cutter_next(struct cutter *cutter);

/* Replaces `text` with the rows among some lines, for board_input_read. */
void cutter_join(const struct cutter *cutter, size_t first, size_t end, struct buffer *text);
