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

#define VERB_BIT(number) (UINT64_C(1) << (number))

/* FOR_SOLVE and the like stand for one verb, and WITH_RULES and the like for a group. */
enum verb_set {
#define VERB(ID, ...) FOR_##ID = VERB_BIT(VERB_##ID),
#include "common/protocol/verbs.def"
#undef VERB
    WITH_DICTIONARY = VERB_BIT(NUMBER_OF_VERBS),
    WITH_RULES = VERB_BIT(NUMBER_OF_VERBS + 1),
    WITH_BOARD = VERB_BIT(NUMBER_OF_VERBS + 2),
    WITH_FRAME = VERB_BIT(NUMBER_OF_VERBS + 3), /* it fills the free cells of a board */
    WITH_DEAL = VERB_BIT(NUMBER_OF_VERBS + 4),
    FOR_LIST_FILES = VERB_BIT(NUMBER_OF_VERBS + 5), /* no verb: how a word list's file is read */
    ANY_COMMAND = VERB_BIT(NUMBER_OF_VERBS + 6),    /* no verb: every command of bogglectl */
    WITH_GAME = WITH_DICTIONARY | WITH_RULES,
    LIST_OPTIONS = FOR_UPLOAD | FOR_LIST_FILES,
};

struct verb_row {
    struct span name; /* it ends in NUL */
    const char *arguments;
    size_t least, most; /* arguments */
    uint64_t sets;      /* those that it is in */
    const char *summary;
};

/* The row of VERB_UNKNOWN is named "unknown", and is in no set. */
extern const struct verb_row verb_table[NUMBER_OF_VERBS + 1];

/* The verb that a line starts with. */
enum verb verb_of(struct span line);

/* Fills `error` for a word that is no verb, and returns false. */
bool verb_refuse(struct span word, struct error *error);
