#include "common/text/list_json.h"

#include "common/base/utf8.h"
#include "common/text/list_notes.h"

#include <jansson.h>

enum { MEMBERS_MAX = 64 };

/* Reads one value, or several in a row as an array of them. Returns NULL on failure. */
static json_t *parse(struct span text, const char *name, struct error *error)
{
    json_t *values = json_array();
    for (struct span rest = text; (rest = utf8_trim(rest)).size;) {
        json_error_t problem;
        json_t *value = json_loadb(rest.data, rest.size,
                                   JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &problem);
        rest = span_after(rest, size_min((size_t)problem.position, rest.size));
        if (!value) {
            error_format(error, ERROR_BAD_WORDS, "%s:%zu: this is not valid JSON: %s", name,
                         utf8_line_at(text, (size_t)(rest.data - text.data)), problem.text);
            json_decref(values);
            return NULL;
        }
        json_array_append_new(values, value);
    }
    json_t *root = json_incref(json_array_size(values) == 1 ? json_array_get(values, 0) : values);
    json_decref(values);
    return root;
}

/* Python prints a list with single quotes. */
static json_t *parse_either_quotes(struct span text, const char *name, struct error *error)
{
    if (span_has(text, '"'))
        return parse(text, name, error);
    struct buffer copy = {0};
    for (size_t i = 0; i < text.size; i++)
        buffer_add_byte(&copy, (char)(text.data[i] == '\'' ? '"' : text.data[i]));
    json_t *root = parse(buffer_span(&copy), name, error);
    buffer_free(&copy);
    return root;
}

/* What would cut the table or hide a row becomes a character that is no more a letter. */
static void add_text(struct buffer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("\t\r\n", *text))
            buffer_add_byte(out, ' ');
        else
            buffer_add_byte(out, (char)(strchr("\"#,;", *text) ? '?' : *text));
    }
}

static void add_cell(struct buffer *out, const json_t *value)
{
    if (json_is_string(value))
        add_text(out, json_string_value(value));
    else if (json_is_number(value))
        buffer_printf(out, "%g", json_number_value(value));
    else if (value && !json_is_null(value))
        buffer_add_byte(out, '?');
}

/* The members of the first object are the columns. */
static void add_objects(struct json_table *table, const json_t *array)
{
    const char *names[MEMBERS_MAX];
    size_t count = 0;
    json_t *first = json_array_get(array, 0);
    for (void *at = json_object_iter(first); at && count < MEMBERS_MAX;
         at = json_object_iter_next(first, at)) {
        names[count] = json_object_iter_key(at);
        add_text(&table->text, names[count][0] ? names[count] : "?");
        buffer_add_byte(&table->text, '\t');
        count++;
    }
    table->header = HEADER_FIRST;
    for (size_t i = 0; i < json_array_size(array); i++) {
        size_t start = table->text.size;
        buffer_add_byte(&table->text, '\n');
        for (size_t k = 0; k < count; k++) {
            add_cell(&table->text, json_object_get(json_array_get(array, i), names[k]));
            buffer_add_byte(&table->text, '\t');
        }
        if (table->text.size == start + 1 + count) /* an item unlike the first counts as skipped */
            buffer_add_byte(&table->text, '?');
    }
}

static void add_array(struct json_table *table, const json_t *array)
{
    if (json_is_object(json_array_get(array, 0))) {
        add_objects(table, array);
        return;
    }
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        if (!json_is_array(item))
            add_cell(&table->text, item);
        for (size_t k = 0; k < json_array_size(item); k++) {
            add_cell(&table->text, json_array_get(item, k));
            buffer_add_byte(&table->text, '\t');
        }
        buffer_add_byte(&table->text, '\n');
    }
}

static void add_members(struct json_table *table, json_t *object)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        add_text(&table->text, json_object_iter_key(at));
        buffer_add_byte(&table->text, '\t');
        add_cell(&table->text, json_object_iter_value(at));
        buffer_add_byte(&table->text, '\n');
    }
}

static bool add_value(struct json_table *table, json_t *value, struct error *error);

/* An object wraps a list, or groups lists by length or first letter, or has the words as keys. */
static bool add_object(struct json_table *table, json_t *object, struct error *error)
{
    enum { WRAPPER_MEMBERS_MAX = 8 };
    const char *array_name = NULL;
    size_t arrays = 0;
    size_t groups = 0;
    json_t *words = NULL;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        struct span key = span_of(json_object_iter_key(at));
        json_t *value = json_object_iter_value(at);
        if (!json_is_array(value) && !json_is_object(value))
            continue;
        if (table->column.size && span_equal(key, table->column)) {
            table->column.size = 0;
            return add_value(table, value, error);
        }
        if (table_names_words(key) && json_object_size(object) <= WRAPPER_MEMBERS_MAX)
            words = value;
        if (json_is_array(value) && arrays++ == 0)
            array_name = key.data;
        groups += json_is_array(value) && (utf8_length(key) == 1 || notes_is_number(key));
    }
    if (words || arrays == 1)
        return add_value(table, words ? words : json_object_get(object, array_name), error);
    if (arrays == 0 || (groups < arrays && table->column.size)) {
        add_members(table, object);
        return true;
    }
    if (groups < arrays)
        return FAIL(error, ERROR_BAD_WORDS,
                    "the JSON holds several lists; give --column and the name of one, such as "
                    "\"%.60s\", or --column 1 if their names are the words",
                    array_name);
    json_t *all = json_array();
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        json_array_extend(all, json_object_iter_value(at));
    add_array(table, all);
    json_decref(all);
    return true;
}

static bool add_value(struct json_table *table, json_t *value, struct error *error)
{
    if (json_is_object(value))
        return add_object(table, value, error);
    add_array(table, value);
    return true;
}

enum json_list list_json_read(struct span text, const char *name, struct json_table *table,
                              struct error *error)
{
    if (span_starts(text, "```") && span_ends(utf8_trim(text), "```")) { /* as pasted from a page */
        text = utf8_trim(text);
        text.size -= strlen("```");
        span_cut(&text, '\n');
    }
    if (!span_starts(utf8_trim(text), "[") && !span_starts(utf8_trim(text), "{"))
        return JSON_LIST_NONE;
    json_t *root = parse_either_quotes(text, name, error);
    if (!root)
        return JSON_LIST_INVALID;
    table->header = HEADER_NONE;
    bool ok = add_value(table, root, error) || FAIL_AT(error, "%s: ", name);
    json_decref(root);
    return ok ? JSON_LIST_READ : JSON_LIST_REFUSED;
}
