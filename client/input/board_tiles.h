/* The last step in reading a board: from its rows to tiles in wire notation. It settles the shape.
 * Letters are left as they are, for the daemon to fold and check. */
#pragma once

#include "client/input/board_line.h"
#include "common/text/mask.h"

/* Tiles that make a smaller square than this are more likely a row or a column. */
enum { USUAL_SIDE_MIN = 3, USUAL_CELLS_MIN = USUAL_SIDE_MIN * USUAL_SIDE_MIN };

struct board_hints {
    uint32_t rows, columns; /* 0 if the shape is not known */
    /* Asked only when the answer matters. */
    bool (*q_is_qu)(void *context);
    void *context;
    struct mask mask; /* the tiles are laid into it, unless it has no rows */
};

/* What some lines are as a board. */
struct board_shape {
    size_t rows, columns; /* 0 if they are none */
    size_t bad_line;      /* if they are none, the number of the line to blame */
};

/* Reads one line as a whole board, or several as its rows. It replaces what is in `wire`. */
struct board_shape board_tiles_read(const struct board_line *lines, size_t count,
                                    const struct board_hints *hints, struct buffer *wire,
                                    struct error *error);

/* The same, for the shape alone. */
struct board_shape board_tiles_try(const struct board_line *lines, size_t count,
                                   const struct board_hints *hints);
