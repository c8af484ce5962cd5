/* A YAML file as a tree of strings, read strictly: no duplicate keys, no aliases, one document.
 * Scalars have no type; each key says what its value means. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

#define YAML_TREE_BYTES_MAX MIB
enum { YAML_TREE_DEPTH_MAX = 16, YAML_TREE_ITEMS_MAX = 4096 };

enum item_kind { ITEM_SCALAR, ITEM_LIST, ITEM_MAP };

struct yaml_item {
    enum item_kind kind;
    const char *file; /* borrowed from the reader's caller */
    size_t line;
    char *key;    /* if it stands in a map */
    char *text;   /* of a scalar */
    bool is_null; /* the scalar is null or ~, without quotes */
    struct yaml_item *children;
    size_t count;
};

/* Each fills `root` with a map, which is empty for an empty file. Free it also after a failure. */
bool yaml_tree_read(const char *path, struct yaml_item *root, struct error *error);
bool yaml_tree_parse(struct buffer *contents, const char *name, struct yaml_item *root,
                     struct error *error);
void yaml_tree_free(struct yaml_item *root);

/* The child of a map with this key, or NULL. */
const struct yaml_item *yaml_item_find(const struct yaml_item *map, const char *key);

/* Fails unless the item is of this kind. A key with no value counts as an empty map. */
bool yaml_item_expect(const struct yaml_item *item, enum item_kind kind, struct error *error);

/* False, after putting the item's file and line before the message. */
#define FAIL_IN(error, item) FAIL_AT(error, "%s:%zu: ", (item)->file, (item)->line)
