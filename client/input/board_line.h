/* The first step in reading a board: takes a frame, brackets or a command's other columns off a
 * line, and leaves tiles and separators. It looks at no other line. */
#pragma once

#include "client/input/board_row.h"
#include "common/base/buffer.h"
#include "common/base/error.h"

enum line_kind {
    LINE_BLANK,
    LINE_BORDER,  /* neither a row nor a break between boards, as +---+ is */
    LINE_ROW,     /* a row, a title, or a board whose rows are not marked */
    LINE_SLASHED, /* a whole board, or else a row with tiles such as E/A */
    LINE_BOARD,
    LINE_CAPTION, /* a whole board, as bogglectl writes it under its drawing */
};

/* Start from a zeroed one. */
struct board_line {
    enum line_kind kind;
    struct buffer text;
    struct board_row row;  /* of `text`, unless the line is a whole board */
    bool is_one_row;       /* even if it stands alone, as ["cats"] is */
    struct error *problem; /* why any board that has this line is refused, or NULL */
    size_t hyphens; /* of a border such as ---, which may be a row of gaps; or of one next to it */
    size_t number;
    size_t blanks; /* the blank lines before it */
};

/* Fills all but `number` and `blanks`. An array or a JSON object may have line ends in it. If any
 * letters are left out, a remark that names them is appended to `remark`. */
void board_line_unwrap(struct board_line *line, struct span raw, struct buffer *remark);

/* Whether text is in wire notation already, with only a to z and /, and no doubt about a qu. */
bool board_line_is_wire(struct span text);

void board_line_free(struct board_line *line);
