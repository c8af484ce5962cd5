/* Boards as programs write them: an array in JSON, Python, NumPy or C, or a JSON object that has
 * one among its members. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

/* An array's tiles and separators, as a person would type them on one line. */
struct board_array {
    struct buffer text;
    enum {
        ARRAY_BOARD,   /* a whole board */
        ARRAY_GROUPS,  /* tiles or rows, as the groups of any line are */
        ARRAY_ONE_ROW, /* a single string */
    } form;
};

/* Whether a line starts an array or an object, perhaps after "name =". */
bool board_array_starts(struct span line);

/* How many more brackets a line opens than it closes. */
long board_array_count_open(struct span line);

/* Fills a zeroed `out` from valid UTF-8 that starts an array or an object. The caller frees its
 * text, also on failure. What is left out is named in `remark`. */
bool board_array_read(struct board_array *out, struct span text, struct buffer *remark,
                      struct error *error);
