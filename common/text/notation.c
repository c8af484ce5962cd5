#include "common/text/notation.h"

#include "common/base/utf8.h"
#include "common/text/letters.h"

#include <strings.h>

struct span notation_next_tile(struct span *rest)
{
    struct span tile = *rest;
    if (utf8_next(rest) == '(') {
        size_t size = 0;
        while (size < rest->size && !span_has(span_of("()/"), rest->data[size]))
            size++;
        *rest = span_after(*rest, size + (size < rest->size && rest->data[size] == ')'));
    } else {
        for (struct span next = *rest; next.size && letter_is_mark(utf8_next(&next));)
            *rest = next;
    }
    tile.size -= rest->size;
    return tile;
}

size_t notation_count_tiles(struct span text)
{
    size_t count = 0;
    for (; text.size; count++)
        notation_next_tile(&text);
    return count;
}

uint32_t notation_square_side(size_t count)
{
    size_t side = 0;
    while (side * side < count)
        side++;
    return side * side == count ? (uint32_t)side : 0;
}

static bool ends_in_bonus(struct span group)
{
    static const char *const marks[] = {"dl", "tl", "dw", "tw"};
    for (size_t i = 0; group.size > 2 && i < COUNT_OF(marks); i++)
        if (strncasecmp(group.data + group.size - 2, marks[i], 2) == 0)
            return group.data[group.size - 3] != ':';
    return false;
}

bool notation_is_bare(struct span group)
{
    for (size_t i = 0; i < group.size; i++)
        if (span_has(span_of("(:-|"), group.data[i]))
            return false;
    return !ends_in_bonus(group);
}

void notation_add_group(struct buffer *out, struct span group, bool q_is_qu)
{
    if (span_is(group, "#") || span_is(group, "_")) {
        buffer_add_byte(out, '.');
        return;
    }
    if (notation_count_tiles(group) == 1) {
        buffer_add_span(out, group);
        return;
    }
    struct span letters = group;
    while (ends_in_bonus(letters))
        letters.size -= 2;
    buffer_add_byte(out, '(');
    buffer_add_span(out, letters);
    if (q_is_qu && (span_is(letters, "q") || span_is(letters, "Q")))
        buffer_add_byte(out, 'u');
    for (size_t at = letters.size; at < group.size; at += 2)
        buffer_printf(out, ":%.2s", group.data + at);
    buffer_add_byte(out, ')');
}
