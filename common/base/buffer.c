#include "common/base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

#define SMALL_BUFFER (64 * KIB) /* growing to this never fails */

_Thread_local struct buffer_guard *buffer_guard;

static size_t next_capacity(const struct buffer *buffer, size_t extra)
{
    return size_max(size_max(buffer->size + extra, buffer->capacity * 2), 128);
}

static bool has_room(const struct buffer *buffer, size_t extra)
{
    return buffer->data && buffer->capacity - buffer->size >= extra;
}

bool buffer_try_reserve(struct buffer *buffer, size_t extra)
{
    if (has_room(buffer, extra))
        return true;
    const size_t capacity = next_capacity(buffer, extra);
    char *data = capacity <= SMALL_BUFFER ? reallocate(buffer->data, capacity, 1)
                                          : try_reallocate(buffer->data, capacity);
    if (data)
        *buffer = (struct buffer){data, buffer->size, capacity};
    return data;
}

void buffer_grow(struct buffer *buffer, size_t extra)
{
    struct buffer_guard *guard = buffer_guard;
    size_t capacity = next_capacity(buffer, extra);
    if (guard && guard->buffer == buffer) {
        const size_t added = buffer->size - guard->start;
        if (!guard->has_failed && added <= guard->most && buffer_try_reserve(buffer, extra))
            return;
        guard->has_failed = true;
        guard->lost += added;
        buffer->size = guard->start;
        if (has_room(buffer, extra))
            return;
        capacity = buffer->size + extra;
    }
    buffer->data = reallocate(buffer->data, capacity, 1);
    buffer->capacity = capacity;
}

char *number_write(char *at, uint64_t number)
{
    size_t digits = 1;
    for (uint64_t rest = number; rest > 9; rest /= 10)
        digits++;
    for (size_t i = digits; i-- > 0; number /= 10)
        at[i] = (char)('0' + number % 10);
    return at + digits;
}

void buffer_add_number(struct buffer *buffer, uint64_t number)
{
    char *end = number_write(buffer_reserve(buffer, NUMBER_DIGITS), number);
    buffer->size = (size_t)(end - buffer->data);
}

void buffer_add_thousandths(struct buffer *buffer, uint64_t thousandths)
{
    buffer_add_number(buffer, thousandths / 1000);
    if (thousandths % 1000 == 0)
        return;
    buffer_printf(buffer, ".%03u", (unsigned)(thousandths % 1000));
    while (buffer->data[buffer->size - 1] == '0')
        buffer->size--;
}

void buffer_add_letter(struct buffer *buffer, uint32_t code_point)
{
    uint8_t *at = (uint8_t *)buffer_reserve(buffer, 4);
    buffer->size += (size_t)utf8proc_encode_char((int32_t)code_point, at);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    for (size_t room = 128;;) {
        va_list arguments;
        va_start(arguments, format);
        int size = vsnprintf(buffer_reserve(buffer, room), room, format, arguments);
        va_end(arguments);
        if (size < 0)
            return;
        if ((size_t)size < room) {
            buffer->size += (size_t)size;
            return;
        }
        room = (size_t)size + 1;
    }
}

char *buffer_string(struct buffer *buffer)
{
    *buffer_reserve(buffer, 1) = '\0';
    return buffer->data;
}

void buffer_cut(struct buffer *buffer, size_t size)
{
    assert(size <= buffer->size);
    buffer->size = size;
    if (buffer->capacity - size > 16 * KIB) {
        buffer->capacity = size_max(size, 1);
        buffer->data = reallocate(buffer->data, buffer->capacity, 1);
    }
}

void buffer_drop(struct buffer *buffer, size_t count)
{
    assert(count <= buffer->size);
    buffer->size -= count;
    if (count && buffer->size)
        memmove(buffer->data, buffer->data + count, buffer->size);
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
