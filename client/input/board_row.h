/* A row of a board as it was typed. Its groups are the texts between its separators. Each group is
 * a tile, unless there is only one, whose tiles then run together. */
#pragma once

#include "common/base/span.h"

/* It points into the text that it was measured from. */
struct board_row {
    struct span text; /* from the first group to the last */
    size_t groups;
    size_t tiles;  /* with q and u apart */
    size_t qus;    /* how many fewer there are with qu as one */
    size_t indent; /* the empty cells before it, as in a spreadsheet */
    size_t trail;  /* and those after it */
    bool is_joined;
    bool is_plain; /* it has only the letters a to z, in either case */
    bool has_empty_cell, has_hyphen;
};

/* The text is valid UTF-8. */
struct board_row board_row_measure(struct span text);

/* Whether the row has `width` tiles, with qu as two or as one. */
static inline bool board_row_fits(const struct board_row *row, size_t width)
{
    return row->tiles == width || row->tiles - row->qus == width;
}

/* Takes the next group off some of a row's text. Returns false at the end. */
bool board_row_next_group(struct span *rest, struct span *group);

/* Takes the next tile off joined text that is not empty. With `joins_qu`, qu is one. */
struct span board_row_next_tile(struct span *rest, bool joins_qu);

/* The first group of four letters or more that has no bracket or mark, or else an empty span. Such
 * a group is a word far more often than a tile. */
struct span board_row_find_word(const struct board_row *row);
