/* The slurs and crude words, compiled for the censor. */
#pragma once

#include "daemon/dictionary/dictionary.h"

/* A letter that no language writes. */
enum { CLEAN_TURN = 0x02ad };

struct clean_list {
    const struct dictionary *words;

    /* As in Scrabble programs, it lets a path grow from any of its tiles. A word has an entry for
     * each of its letters: those from that one back to the first, CLEAN_TURN, and then the rest. */
    const struct dictionary *gaddag;
};

/* Any thread may ask, and the first to do so compiles the list. The caller closes it. */
bool clean_list_open(struct clean_list *list, const struct folding *folding, struct error *error);

/* Closing a zeroed one does nothing. */
void clean_list_close(struct clean_list *list);
