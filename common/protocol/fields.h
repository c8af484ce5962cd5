/* The fields of fields.def, which replies carry. */
#pragma once

#include "common/base/span.h"

enum field_id {
#define FIELD(ID, ...) FIELD_##ID,
#include "common/protocol/fields.def"
#undef FIELD
    NUMBER_OF_FIELDS
};

enum field_type {
    HOLDS_TEXT,
    HOLDS_NUMBER,
    HOLDS_BOOLEAN,
    HOLDS_TYPED,    /* a user's text, which wire_add_word may have escaped */
    HOLDS_PLAYER,   /* a player's name */
    HOLDS_STAND_IN, /* CELL:LETTER */
    HOLDS_LIST = 8, /* with one of those: any number of them, separated by commas */
    HOLDS_TEXTS = HOLDS_LIST | HOLDS_TEXT,
    HOLDS_NUMBERS = HOLDS_LIST | HOLDS_NUMBER,
    HOLDS_TYPED_TEXTS = HOLDS_LIST | HOLDS_TYPED,
    HOLDS_PLAYERS = HOLDS_LIST | HOLDS_PLAYER,
    HOLDS_STAND_INS = HOLDS_LIST | HOLDS_STAND_IN,
};

struct field {
    struct span name;
    enum field_type type;
};

/* The last row is for a field from a later release, which counts as text. */
extern const struct field field_table[NUMBER_OF_FIELDS + 1];

/* The field of this name, or else NUMBER_OF_FIELDS. */
enum field_id field_find(struct span name);
