/* Words drawn on their board, as many side by side as the terminal holds. */
#pragma once

#include "client/output/output.h"

/* Draws each "word" line of a reply that echoes its board. */
void moves_draw(struct span lines, struct output *output);
