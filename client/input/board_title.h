/* Tells a title from a row by how it is written. */
#pragma once

#include "client/input/board_line.h"

/* Whether a line ends in a colon, or has a word that does. */
bool board_title_has_label(const struct board_line *line);

/* Whether a line is several words, as in "Monday puzzle", or has a label. */
bool board_title_is_phrase(const struct board_line *line);

/* Whether a line is one word, of three letters or more. */
bool board_title_is_word(const struct board_line *line);

bool board_title_has_capital(const struct board_line *line);

/* Whether a line has a word like Monday, which no tile is, nor a row such as SQuAT. */
bool board_title_is_capitalized(const struct board_line *line);

/* Whether a word is written unlike all of the `count` rows after it: they have separators, or are
 * in another case. */
bool board_title_stands_out(const struct board_line *word, size_t count);
