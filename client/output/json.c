#include "client/output/json.h"

#include <stdlib.h>

static void *allocate_or_abort(size_t size)
{
    return reallocate(NULL, size, 1);
}

/* Jansson would otherwise drop, in silence, a value for which it has no memory. */
__attribute__((constructor)) static void set_allocator(void)
{
    json_set_alloc_funcs(allocate_or_abort, free);
}

json_t *to_json_value(enum field_type type, struct span value)
{
    uint64_t number = 0;
    if (type == HOLDS_NUMBER && span_to_number(value, &number))
        return json_integer((json_int_t)number);
    if (type == HOLDS_BOOLEAN)
        return json_boolean(span_is(value, "true"));
    if (type == HOLDS_TEXT || type == HOLDS_NUMBER)
        return json_stringn_nocheck(value.size ? value.data : "", value.size);
    json_t *array = json_array();
    for (struct span item; wire_next_item(&value, &item);) {
        struct span cell = type == HOLDS_LETTERS ? span_cut(&item, ':') : item;
        json_t *one = to_json_value(type == HOLDS_LIST ? HOLDS_TEXT : HOLDS_NUMBER, cell);
        if (type == HOLDS_LETTERS)
            one = json_pack("{soso}", "cell", one, "letter", to_json_value(HOLDS_TEXT, item));
        json_array_append_new(array, one);
    }
    return array;
}

static json_t *with_fields(json_t *object, struct span rest)
{
    for (struct span name, value; wire_next_field(&rest, &name, &value);)
        json_object_setn_new_nocheck(object, name.data, name.size,
                                     to_json_value(field_type_of(name), value));
    return object;
}

json_t *to_json_line(const struct reply_list *list, const struct reply_line *line)
{
    json_t *object = json_object();
    json_object_set_new_nocheck(object, list->name, to_json_value(list->name_type, line->name));
    with_fields(object, line->fields);
    if (list->omitted)
        json_object_del(object, list->omitted);
    return object;
}

json_t *to_json_reply(const struct reply *reply)
{
    struct reply_line board;
    bool has_board = reply_find(reply->lines, "board", &board);
    return with_fields(has_board ? to_json_line(&(struct reply_list){.name = "board"}, &board)
                                 : json_object(),
                       reply->fields);
}

static int add_bytes(const char *bytes, size_t size, void *out)
{
    buffer_add(out, bytes, size);
    return 0;
}

/* Fifteen digits print a statistic as the daemon wrote it. */
static void dump(struct buffer *out, json_t *value, size_t flags)
{
    json_dump_callback(value, add_bytes, out, flags | JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(value);
}

/* Appends a member whose text is JSON already, but for its quotes or brackets. */
static bool add_plain_member(struct buffer *out, const char *lead, struct span name,
                             enum field_type type, struct span value)
{
    const char *marks = type == HOLDS_TEXT ? "\"\"" : (type == HOLDS_CELLS ? "[]" : "");
    const struct span parts[] = {span_of(lead),     name,  SPAN("\":"),
                                 {marks, !!*marks}, value, {marks + !!*marks, !!*marks}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buffer_add_span(out, parts[i]);
    return (*marks || type == HOLDS_NUMBER) && !span_has(value, '"') && !span_has(value, '\\');
}

/* Through Jansson alone, a batch of solutions took 1.3 s instead of 0.46 s. */
static void add_line(struct buffer *out, const struct reply_list *list, struct reply_line line)
{
    size_t start = out->size;
    bool is_plain = add_plain_member(out, "{\"", span_of(list->name), list->name_type, line.name);
    for (struct span rest = line.fields, name, value;
         is_plain && wire_next_field(&rest, &name, &value);)
        if (!list->omitted || !span_is(name, list->omitted))
            is_plain = add_plain_member(out, ",\"", name, field_type_of(name), value);
    buffer_add_byte(out, '}');
    out->size = is_plain ? out->size : start;
    if (!is_plain)
        dump(out, to_json_line(list, &line), 0);
}

void to_json_begin(struct buffer *out, json_t *object)
{
    buffer_add_byte(out, '{');
    dump(out, object, JSON_EMBED);
}

/* It is written a line at a time, since a tree of it would take many times its size. */
void to_json_add_list(struct buffer *out, struct span lines, const struct reply_list *list)
{
    const char *comma = "";
    buffer_printf(out, ",\"%s\":[", list->array);
    for (struct reply_line line; reply_next_tagged(&lines, list->tag, &line); comma = ",") {
        buffer_add_text(out, comma);
        add_line(out, list, line);
    }
    buffer_add_byte(out, ']');
}

void to_json_print(struct buffer *out, json_t *object, struct span lines,
                   const struct reply_list *lists)
{
    assert(!lists || json_object_size(object) > 0);
    to_json_begin(out, object);
    for (; lists && lists->tag; lists++)
        to_json_add_list(out, lines, lists);
    buffer_add_text(out, "}\n");
}
