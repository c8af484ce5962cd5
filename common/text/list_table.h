/* Finds the header of a table, and which of its columns holds the words. */
#pragma once

#include "common/text/list_rows.h"
#include "common/text/wordlist.h"

/* So many columns are looked at. The user can choose any. */
enum { COLUMNS_SURVEYED = 64 };

/* A likely header has names that we do not know, so it could be a word with an odd note. A named
 * one has the name that the user gave. */
enum header_kind { NO_HEADER, LIKELY_HEADER, SURE_HEADER, NAMED_HEADER };

struct list_table {
    size_t titles; /* the rows above the header or the first entry */
    enum header_kind header;
    size_t column;     /* from 0 */
    size_t rivals;     /* other columns that could as well be meant */
    bool is_all_words; /* there are three columns or more, and each is a list of words */
    bool is_plain;     /* the header, or without one most rows, have only one cell */
    bool is_one_row;   /* counting the titles and the header */
    bool holds_notes[COLUMNS_SURVEYED]; /* mostly phrases, or a few tags over and over */
};

/* Looks at the first rows, and leaves `rows` where it was. `wanted` is the number or header of a
 * column, or empty. Fails if there is no such column. */
bool list_table_find(struct list_table *table, struct list_rows *rows, enum list_use use,
                     struct span wanted, struct error *error);

/* Whether a row that list_table_find took for no header has a column's usual name all the same. */
bool list_table_may_be_header(const struct list_row *row);
