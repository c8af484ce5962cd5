/* The second step in reading a board: decides which lines of a stream are its rows. A blank line
 * ends a board, and a line with / is one by itself, unless the lines after them show otherwise.
 * It waits for a line only if that line could change the answer. */
#pragma once

#include "client/input/board_queue.h"
#include "client/input/board_tiles.h"

/* Start from a zeroed one, and set up its queue. */
struct cutter {
    struct board_queue queue;
    const struct board_hints *hints;
    struct error *error;
    /* The last boards, as long as they were written in rows of one width. */
    struct {
        size_t line, width, rows, boards;
    } pile;
    bool has_doubted;
};

struct cut {
    enum { CUT_BOARD, CUT_TITLE, CUT_REFUSED /* with `error` set */ } kind;
    size_t lines; /* from the first of the queue */
};

/* The queue is not empty. */
struct cut cutter_next(struct cutter *cutter);

/* Takes note of what a cut was read as, and remarks once if it and the boards before it could be
 * one grid. */
void cutter_note(struct cutter *cutter, struct cut cut, struct board_shape shape);
