/* Cuts text into rows, and a row into cells, as spreadsheets and people write them. */
#pragma once

#include "common/base/span.h"

/* Set `rest`, and `delimiter` for a table. A copy reads on by itself. */
struct rows {
    struct span rest;
    char delimiter; /* a tab, comma, semicolon, bar or space; or 0 */
    size_t line;    /* where the row last taken starts, from 1 */
    size_t lines_taken;
};

/* Takes the next row that holds more than separators and a # comment, without the comment. A quoted
 * cell can make it span lines. Returns false at the end. */
bool rows_next(struct rows *rows, struct span *row);

/* Takes the next cell off a row, without its padding and quotes. Returns false after the last. */
bool rows_next_cell(struct span *row, char delimiter, struct span *cell);

/* A cell by its place from 0. It is empty if the row is too short. */
struct span rows_cell_at(struct span row, char delimiter, size_t place);

/* Trims text, and takes off the double quotes around it. */
struct span rows_unquote(struct span text);
