/* The limits and uses of a word list, and what a user can say about it. list_reader.h reads one. */
#pragma once

#include "common/base/error.h"

#define WORDLIST_BYTES_MAX (1024 * MIB)

/* How a compiled dictionary starts, which no word list can. */
#define COMPILED_MAGIC "\211BOGGLED"

/* Raise it when some list comes to be read in another way, so that no cache serves the old one. */
enum { WORDLIST_REVISION = 7 };

enum list_use {
    LIST_OF_WORDS, /* it cannot be empty */
    LIST_OF_BANS,  /* or of words to avoid: a row can hold several entries */
    LIST_OF_TIER,
    LIST_TO_FIT,    /* every entry goes on a board, so none may be skipped, and none be a title */
    LIST_OF_PLAYER, /* every word of a row is an entry, whatever it spells */
};

/* What a user says about a list's file. Plain data; a zeroed one says nothing. */
struct list_format {
    char encoding[64];
    char column[128]; /* a number from 1, or a header */
};

bool list_format_set_encoding(struct list_format *format, struct span value, struct error *error);
bool list_format_set_column(struct list_format *format, struct span value, struct error *error);

/* For a dictionary, none of whose lists had the format's column. `name` is its first. Returns
 * false. */
bool list_format_refuse_column(const struct list_format *format, const char *name,
                               struct error *error);
