/* Word lists that the client reads itself: those that it uploads, bans or avoids, and players'. */
#pragma once

#include "client/output/output.h"
#include "common/text/wordlist.h"

/* Calls `take` with each entry of a list of words to ban or avoid, and warns of those that no tiles
 * can spell. Fails, as the daemon would, if those are most of it. */
bool lists_read(const char *path, void (*take)(void *context, struct span entry), void *context,
                struct output *output, struct error *error);

struct words_options {
    enum list_use use;
    struct list_format format;
    /* With this, a list that is all in capitals is passed on in lower case. The daemon takes united
     * lists as one, in which skip_acronyms would leave out the whole of such a list. */
    bool lowers_capitals;
    bool is_turkish;

    /* For the list of a tier, as in struct list_reader. */
    bool is_words_file;
    uint64_t entry_limit;

    bool *used_column; /* or NULL; it is set if the list has the format's column */
    /* Or NULL. What a list of words has beside its entries is appended, as `commit` takes it. */
    struct buffer *omitted;
};

/* Sets what --encoding and --column say; either may be NULL. */
bool lists_set_format(struct list_format *format, const char *encoding, const char *column,
                      struct error *error);

/* As lists_read, for the words of a dictionary, of a tier or to fit. An entry to fit comes as it
 * was written, but for invisible characters. */
bool lists_read_words(const char *path, const struct words_options *options,
                      void (*take)(void *context, struct span entry), void *context,
                      struct output *output, struct error *error);

/* Appends a player's words to a request, each followed by a comma. */
bool lists_read_player(const char *path, struct buffer *request, struct output *output,
                       struct error *error);
