/* Word lists in JSON: parsing one, and finding the value in it that holds the rows. */
#pragma once

#include "common/text/losses.h"

#include <jansson.h>

enum json_shape {
    JSON_ITEMS,   /* an array, with a row for each item */
    JSON_GROUPS,  /* an object of such arrays, as {"3": [...], "4": [...]} */
    JSON_MEMBERS, /* an object, with a row of a key and a value for each member */
};

/* Start from a zeroed one. Its values are for reading only, and last until list_json_free. */
struct list_json {
    json_t *root;
    struct json_block *blocks;

    /* Set by list_json_choose: */
    json_t *list;
    enum json_shape shape;
    size_t members_passed;     /* of the objects around the list */
    struct tally texts_passed; /* those of them that could hold a word, by name */
    bool used_column;          /* it named a member */
};

/* Reads one value, or several in a row as an array of them. Python's quotes and a comma after the
 * last item are accepted. Fails with ERROR_BUSY if memory runs out. Only one thread at a time may
 * call it. */
bool list_json_parse(struct list_json *json, struct span text, const char *name,
                     struct error *error);

/* `column` is what the user chose, or empty. Fails unless one value plainly is the list, and then
 * suggests a column if the list `takes_column`. */
bool list_json_choose(struct list_json *json, struct span column, bool takes_column,
                      struct error *error);

void list_json_free(struct list_json *json);
