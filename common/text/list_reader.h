/* Reads a word list as people save it: bytes to text, text to rows, and one cell of each row to an
 * entry. Every row ends as an entry, a blank, a title or a header, and is counted as that. Both
 * programs read every list through this; boggled-words(7) has the forms. */
#pragma once

#include "common/text/losses.h"
#include "common/text/wordlist.h"

struct list_reader {
    const char *name;
    enum list_use use;
    const struct list_format *format; /* NULL for a list that has no options */
    /* Of a tier. `format` is the words', and holds in full only if this is one of their files.
     * Another file takes the encoding if it is not Unicode, and a column that its header names. */
    bool is_words_file;
    uint64_t entry_limit; /* only so many are read; 0 for all */

    /* Is given each entry as it was written, for the time of the call, and says why it skipped it.
     */
    enum skip (*take)(void *context, struct span entry);
    void *context;
    /* Or NULL. A remark is made to follow the list's name, so it starts with a colon. */
    void (*warn)(void *listener, const char *name, const char *remark);
    void *listener;

    /* What the reading found: */
    struct losses losses;
    size_t blanks;    /* rows that are empty or a comment */
    bool used_column; /* the format's. The caller sees that some list of a dictionary does. */
};

/* Decodes `contents` in place. Fails, naming the way out, if it is no list, has no one place for
 * the word in each row, or loses most of its entries. Some entries may have been taken by then. */
bool list_reader_run(struct list_reader *reader, struct buffer *contents, struct error *error);
