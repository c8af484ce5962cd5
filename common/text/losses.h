/* What a list loses on its way into a dictionary, and what to tell its user about that. */
#pragma once

#include "common/text/letters.h"

/* The way out for a list with several words on a line. */
#define SPLIT_ADVICE "put one word on each line, as with: tr -s ' ,;\\t' '\\n'"

/* Why an entry is skipped; the values between the first two are those of enum flaw. Then come the
 * kinds of text that are omitted, which are no entries. */
enum skip {
    SKIP_NONE,
    SKIP_TOO_LONG = FLAW_SYMBOL + 1,
    SKIP_CAPITALIZED,
    SKIP_ACRONYM,
    SKIP_BANNED,
    OMIT_TITLE,
    OMIT_HEADER,
    OMIT_NOTE, /* whatever stands beside an entry, counted once for its row */
    SKIP_COUNT,
    FIRST_OMISSION = OMIT_TITLE,
};

/* The reason as `dicts` gives it, and back. An unknown one is SKIP_NONE. */
const char *skip_token(enum skip reason);
enum skip skip_from_token(struct span token);

/* How often something happened in a list, and where it did first. */
struct tally {
    size_t count;
    size_t line;
    char example[64]; /* cut short if need be */
};

void tally_add(struct tally *tally, size_t line, struct span text);

struct losses {
    size_t entries; /* skipped or not */
    struct tally of[SKIP_COUNT];
};

/* Fails, naming the commonest reason and a way out, if most entries were skipped. The message
 * starts with the file and line, unless `name` is NULL. */
bool losses_check(const struct losses *losses, const char *name, bool takes_column,
                  struct error *error);

/* Adds up the entries that no tiles can spell, for the reasons from `first` on, and finds the
 * commonest of those. */
size_t losses_count_unspellable(const struct losses *losses, enum flaw first, enum skip *commonest);

/* Completes "most because they". */
const char *skip_cause(enum skip reason);
