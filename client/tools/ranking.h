/* The best boards that a search has met, each once. */
#pragma once

#include "common/protocol/reply_lines.h"

/* Set `goal`, and zero the rest. */
struct ranking {
    enum field_id goal; /* FIELD_SCORE or FIELD_WORDS */
    struct ranked_board {
        char *line;           /* a "board" line, without its end */
        struct span identity; /* its class if it has one, or else the whole line */
        uint64_t merit;
    } * boards;
    size_t count, capacity;
};

/* Adds the "board" lines among these, at the end. */
void ranking_add(struct ranking *ranking, struct span lines);

/* Puts the best first, and keeps at most `most` different boards. */
void ranking_sort(struct ranking *ranking, size_t most);

void ranking_free(struct ranking *ranking);
