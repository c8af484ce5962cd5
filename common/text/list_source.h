/* Opens a list: decodes it, and settles how it is cut into rows and where the words are in them. */
#pragma once

#include "common/text/list_table.h"

/* Of the first entry of a list to fit. It takes the entry twice, and then its column. */
#define HEADER_OR_WORD                                                                             \
    "\"%.*s\" could be a header; give --column %.*s if it is, or --column %zu if it is a word to " \
    "fit"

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
    bool used_column;  /* the format's column chose */
    bool takes_column; /* so a message may suggest --column */
};

/* Fails if the list would give only some of its words, or the wrong ones. `contents` must outlive
 * the source. */
bool list_source_open(struct list_source *source, struct buffer *contents, struct error *error);

/* Call it after a failure too. */
void list_source_free(struct list_source *source);
