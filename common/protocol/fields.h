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
    HOLDS_LIST,    /* of texts */
    HOLDS_CELLS,   /* a list of numbers */
    HOLDS_LETTERS, /* a list of CELL:LETTER */
};

struct field {
    struct span name;
    enum field_type type;
};

extern const struct field field_table[NUMBER_OF_FIELDS];

/* A field from a later release counts as text. */
enum field_type field_type_of(struct span name);
