/* Replies as JSON, one object on a line. fields.def gives each value its type, so that the word
 * "true" and the seed 7 stay strings. */
#pragma once

#include "common/protocol/reply_lines.h"

#include <jansson.h>

/* The lines with `tag` become the array `array`, in whose objects the line's name is `name`. */
struct reply_list {
    const char *tag, *array, *name;
    enum field_type name_type;
    const char *omitted; /* a field that the objects do not get; or NULL */
};

/* Each of these returns a new value, and never NULL. */
json_t *to_json_value(enum field_type type, struct span value);
json_t *to_json_line(const struct reply_list *list, const struct reply_line *line);

/* The echoed board, and the fields of the "ok". */
json_t *to_json_reply(const struct reply *reply);

/* Appends an object without its closing brace, and releases it. */
void to_json_begin(struct buffer *out, json_t *object);

/* Appends one more member to such an object: a list of some lines. */
void to_json_add_list(struct buffer *out, struct span lines, const struct reply_list *list);

/* Appends an object with the `lists` of a reply's lines in it, and releases it. The lists end with
 * one whose tag is NULL, and may be NULL. */
void to_json_print(struct buffer *out, json_t *object, struct span lines,
                   const struct reply_list *lists);
