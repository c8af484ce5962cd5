/* Finds the header of a table, and which of its columns holds the words. */
#pragma once

#include "common/base/error.h"
#include "common/text/rows.h"

enum header_rule { HEADER_IF_PLAIN, HEADER_FIRST, HEADER_NONE };

/* A likely header has names that we do not know, so it could be a word with an odd note. */
enum header_kind { NO_HEADER, LIKELY_HEADER, SURE_HEADER };

struct table_choice {
    struct rows body; /* without any title, header and total */
    enum header_kind header;
    size_t column;     /* from 0 */
    size_t rivals;     /* other columns that could as well be meant */
    bool is_all_words; /* and rows have three or more */
    struct span names; /* the header */
};

/* `wanted` is the number or header of a column, or empty. Fails if the table has no such column. */
bool table_choose(struct rows rows, enum header_rule rule, struct span wanted,
                  struct table_choice *choice, struct error *error);

/* Whether a header or a JSON member is called something like "word". */
bool table_names_words(struct span name);

/* The same for the many names that people type over a list, which are common words as well. */
bool table_may_name_words(struct span name);

/* Whether a row has a column's usual name in it, whatever stands below. */
bool table_may_be_header(struct span row, char delimiter);

/* Whether text is one word, if perhaps with an apostrophe or a hyphen. */
bool table_is_word(struct span text);
