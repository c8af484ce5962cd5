#include "common/base/utf8.h"

#include <utf8proc.h>

uint32_t utf8_next_wide(struct span *rest)
{
    int32_t code_point = 0;
    utf8proc_ssize_t size = utf8proc_iterate(
        (const uint8_t *)rest->data, (utf8proc_ssize_t)size_min(rest->size, 4), &code_point);
    *rest = span_after(*rest, size > 0 ? (size_t)size : 1);
    return size > 0 ? (uint32_t)code_point : UTF8_INVALID;
}

size_t utf8_length(struct span text)
{
    size_t length = 0;
    for (size_t i = 0; i < text.size; i++)
        length += !utf8_continues(text.data[i]);
    return length;
}

size_t utf8_width(struct span text)
{
    size_t width = 0;
    while (text.size)
        width += (size_t)utf8proc_charwidth((int32_t)utf8_next(&text));
    return width;
}

/* Skips, eight at a time, bytes from `lowest` to '~'. */
static struct span skip_ascii(struct span text, uint8_t lowest)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    for (uint64_t bytes; text.size >= sizeof bytes; text = span_after(text, sizeof bytes)) {
        memcpy(&bytes, text.data, sizeof bytes);
        if ((bytes | (bytes + ones) | (bytes - ones * lowest)) & ones * 0x80)
            break;
    }
    return text;
}

size_t utf8_valid_size(struct span text)
{
    for (struct span rest = skip_ascii(text, 1); rest.size; rest = skip_ascii(rest, 1)) {
        size_t offset = text.size - rest.size;
        uint32_t code_point = utf8_next(&rest);
        if (code_point == 0 || code_point == UTF8_INVALID)
            return offset;
    }
    return text.size;
}

static bool is_printable(uint32_t code_point)
{
    if (code_point < 0xa0)
        return code_point >= ' ' && code_point <= '~';
    bool breaks_or_reorders = (code_point >= 0x2028 && code_point <= 0x202e) ||
                              (code_point >= 0x2066 && code_point <= 0x2069);
    return code_point != UTF8_INVALID && !breaks_or_reorders;
}

size_t utf8_printable_size(struct span text)
{
    for (struct span rest = skip_ascii(text, ' '); rest.size; rest = skip_ascii(rest, ' ')) {
        size_t offset = text.size - rest.size;
        if (!is_printable(utf8_next(&rest)))
            return offset;
    }
    return text.size;
}

void utf8_add_printable(struct buffer *out, struct span text)
{
    while (text.size) {
        size_t size = utf8_printable_size(text);
        buffer_add(out, text.data, size);
        if (size < text.size)
            buffer_printf(out, "\\x%02x", (uint8_t)text.data[size++]);
        text = span_after(text, size);
    }
}

bool utf8_is_space(uint32_t code_point)
{
    if (code_point < 0x80)
        return code_point == ' ' || (code_point >= '\t' && code_point <= '\r');
    return code_point == 0xfeff || code_point == 0x200b ||
           utf8proc_category((int32_t)code_point) == UTF8PROC_CATEGORY_ZS;
}

struct span utf8_trim(struct span text)
{
    if (text.size && (int8_t)text.data[0] > ' ' && (int8_t)text.data[text.size - 1] > ' ')
        return text;
    for (struct span rest = text; rest.size && utf8_is_space(utf8_next(&rest));)
        text = rest;
    while (text.size) {
        size_t start = text.size - 1;
        while (start > 0 && utf8_continues(text.data[start]))
            start--;
        struct span last = span_after(text, start);
        if (!utf8_is_space(utf8_next(&last)) || last.size)
            break;
        text.size = start;
    }
    return text;
}

struct span utf8_next_line(struct span *rest)
{
    size_t size = 0;
    while (size < rest->size && rest->data[size] != '\n' && rest->data[size] != '\r')
        size++;
    struct span line = {rest->data, size};
    *rest = span_after(*rest, size);
    *rest = span_after(*rest, span_starts(*rest, "\r\n") ? 2 : rest->size > 0);
    return line;
}

size_t utf8_line_at(struct span text, size_t offset)
{
    size_t line = 0;
    struct span rest = text;
    while (rest.size && text.size - rest.size <= offset) {
        utf8_next_line(&rest);
        line++;
    }
    return size_max(line, 1);
}
