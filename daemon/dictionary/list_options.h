/* How word lists are read: the keys of `upload`, which are also flags and configuration keys. */
#pragma once

#include "common/protocol/keys.h"
#include "common/text/letters.h"

/* A zeroed one has the defaults. */
struct list_options {
    struct folding folding;
    bool skip_capitalized;
};

/* Set the keys in the order of keys.def. */
bool list_options_set(struct list_options *options, enum key_id id, struct span value,
                      struct error *error);

/* Appends bytes that are the same only for options that are the same. */
void list_options_describe(const struct list_options *options, struct buffer *out);
