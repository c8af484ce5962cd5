/* The "word" lines of a reply, and its totals, for people and for pipes. */
#pragma once

#include "client/link.h"

/* Appends word, score and path for each "word" line. */
void words_add_tsv(struct buffer *out, struct span lines);

/* Appends a word with what its tiles stand for and its other spellings, as in "cat(1:a)". */
void words_add_annotated(struct buffer *out, const struct reply_line *line);

enum grouping { GROUP_BY_SCORE, GROUP_BY_LENGTH, GROUP_BY_INITIAL };

/* Prints the lines with this tag as paragraphs, one for each run of words that are alike. */
void words_print_groups(struct output *output, struct span lines, const char *tag,
                        enum grouping grouping);

/* Prints "3 words, 4 points; the longest is cats". */
void words_print_totals(struct output *output, struct span fields);
