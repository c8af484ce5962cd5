/* Reads a whole list for one use, and sees that nothing is lost in silence. Both programs read
 * every list through this. */
#pragma once

#include "common/text/losses.h"
#include "common/text/wordlist.h"

enum list_use {
    LIST_OF_WORDS, /* it cannot be empty */
    LIST_OF_BANS,  /* or of words to avoid: each line that is not used gets a warning */
    LIST_OF_TIER,
    LIST_TO_FIT, /* every entry goes on a board, so a doubt about any one of them is reported */
};

struct list_reader {
    const char *name;
    enum list_use use;
    const struct list_format *format; /* NULL for a list that has no options */
    /* Of a tier. `format` is the words', and holds in full only if this is one of their files.
     * Another file takes the encoding if it is not Unicode, and a column that its header names. */
    bool is_words_file;
    uint64_t entry_limit; /* only so many are read; 0 for all */
    /* Is given each entry, and says why it was skipped. The entry lasts as long as the contents. */
    enum skip (*take)(void *context, struct span entry);
    void (*warn)(void *context, const char *message);
    void *context;

    /* What the reading found: */
    struct wordlist list; /* from its first entry */
    struct losses losses;
    bool had_columns;
    bool used_column; /* the format's. The caller sees that some list of a dictionary does. */
    bool has_doubt;   /* it warned of a choice that `column` would settle */
};

/* Rewrites `contents` in place. Fails if it is no list, or if most of its entries are skipped. */
bool list_reader_run(struct list_reader *reader, struct buffer *contents, struct error *error);

/* Calls `take` with each word that a player wrote, on lines or along them, whatever it spells. */
bool list_reader_run_player(struct buffer *contents, const char *name,
                            void (*take)(void *context, struct span word), void *context,
                            struct error *error);
