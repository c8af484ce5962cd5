/* The lines of a reply as tab-separated rows. */
#pragma once

#include "common/protocol/reply_lines.h"

/* A list of fields, for `columns`. */
#define COLUMNS(...) ((const enum field_id[]){__VA_ARGS__, NUMBER_OF_FIELDS})

/* Appends a cell of text that came from a user. One that a spreadsheet would run as a formula gets
 * an apostrophe before it. */
void tsv_add_text(struct buffer *out, struct span text);

/* Appends a row: the line's name, and then the values of some fields. */
void tsv_add_row(struct buffer *out, const struct reply_line *line, const enum field_id *columns);

/* The same for each line with this tag. */
void tsv_add_rows(struct buffer *out, struct span lines, const char *tag,
                  const enum field_id *columns);

/* Appends a word with its score and path, and its tier if it has one. */
void tsv_add_word(struct buffer *out, const struct reply_line *line);

/* The same for each "word" line. */
void tsv_add_words(struct buffer *out, struct span lines);
