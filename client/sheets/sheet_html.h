/* Puzzles and their answers, as one HTML file to print. It has no script, and loads nothing. */
#pragma once

#include "client/output/word_list.h"
#include "common/rules/rules.h"

enum puzzle_kind {
    PUZZLE_ALL_WORDS,   /* find every word of the dictionary */
    PUZZLE_GIVEN_WORDS, /* find the words that are listed */
    PUZZLE_COVER,       /* find words that use every tile once */
};

/* What the puzzles of a sheet have in common. */
struct sheet_plan {
    enum puzzle_kind kind;
    const struct rules *rules;
    size_t count;
    const char *title, *seed; /* or NULL */
    bool has_span;            /* a word touches two opposite sides */
    uint64_t through;         /* the cell that every word uses, or UINT64_MAX */
};

struct puzzle {
    size_t number;          /* from 1 */
    struct span lines;      /* with a "board" line */
    struct word_list words; /* the longest first, unless they were given */
    struct word_list bonus; /* the same */
};

/* A sheet is its start, each puzzle's page, the start of the answers, each answer, and its end. */
void sheet_html_start(struct buffer *out, const struct sheet_plan *plan);
void sheet_html_add_page(struct buffer *out, const struct sheet_plan *plan,
                         const struct puzzle *puzzle);
void sheet_html_start_answers(struct buffer *out);
void sheet_html_add_answer(struct buffer *out, const struct sheet_plan *plan,
                           const struct puzzle *puzzle);
void sheet_html_end(struct buffer *out);
