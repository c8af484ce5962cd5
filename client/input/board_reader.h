/* Reads boards from a command's arguments, a file, or standard input, in one pass: each line is
 * unwrapped (board_line.h), the lines are cut into boards (board_cutting.h), and a board's rows
 * become tiles (board_tiles.h).
 *
 * Every letter of the input is on a board, or a remark names it, or its board is refused. Only the
 * fixed words of a format are exempt, such as those that roll prints beside a board. The boards
 * depend on the bytes alone, and never on when those arrive. */
#pragma once

#include "client/input/board_cutting.h"

enum board_status { BOARD_READY, BOARD_BAD, BOARD_BLANK /* only in a batch */, BOARD_END };

/* Set the first four fields, and zero the rest. */
struct boards {
    struct lines lines;
    bool is_batch;
    struct board_hints hints;
    /* If there is one, it is told of all that is left out, and of each doubtful reading. */
    void (*on_remark)(void *context, const struct lines *lines, size_t line, const char *remark);
    struct cutter cutter;
    bool may_have_caption; /* the last board could be a drawing */

    /* Of the board last read: */
    size_t line;
    struct span wire;
    struct buffer storage;
    struct error error; /* if it is BOARD_BAD */
};

/* Sets `lines` to the text of some arguments, in place of lines_open. */
bool boards_from_arguments(struct boards *boards, char **arguments, size_t count,
                           struct error *error);

/* After BOARD_END, `lines.failure` says whether the input broke off. */
enum board_status boards_next(struct boards *boards);

void boards_close(struct boards *boards);
