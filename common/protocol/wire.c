#include "common/protocol/wire.h"

#include "common/base/utf8.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/random.h>

bool wire_next_argument(struct span *rest, struct span *argument)
{
    while (wire_next(rest, argument))
        if (!span_has(*argument, '='))
            return true;
    return false;
}

bool wire_next_field(struct span *rest, struct span *key, struct span *value)
{
    while (wire_next(rest, value)) {
        *key = span_cut(value, '=');
        if (value->data)
            return true;
    }
    return false;
}

struct span wire_field(struct span line, enum field_id id)
{
    struct span name;
    struct span value;
    while (wire_next_field(&line, &name, &value))
        if (span_equal(name, field_table[id].name))
            return value;
    return (struct span){0};
}

uint64_t wire_number(struct span line, enum field_id id)
{
    uint64_t number = 0;
    return span_to_number(wire_field(line, id), &number) ? number : 0;
}

bool wire_next_item(struct span *rest, struct span *item)
{
    while (rest->size) {
        *item = span_cut(rest, ',');
        if (item->size)
            return true;
    }
    return false;
}

/* Writes %NN for each byte that is in `reserved`, or is no part of a printable character. */
/* No letter is reserved. */
static void add_escaped(struct buffer *out, struct span text, const char *reserved)
{
    size_t letters = 0;
    while (letters < text.size && text.data[letters] >= 'A' && text.data[letters] <= 'z')
        letters++;
    buffer_add(out, text.data, letters);
    text = letters ? span_after(text, letters) : text;
    while (text.size) {
        const size_t printable = utf8_printable_size(text);
        const size_t taken = size_min(printable + 1, text.size);
        for (size_t i = 0; i < taken; i++) {
            if (i == printable || strchr(reserved, text.data[i]))
                buffer_printf(out, "%%%02X", (uint8_t)text.data[i]);
            else
                buffer_add_byte(out, text.data[i]);
        }
        text = span_after(text, taken);
    }
}

void wire_add_word(struct buffer *out, struct span word)
{
    buffer_add_text(out, word.size ? "" : "%");
    add_escaped(out, word, " %=,");
}

void wire_add_unescaped(struct buffer *out, struct span word)
{
    static const char digits[16] = "0123456789ABCDEF";
    for (size_t i = span_is(word, "%"); i < word.size; i++) {
        const bool may_be_escape = word.data[i] == '%' && i + 2 < word.size;
        const char *high = may_be_escape ? memchr(digits, word.data[i + 1], sizeof digits) : NULL;
        const char *low = high ? memchr(digits, word.data[i + 2], sizeof digits) : NULL;
        buffer_add_byte(out, (char)(low ? (high - digits) * 16 + (low - digits) : word.data[i]));
        i += low ? 2 : 0;
    }
}

void wire_add_item(struct buffer *out, struct span word)
{
    if (out->size && out->data[out->size - 1] != '=')
        buffer_add_byte(out, ',');
    wire_add_word(out, word);
}

void wire_add_items(struct buffer *out, struct span text)
{
    for (struct span group, word; wire_next(&text, &group);)
        while (wire_next_item(&group, &word))
            wire_add_item(out, word);
}

void wire_add_seed(struct buffer *out, struct span text)
{
    add_escaped(out, text, " %");
}

bool wire_is_value(struct span text)
{
    return utf8_printable_size(text) == text.size && !span_has(text, ' ');
}

bool wire_is_name(struct span text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!isalnum((uint8_t)text.data[i]) && !span_has(span_of("._-"), text.data[i]))
            return false;
    return text.size >= 1 && text.size <= WIRE_NAME_MAX;
}

bool wire_make_seed(char seed[SEED_SIZE], struct error *error)
{
    uint64_t bits = 0;
    if (getrandom(&bits, sizeof bits, 0) != sizeof bits)
        return FAIL(error, ERROR_BUSY, "the system has no random seed yet; give one");
    snprintf(seed, SEED_SIZE, "%016" PRIx64, bits);
    return true;
}

/* Appends " name=", and returns the place after it, where `room` more bytes fit. */
static char *start_value(struct buffer *out, struct span name, size_t room)
{
    char *at = buffer_reserve(out, name.size + 2 + room);
    *at++ = ' ';
    at = mempcpy(at, name.data, name.size);
    *at++ = '=';
    out->size += name.size + 2;
    return at;
}

static void add_number(struct buffer *out, struct span name, uint64_t number)
{
    char *at = start_value(out, name, NUMBER_DIGITS);
    out->size += (size_t)(number_write(at, number) - at);
}

void wire_add_field(struct buffer *out, enum field_id id, struct span value)
{
    start_value(out, field_table[id].name, value.size);
    buffer_add_span(out, value);
}

void wire_add_number(struct buffer *out, enum field_id id, uint64_t number)
{
    add_number(out, field_table[id].name, number);
}

void wire_add_boolean(struct buffer *out, enum field_id id, bool boolean)
{
    assert(field_table[id].type == HOLDS_BOOLEAN);
    wire_add_field(out, id, span_of(boolean ? "true" : "false"));
}

void wire_add_key(struct buffer *out, enum key_id id, struct span value)
{
    start_value(out, span_of(key_table[id].name), value.size);
    buffer_add_span(out, value);
}

void wire_add_key_number(struct buffer *out, enum key_id id, uint64_t number)
{
    assert(key_table[id].type == TYPE_NUMBER);
    add_number(out, span_of(key_table[id].name), number);
}
