/* Cuts what a command is given into boards: its arguments, a file, or standard input. */
#pragma once

#include "client/input/board_input.h"
#include "client/input/board_lines.h"

enum board_status { BOARD_READY, BOARD_BAD, BOARD_BLANK /* only in a batch */, BOARD_END };

/* Set the first four fields, and zero the rest. */
struct boards {
    struct lines lines;
    bool is_batch;
    struct board_hints hints;
    /* If there is one, it is told of each title that is left out, and of the first doubtful cut. */
    void (*on_remark)(void *context, const struct lines *lines, size_t line, const char *remark);
    struct board_lines queue;
    struct buffer grid;
    size_t lone_tiles; /* of the last board, if it was a line that could have been a row */
    bool has_doubted;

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
