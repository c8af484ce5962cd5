#include "client/table.h"

#include "common/wire.h"

void table_add_row(struct buffer *out, const struct reply_line *line, const char *keys)
{
    buffer_add_span(out, line->name);
    for (struct span rest = span_of(keys); rest.size;) {
        struct span wanted = span_cut(&rest, ',');
        buffer_add_byte(out, '\t');
        for (struct span fields = line->fields, key, value; wire_next_field(&fields, &key, &value);)
            if (span_equal(key, wanted))
                buffer_add_span(out, value);
    }
    buffer_add_byte(out, '\n');
}

void table_add_rows(struct buffer *out, struct span lines, const char *tag, const char *keys)
{
    for (struct reply_line line; reply_next_tagged(&lines, tag, &line);)
        table_add_row(out, &line, keys);
}

static void separate(struct buffer *out)
{
    if (out->size && !span_has(span_of("{[:\n"), out->data[out->size - 1]))
        buffer_add_byte(out, ',');
}

void json_open(struct buffer *out, char bracket)
{
    separate(out);
    buffer_add_byte(out, bracket);
}

/* Replies and messages are valid UTF-8, so escaping is all that a string needs. */
void json_add_string(struct buffer *out, struct span text)
{
    json_open(out, '"');
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '"' || text.data[i] == '\\')
            buffer_add_byte(out, '\\');
        if ((uint8_t)text.data[i] < ' ')
            buffer_printf(out, "\\u%04x", text.data[i]);
        else
            buffer_add_byte(out, text.data[i]);
    }
    buffer_add_byte(out, '"');
}

void json_add_key(struct buffer *out, const char *key)
{
    json_add_string(out, span_of(key));
    buffer_add_byte(out, ':');
}

static bool is_among(struct span key, const char *keys)
{
    for (struct span rest = span_of(keys); rest.size;)
        if (span_equal(span_cut(&rest, ','), key))
            return true;
    return false;
}

static void add_letters(struct buffer *out, struct span value)
{
    json_open(out, '[');
    for (struct span item; wire_next_item(&value, &item);) {
        json_open(out, '{');
        json_add_key(out, "cell");
        buffer_add_span(out, span_cut(&item, ':'));
        json_add_key(out, "letter");
        json_add_string(out, item);
        buffer_add_byte(out, '}');
    }
    buffer_add_byte(out, ']');
}

/* The key decides the type, so that the word "true" or the seed 7 stays a string. */
static void add_value(struct buffer *out, struct span key, struct span value)
{
    if (value.size &&
        is_among(key, "score,words,rows,columns,cell,length,shown,found,missing,paths,dead,letters,"
                      "skipped,bytes,count,dicts,boards,workers,protocol,requests,errors,"
                      "connections,uploaded,first_column,fold_accents,turkish_case,banned,dice")) {
        buffer_add_span(out, value);
    } else if (span_is(key, "path")) {
        buffer_printf(out, "[%.*s]", WHOLE(value));
    } else if (is_among(key, "wild,swapped")) {
        add_letters(out, value);
    } else if (is_among(key, "also,examples,winner,names")) {
        json_open(out, '[');
        for (struct span item; wire_next_item(&value, &item);)
            json_add_string(out, item);
        buffer_add_byte(out, ']');
    } else {
        json_add_string(out, value);
    }
}

void json_add_fields(struct buffer *out, struct span fields)
{
    for (struct span key, value; wire_next_field(&fields, &key, &value);) {
        json_add_string(out, key);
        buffer_add_byte(out, ':');
        add_value(out, key, value);
    }
}

void json_add_line(struct buffer *out, const char *name, const struct reply_line *line)
{
    json_add_key(out, name);
    add_value(out, span_of(name), line->name);
    json_add_fields(out, line->fields);
}

void json_add_list(struct buffer *out, struct span lines, const struct json_list *list)
{
    json_add_key(out, list->array);
    json_open(out, '[');
    for (struct reply_line line; reply_next_tagged(&lines, list->tag, &line);) {
        json_open(out, '{');
        json_add_line(out, list->name, &line);
        buffer_add_byte(out, '}');
    }
    buffer_add_byte(out, ']');
}

void json_add_reply(struct buffer *out, const struct reply *reply, const struct json_list *lists)
{
    struct span lines = reply->lines;
    struct reply_line board;
    json_open(out, '{');
    if (reply_next_tagged(&lines, "board", &board))
        json_add_line(out, "board", &board);
    json_add_fields(out, reply->fields);
    for (; lists && lists->tag; lists++)
        json_add_list(out, reply->lines, lists);
    buffer_add_text(out, "}\n");
}
