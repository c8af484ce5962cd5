/* The first step in reading a board: takes frames, brackets, arrows and a command's other columns
 * off a line, and leaves tiles and separators. It does not settle the shape. */
#pragma once

#include "common/base/buffer.h"

enum line_kind {
    LINE_BLANK,
    LINE_RULE,    /* a border between rows, which is neither a row nor a gap */
    LINE_TILES,   /* a row, or a whole board */
    LINE_PATH,    /* a row of a drawing, with some of a path */
    LINE_CAPTION, /* the whole board, from under its drawing */
    LINE_BAD,     /* the text is why */
};

/* How a drawing by bogglectl starts each line. */
#define DRAWING_MARGIN "  "

/* Replaces what is in `out`. Text that is not UTF-8 is left as it is. */
enum line_kind frames_strip(struct span line, struct buffer *out);

/* Whether a line is the heading of what `best` draws, as in "  east: 12 points". */
bool frames_start_moves(struct span line);

/* Whether a line starts an array or a JSON object. */
bool frames_start_brackets(struct span line);

/* How many more brackets a line opens than it closes. */
long frames_count_open(struct span line);
