/* Where the word stands on the lines of a list. Most lines decide that for all. */
#pragma once

#include "common/text/list_table.h"

/* The way out for a list with several words on a line. */
#define SPLIT_COMMAND "tr -s ' ,;\\t' '\\n'"

struct list_layout {
    struct table_choice table; /* its `body` is the rows to read, also where they are no table */
    bool has_ranks;            /* a number or a bullet and a space come first */
    bool has_columns;          /* the word is one of several cells, or has a count after it */
    bool has_notes;            /* other text comes after it */
    bool is_by_cell;           /* the word is exactly a cell of the table */

    /* Of the whole text: */
    size_t row_count;
    struct span first_row;
    size_t first_line;
};

/* `column` is a number, a header, or empty. Fails if there is no such column. */
bool list_layout_find(struct list_layout *layout, struct span text, struct span column,
                      struct error *error);

/* The same for a table with tabs that was made from JSON, whose cells hold no notes. */
bool list_layout_of_table(struct list_layout *layout, struct span text, enum header_rule rule,
                          struct span column, struct error *error);

/* The word in a row, or whatever stands in its place. */
struct span list_layout_entry(const struct list_layout *layout, struct span row);
