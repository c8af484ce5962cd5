/* The reply of `solve`, as text for people. */
#pragma once

#include "client/output/words.h"

/* Prints the board, every word and the totals. If that is too long for the terminal, the words come
 * first, so that the board, the best words again and the totals stay on the screen. */
void solution_text_print(struct output *output, const struct reply *reply, enum grouping grouping);
