/* A reply as tsv or JSON. Both follow from the reply's tags and fields, so that a command only has
 * to say which lines it wants. */
#pragma once

#include "client/link.h"

/* Appends a row: the line's name, and then the values of `keys`, which are parted by commas. */
void table_add_row(struct buffer *out, const struct reply_line *line, const char *keys);

/* The same for each line with this tag. */
void table_add_rows(struct buffer *out, struct span lines, const char *tag, const char *keys);

/* The lines with `tag` become the array `array`, in whose objects the line's name is `name`. */
struct json_list {
    const char *tag, *array, *name;
};

/* Appends one object on one line: the echoed board, the fields of the "ok", and the lists, which
 * end with one whose tag is NULL. */
void json_add_reply(struct buffer *out, const struct reply *reply, const struct json_list *lists);

/* The pieces of that. Each adds the comma that it needs. */
void json_add_key(struct buffer *out, const char *key);
void json_add_string(struct buffer *out, struct span text);
void json_add_fields(struct buffer *out, struct span fields);
void json_add_line(struct buffer *out, const char *name, const struct reply_line *line);
void json_add_list(struct buffer *out, struct span lines, const struct json_list *list);
void json_open(struct buffer *out, char bracket);
