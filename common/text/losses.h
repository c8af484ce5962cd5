/* Why a list's entries are skipped, and what to tell its user about that. */
#pragma once

#include "common/text/letters.h"

/* The values between the first two are those of enum flaw. */
enum skip {
    SKIP_NONE,
    SKIP_TOO_LONG = FLAW_SYMBOL + 1,
    SKIP_CAPITALIZED,
    SKIP_ACRONYM,
    SKIP_BANNED,
    SKIP_COUNT
};

/* The reason as `dicts` gives it, and back. An unknown one is SKIP_NONE. */
const char *skip_token(enum skip reason);
enum skip skip_from_token(struct span token);

struct losses {
    size_t entries; /* skipped or not */
    size_t counts[SKIP_COUNT];
    struct span first[SKIP_COUNT];
    size_t first_line[SKIP_COUNT];
};

/* Fails, naming the commonest reason and a way out, if most entries were skipped. The message
 * starts with the file and line, unless `name` is NULL. */
bool losses_check(const struct losses *losses, const char *name, struct error *error);

/* Whether more than a few entries were lost for reasons that nobody expects. Any list has
 * apostrophes and hyphens. */
bool losses_are_surprising(const struct losses *losses, const char *name, struct error *warning);
