/* The words of a reply, to be sorted, divided and named for people. */
#pragma once

#include "common/protocol/reply_lines.h"

/* It points into the reply. */
struct listed_word {
    struct reply_line line;
    uint64_t score, tier; /* the tier is 0 in a dictionary without tiers */
    size_t length;
};

struct word_list {
    struct listed_word *words;
    size_t count;
    size_t columns; /* of the board; or 0 if the reply does not echo it */
};

/* Reads the lines with this tag, or with any tag if that is NULL, that have a path. */
struct word_list word_list_read(struct span lines, const char *tag);
void word_list_free(struct word_list *list);

/* Moves the words of tiers after `last_tier` to a new list. Both keep their order. */
struct word_list word_list_take_rarer(struct word_list *list, uint64_t last_tier);

/* Highest first, and then in the order of the reply. */
void word_list_sort_by_score(struct word_list *list);

/* Whether any spelling of a line's word is a listed slur or crude word. */
bool word_is_offensive(const struct reply_line *line);

/* Whether, in any line, a swapped tile or a wildcard stands in for a letter. */
bool word_lines_have_stand_ins(struct span lines);

/* Appends a cell's row and column, from 1, as in "r2c3"; or its number if `columns` is 0. */
void word_add_cell(struct buffer *out, uint64_t cell, size_t columns);

/* Appends a word, as it was given if it was, with its other spellings, as in "cote/côte". */
void word_add_spellings(struct buffer *out, const struct reply_line *line);

/* Appends the letters that tiles stand in for, if any, as in "(r1c2=a,r2c1=s)". */
void word_add_stand_ins(struct buffer *out, const struct reply_line *line, size_t columns);

/* Appends both. */
void word_add_annotated(struct buffer *out, const struct reply_line *line, size_t columns);

#define WORD_STAND_IN_LEGEND "r2c3=e plays the tile in row 2, column 3 as an e."
