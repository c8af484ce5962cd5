/* Finds the entries of a word list as people save it: lines, rows of a table, or JSON. What an
 * entry spells is for letters.h. docs/dictionaries.md lists the forms. */
#pragma once

#include "common/base/buffer.h"
#include "common/text/list_layout.h"

#define WORDLIST_BYTES_MAX (1024 * MIB)

/* How a compiled dictionary starts, which no word list can. */
#define COMPILED_MAGIC "\211BOGGLED"

/* Raise it when some list comes to be read in another way, so that no cache serves the old one. */
enum { WORDLIST_REVISION = 4 };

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

/* A copy reads on by itself. */
struct wordlist {
    struct list_layout layout;
    bool is_json;
    /* Of the entry last returned: */
    size_t line; /* or in JSON, its number */
    struct span row;
};

/* Rewrites `contents` in place and starts reading it, so it must outlive the reading. `format` is
 * NULL for a list that has no options. Fails, naming the way out, unless there is one place for the
 * word in each entry. */
bool wordlist_open(struct wordlist *list, struct buffer *contents, const char *name,
                   const struct list_format *format, struct error *error);

/* The same for a list that may have any number of words on a line, as a player's may. */
bool wordlist_open_loose(struct wordlist *list, struct buffer *contents, const char *name,
                         struct error *error);

/* Returns false at the end of the list. */
bool wordlist_next(struct wordlist *list, struct span *entry);
