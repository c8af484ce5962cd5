#include "common/protocol/fields.h"

const struct field field_table[NUMBER_OF_FIELDS] = {
#define FIELD(ID, name, type, meaning) {SPAN(#name), HOLDS_##type},
#include "common/protocol/fields.def"
#undef FIELD
};

enum field_type field_type_of(struct span name)
{
    for (size_t i = 0; i < NUMBER_OF_FIELDS; i++)
        if (span_equal(name, field_table[i].name))
            return field_table[i].type;
    return HOLDS_TEXT;
}
