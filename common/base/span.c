#include "common/base/span.h"

#include <strings.h>

bool span_ends(struct span span, const char *suffix)
{
    size_t size = strlen(suffix);
    return span.size >= size && span_is(span_after(span, span.size - size), suffix);
}

size_t span_count(struct span span, char byte)
{
    size_t count = 0;
    for (size_t i = 0; i < span.size; i++)
        count += span.data[i] == byte;
    return count;
}

int span_compare(struct span a, struct span b)
{
    size_t shared = size_min(a.size, b.size);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

char *span_duplicate(struct span span)
{
    char *copy = allocate(span.size + 1, 1);
    if (span.size)
        memcpy(copy, span.data, span.size);
    return copy;
}

bool span_to_number(struct span span, uint64_t *number)
{
    uint64_t value = 0;
    for (size_t i = 0; i < span.size; i++) {
        unsigned digit = (unsigned)(span.data[i] - '0');
        if (digit > 9 || __builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, digit, &value))
            return false;
    }
    *number = value;
    return span.size > 0;
}

bool span_to_thousandths(struct span span, uint64_t *thousandths)
{
    uint64_t whole = 0;
    uint64_t fraction = 0;
    if (!span_to_number(span_cut(&span, '.'), &whole) || whole > UINT32_MAX)
        return false;
    if (span.data && (span.size > 3 || !span_to_number(span, &fraction)))
        return false;
    for (size_t digits = span.size; digits < 3; digits++)
        fraction *= 10;
    *thousandths = whole * 1000 + fraction;
    return true;
}

bool span_to_boolean(struct span span, bool *boolean)
{
    static const char *const names[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (span.size == strlen(names[i]) && strncasecmp(span.data, names[i], span.size) == 0) {
            *boolean = i % 2;
            return true;
        }
    }
    return false;
}

bool span_to_shape(struct span span, uint32_t *rows, uint32_t *columns)
{
    uint64_t height = 0;
    uint64_t width = 0;
    struct span first = span_cut(&span, span_has(span, 'X') ? 'X' : 'x');
    if (!span_to_number(first, &height) || !span_to_number(span.data ? span : first, &width))
        return false;
    if (height == 0 || width == 0 || height > UINT32_MAX || width > UINT32_MAX)
        return false;
    *rows = (uint32_t)height;
    *columns = (uint32_t)width;
    return true;
}

bool span_to_part(struct span span, uint64_t *part, uint64_t *parts)
{
    return span_to_number(span_cut(&span, '/'), part) && span_to_number(span, parts) &&
           *part >= 1 && *part <= *parts;
}
