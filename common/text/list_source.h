/* Opens a list: decodes it, and settles how it is cut into rows and where the words are in them. */
#pragma once

#include "common/text/list_table.h"
#include "common/text/wordlist.h"

/* Set the first four members as in struct list_reader, and zero the rest. Do not move it. */
struct list_source {
    const char *name;
    enum list_use use;
    const struct list_format *format;
    bool is_words_file;

    struct span text;
    struct list_json json;
    struct list_rows rows; /* at the first row, which may be a title or the header */
    struct list_table table;
    size_t first_line;
    bool used_column;  /* the format's column chose */
    bool takes_column; /* so a message may suggest --column */
};

/* `contents` must outlive the source. */
bool list_source_open(struct list_source *source, struct buffer *contents, struct error *error);

/* Fails if the list would give only some of its words: they are stems, or all on one line. */
bool list_source_check_lines(struct list_source *source, struct error *error);

/* After that, fails if the column that was found could as well be the wrong one. */
bool list_source_check_column(const struct list_source *source, struct error *error);

/* Call it after a failure too. */
void list_source_free(struct list_source *source);
