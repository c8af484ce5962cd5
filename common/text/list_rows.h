/* Gives the rows of a list as cells, whether it is lines, a table or JSON. Blank rows and comments
 * are only counted. */
#pragma once

#include "common/base/buffer.h"
#include "common/text/list_json.h"

#include <csv.h>

/* How many rows decide the layout of all. */
enum { ROWS_SAMPLED = 1000 };

enum rows_form {
    ROWS_OF_LINES,  /* a word, which may have a rank before it and a note after it */
    ROWS_OF_GROUPS, /* cells that are separated by spaces */
    ROWS_OF_CSV,
    ROWS_OF_JSON,
};

/* What a row has that is in none of its cells. */
enum aside {
    ASIDE_NONE,
    ASIDE_MARK,     /* a rank, a bullet or a count */
    ASIDE_TEXT,     /* a note */
    ASIDE_DOUBTFUL, /* either, but it could also be part of a phrase */
};

/* It lasts until the next one is taken. */
struct list_row {
    size_t line; /* from 1; in JSON, the number of the item */
    const struct span *cells;
    size_t cell_count; /* at least 1 */
    struct span text; /* its first line as it was written; in JSON, the cells with spaces between */
    enum aside aside;
    bool follows_blank;
    bool is_mended; /* it has a stray quote */
};

/* Assign an earlier one to read rows again. */
struct rows_place {
    struct span rest;
    size_t line;
    size_t blanks; /* blank rows and comments so far */
    void *member;  /* in JSON */
    size_t item;
    bool gave_names;
};

/* Start from a zeroed one. */
struct list_rows {
    enum rows_form form;
    struct rows_place at;
    struct list_row row;

    /* For lines. Each says what most of them have, unless the caller sets it. */
    bool has_ranks, has_notes, has_separators;
    bool has_sure_ranks, has_sure_counts; /* nearly all have them, so they belong to no phrase */

    json_t *names; /* the first of an array of objects, whose keys are given as the first row */

    char delimiter;
    struct csv_parser parser;
    bool has_row_ended, has_stray_quote;
    const struct list_json *json;
    struct buffer cells, text;
};

/* Starts on valid UTF-8, which must outlive the reading, and settles its form by the first rows.
 * With `wants_columns`, spaces separate the cells if nothing else does. */
void list_rows_open_text(struct list_rows *rows, struct span text, bool wants_columns);

/* The same after list_json_choose. */
void list_rows_open_json(struct list_rows *rows, const struct list_json *json);

/* Sets `row`. At the end it returns false, and the row has no cells. */
bool list_rows_next(struct list_rows *rows);

/* Leaves it zeroed. */
void list_rows_free(struct list_rows *rows);

/* Whether each row is a key of JSON and its value. */
static inline bool list_rows_are_members(const struct list_rows *rows)
{
    return rows->form == ROWS_OF_JSON && rows->json->shape == JSON_MEMBERS;
}

/* A cell by its place from 0. It is empty if the row is too short. */
static inline struct span list_row_cell(const struct list_row *row, size_t place)
{
    return place < row->cell_count ? row->cells[place] : span_of("");
}

/* Whether a row has anything but the cell at `place`, and whether that is more than numbers. */
bool list_row_has_more(const struct list_row *row, size_t place);
bool list_row_has_more_text(const struct list_row *row, size_t place);

/* Takes the next piece of `rest` that lies between any of the ASCII `separators`, without padding
 * and quotes. A space stands for every kind of space. Returns false if none is left. */
bool list_next_piece(struct span *rest, const char *separators, struct span *piece);
