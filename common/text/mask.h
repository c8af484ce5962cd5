/* The mask of a board that is no full rectangle: which of its cells are open, and which are holes.
 */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

/* It points into the text that it was read from. */
struct mask {
    const char *cells;
    uint32_t rows, columns;
    size_t stride; /* from one row to the next in `cells` */
    size_t open_count;
};

/* Reads a name, or rows such as .x./xxx/.x. */
bool mask_parse(struct mask *mask, struct span text, struct error *error);

bool mask_is_open(const struct mask *mask, size_t row, size_t column);

/* Fails unless `rows` is 0 or the mask has this size. */
bool mask_check_size(const struct mask *mask, uint32_t rows, uint32_t columns, struct error *error);

/* The most that mask_lay appends for `size` bytes of tiles. */
static inline size_t mask_laid_size(const struct mask *mask, size_t size)
{
    return size + (size_t)mask->rows * (mask->columns + 1);
}

/* Appends a whole board in wire notation, with `hole` in each hole. `tiles` are one for each open
 * cell, or else one for every cell, with no letter in a hole. They are in one run, or in the rows
 * of the mask. */
bool mask_lay(const struct mask *mask, struct span tiles, char hole, struct buffer *out,
              struct error *error);
