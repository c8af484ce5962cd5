/* How word lists are read: the LIST_OPTIONS of keys.def, as flags, in the configuration, and for
 * `upload`. */
#pragma once

#include "common/protocol/keys.h"
#include "common/text/letters.h"
#include "common/text/wordlist.h"

/* Plain data. A zeroed one has the defaults. */
struct list_options {
    struct folding folding;
    bool skip_capitalized, skip_acronyms;
    struct list_format format; /* of the words' files, and not of ban lists */
};

/* Whether what was typed is the name of one. It also offers their names. */
bool list_options_has_key(struct suggestion *suggestion);

/* Set the keys in the order of keys.def. */
bool list_options_set(struct list_options *options, enum key_id id, struct span value,
                      struct error *error);

/* Appends bytes that are the same only for options that are the same. */
void list_options_describe(const struct list_options *options, struct buffer *out);
