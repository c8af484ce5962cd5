/* The second step in reading a board: from tiles and separators to wire notation. It settles the
 * shape; letters are left as they are, for the daemon to fold. docs/boards.md gives the order in
 * which readings are tried. */
#pragma once

#include "common/text/mask.h"

struct board_hints {
    uint32_t rows, columns; /* 0 if the shape is not known */
    /* Asked only when the answer matters. */
    bool (*q_is_qu)(void *context);
    void *context;
    struct mask mask; /* the tiles are laid into it, unless it has no rows */
};

/* Reads valid UTF-8 whose rows are on lines or separated by /, or all on one line. It replaces what
 * is in `wire`. On failure, `bad_line` counts from 0. */
bool board_input_read(struct span text, const struct board_hints *hints, struct buffer *wire,
                      size_t *bad_line, struct error *error);

/* The tiles that a line has if it is one row, with qu as one. */
size_t board_input_count_row(struct span line);

/* Whether a line is "ROWS COLUMNS". */
bool board_input_read_header(struct span line, uint32_t *rows, uint32_t *columns);
