#include "common/text/yaml_tree.h"

#include "common/base/file.h"
#include "common/base/utf8.h"
#include "common/text/encoding.h"

#include <stdlib.h>
#include <yaml.h>

struct reader {
    yaml_parser_t parser;
    yaml_event_t event;
    struct span text;
    const char *name;
    struct error *error;
};

static bool refuse(struct reader *reader, const char *cause)
{
    return FAIL(reader->error, ERROR_BAD_FILE, "%s:%zu: %s", reader->name,
                reader->event.start_mark.line + 1, cause);
}

static bool advance(struct reader *reader)
{
    yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(parser, &reader->event))
        return true;
    size_t line = parser->error == YAML_READER_ERROR
                      ? utf8_line_at(reader->text, parser->problem_offset)
                      : parser->problem_mark.line + 1;
    return FAIL(reader->error, ERROR_BAD_FILE, "%s:%zu: not valid YAML: %s%s", reader->name, line,
                parser->problem ? parser->problem : "out of memory",
                span_has(reader->text, '\t') ? " (indent with spaces, not tabs)" : "");
}

static bool take_scalar(struct reader *reader, char **text)
{
    struct span value = {(const char *)reader->event.data.scalar.value,
                         reader->event.data.scalar.length};
    if (span_has(value, '\0'))
        return refuse(reader, "a value holds a NUL character");
    *text = span_duplicate(value);
    return true;
}

static bool take_key(struct reader *reader, const struct yaml_item *map, struct yaml_item *child)
{
    if (reader->event.type != YAML_SCALAR_EVENT)
        return refuse(reader, "a key must be plain text");
    if (!take_scalar(reader, &child->key))
        return false;
    const struct yaml_item *earlier = yaml_item_find(map, child->key);
    if (earlier != child)
        return FAIL(reader->error, ERROR_BAD_FILE, "%s:%zu: \"%s\" is already set on line %zu",
                    reader->name, child->line, child->key, earlier->line);
    return advance(reader);
}

static bool is_null(const yaml_event_t *event)
{
    static const char *const spellings[] = {"null", "Null", "NULL", "~"};
    for (size_t i = 0; event->data.scalar.plain_implicit && i < COUNT_OF(spellings); i++)
        if (strcmp((const char *)event->data.scalar.value, spellings[i]) == 0)
            return true;
    return false;
}

/* Reads the value that starts at the current event. */
static bool take_value(struct reader *reader, struct yaml_item *item, int depth)
{
    yaml_event_type_t type = reader->event.type;
    if (type == YAML_SCALAR_EVENT) {
        item->is_null = is_null(&reader->event);
        return take_scalar(reader, &item->text);
    }
    if (type == YAML_ALIAS_EVENT)
        return refuse(reader, "aliases are not supported; write the value out");
    if (depth == YAML_TREE_DEPTH_MAX)
        return refuse(reader, "nested deeper than the limit of 16 levels");

    item->kind = type == YAML_MAPPING_START_EVENT ? ITEM_MAP : ITEM_LIST;
    while (advance(reader)) {
        type = reader->event.type;
        if (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (item->count == YAML_TREE_ITEMS_MAX)
            return refuse(reader, "more than the limit of 4096 entries");
        item->children = reallocate(item->children, item->count + 1, sizeof *item->children);
        struct yaml_item *child = &item->children[item->count++];
        *child =
            (struct yaml_item){.file = reader->name, .line = reader->event.start_mark.line + 1};
        if (item->kind == ITEM_MAP && !take_key(reader, item, child))
            return false;
        if (!take_value(reader, child, depth + 1))
            return false;
    }
    return false;
}

static bool take_stream(struct reader *reader, struct yaml_item *root)
{
    bool seen = false;
    while (advance(reader)) {
        yaml_event_type_t type = reader->event.type;
        if (type == YAML_STREAM_END_EVENT)
            return true;
        if (type != YAML_DOCUMENT_START_EVENT)
            continue;
        if (!advance(reader))
            return false;
        if (reader->event.type == YAML_SCALAR_EVENT && reader->event.data.scalar.length == 0)
            continue;
        if (seen)
            return refuse(reader, "a second document starts here; remove the --- before it");
        if (reader->event.type != YAML_MAPPING_START_EVENT)
            return refuse(reader, "expected lines like \"key: value\", with a space after the :");
        if (!take_value(reader, root, 0))
            return false;
        seen = true;
    }
    return false;
}

bool yaml_tree_parse(struct buffer *contents, const char *name, struct yaml_item *root,
                     struct error *error)
{
    *root = (struct yaml_item){.kind = ITEM_MAP, .file = name, .line = 1};
    if (!encoding_decode_file(contents, name, error))
        return false;
    const char *text = buffer_string(contents);
    struct reader reader = {.text = span_of(text), .name = name, .error = error};
    if (!yaml_parser_initialize(&reader.parser))
        return FAIL(error, ERROR_BAD_FILE, "%s: out of memory", name);
    yaml_parser_set_input_string(&reader.parser, (const uint8_t *)text, contents->size);
    bool ok = take_stream(&reader, root);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return ok;
}

bool yaml_tree_read(const char *path, struct yaml_item *root, struct error *error)
{
    struct buffer contents = {0};
    *root = (struct yaml_item){0};
    bool ok = file_read(path, YAML_TREE_BYTES_MAX, &contents, error) &&
              yaml_tree_parse(&contents, path, root, error);
    buffer_free(&contents);
    return ok;
}

void yaml_tree_free(struct yaml_item *root)
{
    for (size_t i = 0; i < root->count; i++)
        yaml_tree_free(&root->children[i]);
    free(root->children);
    free(root->key);
    free(root->text);
    *root = (struct yaml_item){0};
}

const struct yaml_item *yaml_item_find(const struct yaml_item *map, const char *key)
{
    for (size_t i = 0; i < map->count; i++)
        if (map->children[i].key && strcmp(map->children[i].key, key) == 0)
            return &map->children[i];
    return NULL;
}

bool yaml_item_expect(const struct yaml_item *item, enum item_kind kind, struct error *error)
{
    static const char *const kinds[] = {
        [ITEM_SCALAR] = "a single value",
        [ITEM_LIST] = "a list",
        [ITEM_MAP] = "indented lines like \"key: value\"",
    };
    if (item->kind == kind || (kind == ITEM_MAP && item->text && !item->text[0]))
        return true;
    error_format(error, ERROR_BAD_FILE, "%s takes %s", item->key ? item->key : "an entry",
                 kinds[kind]);
    return FAIL_IN(error, item);
}
