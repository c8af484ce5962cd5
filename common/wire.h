/* The lines of protocol.md: words parted by spaces, of which `key=value` words are fields. */
#pragma once

#include "common/buffer.h"

/* The longest line of a verb that takes no board. */
#define WIRE_SHORT_LINE MIB

/* Takes the next word off a line. Returns false at its end. */
static inline bool wire_next(struct span *rest, struct span *word)
{
    size_t spaces = 0;
    while (spaces < rest->size && rest->data[spaces] == ' ')
        spaces++;
    *rest = span_after(*rest, spaces);
    *word = span_cut(rest, ' ');
    return word->size > 0;
}

/* Takes the next word that is not a field. */
bool wire_next_argument(struct span *rest, struct span *argument);

/* Takes the next field. */
bool wire_next_field(struct span *rest, struct span *key, struct span *value);

/* The value of a field. Its `data` is NULL if the line has no such field. */
struct span wire_field(struct span line, const char *key);

/* The value of a numeric field, or 0. */
uint64_t wire_number(struct span line, const char *key);

/* Takes the next item off a list parted by commas, passing over empty ones. */
bool wire_next_item(struct span *rest, struct span *item);

/* Appends a user's word so that it stays one argument, or one item of a list. Characters that
 * would end it, and bad bytes, become U+FFFD, which no tile spells. */
void wire_add_word(struct buffer *out, struct span word);

/* Whether `text` can stand as a field's value as it is. */
bool wire_is_value(struct span text);

/* Whether `text` can name a dictionary, a rule set or a player. */
bool wire_is_name(struct span text);
#define WIRE_NAME_RULE "a name is 1 to 64 of the characters A-Z a-z 0-9 . _ -"

/* Appends " key=value". */
static inline void wire_add_field(struct buffer *out, const char *key, struct span value)
{
    buffer_add_byte(out, ' ');
    buffer_add_text(out, key);
    buffer_add_byte(out, '=');
    buffer_add_span(out, value);
}

static inline void wire_add_number(struct buffer *out, const char *key, uint64_t number)
{
    wire_add_field(out, key, span_of(""));
    buffer_add_number(out, number);
}
