#include "common/base/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void *checked(void *memory)
{
    if (!memory) {
        fputs("out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return checked(calloc(size_max(count, 1), size));
}

void *allocate_aligned(size_t size)
{
    size = (size + 63) / 64 * 64;
    return memset(checked(aligned_alloc(64, size)), 0, size);
}

void *reallocate(void *memory, size_t count, size_t size)
{
    return checked(reallocarray(memory, size_max(count, 1), size));
}

char *duplicate(const char *text)
{
    return checked(strdup(text));
}

char *format_string(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(size < 0 ? NULL : text);
}

uint64_t clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
}
