#include "common/wire.h"

#include "common/text.h"

#include <ctype.h>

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

struct span wire_field(struct span line, const char *key)
{
    struct span name;
    struct span value;
    while (wire_next_field(&line, &name, &value))
        if (span_is(name, key))
            return value;
    return (struct span){0};
}

uint64_t wire_number(struct span line, const char *key)
{
    uint64_t number = 0;
    return span_to_number(wire_field(line, key), &number) ? number : 0;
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

void wire_add_word(struct buffer *out, struct span word)
{
    enum { REPLACEMENT = 0xfffd };
    if (word.size == 0)
        buffer_add_letter(out, REPLACEMENT);
    while (word.size) {
        size_t printable = text_printable_size(word);
        for (size_t i = 0; i < printable; i++) {
            char byte = word.data[i];
            if (byte == ' ' || byte == '=' || byte == ',')
                buffer_add_letter(out, REPLACEMENT);
            else
                buffer_add_byte(out, byte);
        }
        word = span_after(word, printable);
        if (word.size) {
            text_next(&word);
            buffer_add_letter(out, REPLACEMENT);
        }
    }
}

bool wire_is_value(struct span text)
{
    return text_printable_size(text) == text.size && !span_has(text, ' ');
}

bool wire_is_name(struct span text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!isalnum((uint8_t)text.data[i]) && !span_has(span_of("._-"), text.data[i]))
            return false;
    return text.size >= 1 && text.size <= 64;
}
