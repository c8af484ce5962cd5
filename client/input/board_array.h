/* Boards as programs write them: an array in JSON, Python, NumPy or C, or a JSON object that has
 * one among its members. */
#pragma once

#include "client/input/board_line.h"

/* Whether a line starts an array or an object, perhaps after "name =". */
bool board_array_starts(struct span line);

/* How many more brackets a line opens than it closes. */
long board_array_count_open(struct span line);

/* The part of board_line_unwrap for valid UTF-8 that starts an array. */
bool board_array_unwrap(struct board_line *line, struct span text, struct buffer *remark,
                        struct error *error);
