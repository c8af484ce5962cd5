/* A growing run of bytes. A zeroed buffer is empty and ready for use. */
#pragma once

#include "common/base/span.h"

#include <stdarg.h>

struct buffer {
    char *data;
    size_t size;
    size_t capacity;
};

void buffer_grow(struct buffer *buffer, size_t extra);

/* Makes room for `extra` more bytes, unless the system is short of memory. */
bool buffer_try_reserve(struct buffer *buffer, size_t extra);

/* Lets a buffer fail as a stream does, so that its writers need not check each write. When it
 * cannot grow, or has gained more than `most`, it throws away what follows `start`, and writing
 * goes on from there. */
struct buffer_guard {
    const struct buffer *buffer;
    size_t start, most;
    bool has_failed;
    size_t lost; /* the bytes thrown away */
};

/* Each thread has one guard, or NULL. */
extern _Thread_local struct buffer_guard *buffer_guard;

/* Returns room for `extra` more bytes. The caller adds what it wrote to `size`. */
static inline char *buffer_reserve(struct buffer *buffer, size_t extra)
{
    if (UNLIKELY(!buffer->data || buffer->capacity - buffer->size < extra))
        buffer_grow(buffer, extra);
    return buffer->data + buffer->size;
}

static inline void buffer_add(struct buffer *buffer, const void *data, size_t size)
{
    if (size) {
        memcpy(buffer_reserve(buffer, size), data, size);
        buffer->size += size;
    }
}

static inline void buffer_add_span(struct buffer *buffer, struct span span)
{
    buffer_add(buffer, span.data, span.size);
}

static inline void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

static inline void buffer_add_byte(struct buffer *buffer, char byte)
{
    *buffer_reserve(buffer, 1) = byte;
    buffer->size++;
}

static inline struct span buffer_span(const struct buffer *buffer)
{
    return (struct span){buffer->data, buffer->size};
}

void buffer_add_number(struct buffer *buffer, uint64_t number);
void buffer_add_thousandths(struct buffer *buffer, uint64_t thousandths); /* 1500 gives 1.5 */
void buffer_add_letter(struct buffer *buffer, uint32_t code_point);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Puts a NUL after the contents, without counting it, and returns them. */
char *buffer_string(struct buffer *buffer);

/* Keeps only the first `size` bytes, and gives back memory if that leaves much unused. */
void buffer_cut(struct buffer *buffer, size_t size);

/* Removes the first `count` bytes. */
void buffer_drop(struct buffer *buffer, size_t count);

/* Leaves the buffer empty and usable. */
void buffer_free(struct buffer *buffer);

enum { NUMBER_DIGITS = 20 };

/* Writes a number at `at`, which has room for NUMBER_DIGITS, and returns its end. */
char *number_write(char *at, uint64_t number);
