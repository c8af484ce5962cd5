/* The lines of protocol.md: words separated by spaces, of which `key=value` words are fields. */
#pragma once

#include "common/protocol/fields.h"
#include "common/protocol/keys.h"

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
struct span wire_field(struct span line, enum field_id id);

/* The value of a numeric field, or 0. */
uint64_t wire_number(struct span line, enum field_id id);

/* Takes the next item off a list separated by commas, passing over empty ones. */
bool wire_next_item(struct span *rest, struct span *item);

/* Appends a user's word so that it stays one argument, or one item of a list. A byte that would end
 * it or is not printable, and % itself, become %NN, and an empty word is %. No tiles spell such a
 * word, so a reply gives it back as it is. */
void wire_add_word(struct buffer *out, struct span word);

/* Undoes that. The result may hold any bytes. */
void wire_add_unescaped(struct buffer *out, struct span word);

/* Appends a word to a list, after a comma unless it is the first: of `out`, or of a value. */
void wire_add_item(struct buffer *out, struct span word);

/* The same for each word of `text`, where commas or spaces separate them. */
void wire_add_items(struct buffer *out, struct span text);

/* Whether `text` can stand as a field's value as it is. */
bool wire_is_value(struct span text);

/* Appends any text as a seed: %, and the bytes that a value cannot hold, are written as %NN. */
void wire_add_seed(struct buffer *out, struct span text);

/* Whether `text` can name a dictionary, a rule set or a player. */
enum { WIRE_NAME_MAX = 64 };
bool wire_is_name(struct span text);
#define WIRE_NAME_RULE "a name is 1 to 64 of the characters A-Z a-z 0-9 . _ -"

/* Sets `seed` to a new one from the system, of SEED_SIZE - 1 hexadecimal digits. */
enum { SEED_SIZE = 17 };
bool wire_make_seed(char seed[SEED_SIZE], struct error *error);

/* These append " name=value": a field to a reply, or a key to a request. */
void wire_add_field(struct buffer *out, enum field_id id, struct span value);
void wire_add_number(struct buffer *out, enum field_id id, uint64_t number);
void wire_add_boolean(struct buffer *out, enum field_id id, bool boolean);
void wire_add_key(struct buffer *out, enum key_id id, struct span value);
void wire_add_key_number(struct buffer *out, enum key_id id, uint64_t number);
