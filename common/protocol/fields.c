#include "common/protocol/fields.h"

const struct field field_table[NUMBER_OF_FIELDS + 1] = {
#define FIELD(ID, name, type, meaning) {SPAN(#name), HOLDS_##type},
#include "common/protocol/fields.def"
#undef FIELD
};

enum field_id field_find(struct span name)
{
    enum field_id id = 0;
    while (id < NUMBER_OF_FIELDS && !span_equal(name, field_table[id].name))
        id++;
    return id;
}
