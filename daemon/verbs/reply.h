/* The pieces of replies that several verbs share. */
#pragma once

#include "daemon/verbs/request.h"

/* Appends " wild=..." and " swapped=..." if tiles stand for other letters, and " gems=..." if the
 * board has any. */
void reply_add_path_notes(struct buffer *out, const struct board *board, const struct path *path);

/* Appends " path=...", and then those. */
void reply_add_path(struct buffer *out, const struct board *board, const struct path *path);

/* Appends " also=..." if the word has other spellings. */
void reply_add_others(struct buffer *out, const struct word *word);

/* The same for a line that names the word as a player spelt it: every spelling but that one. */
void reply_add_others_than(struct buffer *out, const struct word *word, struct span named);

/* Appends " tier=..." if the lexicon has tiers. */
void reply_add_tier(struct buffer *out, const struct lexicon *lexicon, const struct word *word);

/* Appends a line "tier NAME tier=... words=..." for each tier of a dictionary. */
void reply_add_tier_sizes(struct buffer *out, const char *name,
                          const struct dictionary *dictionary);

/* Appends a line "TAG WORD score=... path=..." for each hit. The tag has at most 15 letters. */
void reply_add_words(struct buffer *out, const char *tag, const struct query *query,
                     const struct hit *hits, size_t count);

/* Appends one "word" line, with one more field. */
void reply_add_word_with(struct buffer *out, const struct query *query, const struct hit *hit,
                         enum field_id field, uint64_t number);

/* Appends "ok score=... words=... longest=...", and no line end. */
void reply_add_totals(struct buffer *out, const struct solution *solution);

/* Appends "board BOARD rows=... columns=...", and no line end. */
void reply_add_board(struct buffer *out, const struct board *board);

/* Parses the request's board, and writes it back if the request says echo=true. */
bool reply_take_board(struct request *request, struct board *board);

/* The same, and makes a query of it, which heeds `through`. */
bool reply_take_query(struct request *request, struct board *board, unsigned wants,
                      struct query *query);

/* Appends "TAG NAME", and no line end. */
void reply_add_line(struct buffer *out, const char *tag, struct span name);

/* How many of `count` lines the request's `top` lets through. */
size_t reply_count_shown(const struct request *request, size_t count);

/* Ends the "ok" after such a list, with " shown=..." if `top` was given. Returns true. */
bool reply_end_list(struct request *request, size_t count);
