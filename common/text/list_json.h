/* Word lists in JSON, which are rewritten as a table with tabs and then read like any other. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"
#include "common/text/list_table.h"

enum json_list {
    JSON_LIST_NONE,    /* the text does not start as JSON does */
    JSON_LIST_INVALID, /* it starts so, and `error` says where it stops */
    JSON_LIST_REFUSED, /* it is JSON, and `error` says why no list can be chosen in it */
    JSON_LIST_READ,
};

struct json_table {
    struct buffer text; /* a line for each entry; the caller frees it */
    enum header_rule header;
    struct span column; /* set it to what --column says; it is emptied if that chose a member */
};

enum json_list list_json_read(struct span text, const char *name, struct json_table *table,
                              struct error *error);
