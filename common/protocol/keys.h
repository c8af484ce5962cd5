/* The keys of keys.def: their types, and the reading of their values. */
#pragma once

#include "common/base/buffer.h"
#include "common/protocol/verbs.h"

enum { WORD_LETTERS_MAX = 127, RULES_SWAPS_MAX = 8 };

enum key_id {
#define KEY(ID, ...) KEY_##ID,
#define RULE KEY
#include "common/protocol/keys.def"
#undef KEY
#undef RULE
    NUMBER_OF_KEYS,
    FIRST_RULE = KEY_MIN_LENGTH
};

enum key_type {
    /* key_parse turns these into a number. */
    TYPE_NUMBER,
    TYPE_BOOLEAN,
    TYPE_CHOICE,  /* its place among the choices */
    TYPE_SECONDS, /* in milliseconds, and never 0 */
    TYPE_SHAPE,   /* see shape_rows and shape_columns */
    /* These are read by the code that uses them. */
    TYPE_TEXT,
    TYPE_FILE,
    TYPE_LETTERS, /* YAML may give them as a list, and the command line with spaces */
    TYPE_SCALE,
    TYPE_FACTOR,
    TYPE_VALUES,
    TYPE_DIRECTIONS,
    TYPE_DICE,
};

/* What bogglectl does with the option of the same name. */
enum key_option { SENT_AS_GIVEN, SENT_BY_COMMAND, NO_OPTION };

struct key {
    const char *name;
    uint64_t verbs; /* of enum verb_set */
    const char *help;
    const char *argument;   /* what help calls the value; NULL leaves that to the type */
    uint64_t least, most;   /* of a number; a `most` of 0 is no limit */
    uint64_t initial;       /* the number when the key is not given */
    const char *choices[5]; /* ended by NULL, in the order of the enum that they stand for */
    enum key_type type;
    enum key_option option;
    bool is_single; /* whoever gives it twice means both, so the last must not just win */
};

/* Makes a row of a table like keys.def. */
#define KEY_ROW(ID, key_name, key_verbs, key_type, ...) \
    {.name = #key_name, .verbs = (key_verbs), .type = TYPE_##key_type, .help = __VA_ARGS__},

extern const struct key key_table[NUMBER_OF_KEYS];

static inline bool key_suits(const struct key *key, enum verb verb)
{
    return key->verbs & verb_table[verb].sets;
}

/* Whether it says how word lists are read: as a flag, and as a key of a configured dictionary. */
static inline bool key_is_list_option(const struct key *key)
{
    return key->verbs & LIST_OPTIONS && key->option != NO_OPTION;
}

/* The key of this name that the verb takes, or else NUMBER_OF_KEYS. */
enum key_id key_find(enum verb verb, struct span name);

/* Offers the names of all the keys that the verb takes. */
void key_suggest(enum verb verb, struct suggestion *suggestion);

/* Checks a value against its key's type and range. `number` is 0 for the types that are text. */
bool key_parse(const struct key *key, struct span text, uint64_t *number, struct error *error);

static inline uint32_t shape_rows(uint64_t shape)
{
    return (uint32_t)(shape >> 32);
}

static inline uint32_t shape_columns(uint64_t shape)
{
    return (uint32_t)shape;
}
