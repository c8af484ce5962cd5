#include "common/protocol/replies.h"

#define NESTED_BY(ID) .is_nested = true, .parent = FIELD_##ID
#define COLUMNS(...) .columns = ((const unsigned[]){__VA_ARGS__, COLUMN_END})

const struct reply_kind reply_kinds[] = {
#define LINE(line_verbs, line_tag, ...) {.verbs = (line_verbs), .tag = (line_tag), __VA_ARGS__},
#include "common/protocol/replies.def"
#undef LINE
    {0},
};
