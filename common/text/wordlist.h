/* Reads the entries of a word list as people save it. What an entry spells is for letters.h. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

#define WORDLIST_BYTES_MAX (1024 * MIB)

/* How a compiled dictionary starts, which no word list can. */
#define COMPILED_MAGIC "\211BOGGLED"

struct wordlist {
    struct span rest;
    size_t line;      /* of the entry last returned */
    bool has_columns; /* most lines go on after the word, and only the word is read */
};

/* Decodes `contents` in place and starts reading it. Fails, naming the way out, if it is not a
 * list of one word a line. `contents` must outlive the reading. */
bool wordlist_open(struct wordlist *list, struct buffer *contents, const char *name,
                   struct error *error);

/* Returns false at the end of the list. */
bool wordlist_next(struct wordlist *list, struct span *entry);
