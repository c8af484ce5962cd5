/* The "word" lines of a reply, and its totals, as text for people. */
#pragma once

#include "client/output/output.h"
#include "client/output/word_list.h"

/* Prints a line with the score and path of each "word". */
void words_print_paths(struct output *output, struct span lines);

/* Prints a line for each of `lines` that has a path: the word, its first cell and its arrows, of
 * which a straight line has one. `reply` has the "board" line. */
void words_print_routes(struct output *output, struct span reply, struct span lines,
                        bool is_straight);

/* In the order of the choices of `sort`. */
enum grouping { GROUP_BY_SCORE, GROUP_BY_LENGTH, GROUP_BY_INITIAL };

/* Prints paragraphs, one for each run of words that are alike. */
void words_print_list(struct output *output, const struct word_list *list, enum grouping grouping);

/* The same for the lines with this tag. */
void words_print_groups(struct output *output, struct span lines, const char *tag,
                        enum grouping grouping);

/* Prints "3 words, 4 points; the longest is cats". */
void words_print_totals(struct output *output, struct span fields);
