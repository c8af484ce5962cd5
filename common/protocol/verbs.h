/* The verbs of verbs.def, and the sets of them by which a key says which verbs take it. */
#pragma once

#include "common/base/error.h"

enum verb {
#define VERB(ID, ...) VERB_##ID,
#include "common/protocol/verbs.def"
#undef VERB
    NUMBER_OF_VERBS,
    VERB_UNKNOWN = NUMBER_OF_VERBS
};

/* FOR_SOLVE and the like stand for one verb, and WITH_RULES and the like for a group. */
enum verb_set {
#define VERB(ID, ...) FOR_##ID = 1 << VERB_##ID,
#include "common/protocol/verbs.def"
#undef VERB
    WITH_FRAME = 1 << 25,     /* it fills the free cells of a board */
    FOR_LIST_FILES = 1 << 26, /* no verb: how a word list's file is read */
    LIST_OPTIONS = FOR_UPLOAD | FOR_LIST_FILES,
    WITH_DICTIONARY = 1 << 27,
    WITH_RULES = 1 << 28,
    WITH_BOARD = 1 << 29,
    WITH_DEAL = 1 << 30,
    WITH_GAME = WITH_DICTIONARY | WITH_RULES,
};

static_assert(1 << NUMBER_OF_VERBS <= WITH_FRAME, "each verb needs a bit below the groups");

struct verb_row {
    struct span name; /* it ends in NUL */
    const char *arguments;
    size_t least, most; /* arguments */
    unsigned sets;      /* those that it is in */
    const char *summary;
};

/* The row of VERB_UNKNOWN is named "unknown", and is in no set. */
extern const struct verb_row verb_table[NUMBER_OF_VERBS + 1];

/* The verb that a line starts with. */
enum verb verb_of(struct span line);

/* Fills `error` for a word that is no verb, and returns false. */
bool verb_refuse(struct span word, struct error *error);
