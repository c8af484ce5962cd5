/* How a user names the list of one tier: FILE, or FILE:N for its first N entries. */
#pragma once

#include "common/base/error.h"

enum {
    TIER_LISTS_MAX = 63,
    TIERS_MAX = TIER_LISTS_MAX + 1, /* the last is of the words that no list holds */
};

struct tier_file {
    char *path;           /* the caller frees it, also after a failure */
    uint64_t entry_limit; /* 0 for all */
};

/* A file that exists under the whole of `text` is that file, even if its name ends as :N does. */
bool tier_file_parse(struct tier_file *file, const char *text, struct error *error);

/* Fails if a dictionary cannot have this many lists of tiers. */
bool tier_lists_check(uint64_t count, struct error *error);

/* The warning for a list whose tier has no word. It returns the message of `warning`. */
const char *tier_explain_emptiness(const char *path, size_t tier, struct error *warning);
