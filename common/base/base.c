#include "common/base/base.h"

#include "common/base/reserve.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void make_room(unsigned tries)
{
    if (reserve_spend(tries))
        return;
    fputs("out of memory\n", stderr);
    abort();
}

void *allocate(size_t count, size_t size)
{
    void *memory = NULL;
    for (unsigned tries = 0; !(memory = calloc(size_max(count, 1), size)); tries++)
        make_room(tries);
    return memory;
}

void *allocate_aligned(size_t size)
{
    void *memory = NULL;
    size = (size + 63) / 64 * 64;
    for (unsigned tries = 0; !(memory = aligned_alloc(64, size)); tries++)
        make_room(tries);
    return memset(memory, 0, size);
}

void *reallocate(void *memory, size_t count, size_t size)
{
    void *moved = NULL;
    for (unsigned tries = 0; !(moved = reallocarray(memory, size_max(count, 1), size)); tries++)
        make_room(tries);
    return moved;
}

void *try_reallocate(void *memory, size_t size)
{
    return reserve_is_whole() ? realloc(memory, size_max(size, 1)) : NULL;
}

char *duplicate(const char *text)
{
    return memcpy(allocate(strlen(text) + 1, 1), text, strlen(text) + 1);
}

char *format_string(const char *format, ...)
{
    for (unsigned tries = 0;; tries++) {
        char *text = NULL;
        va_list arguments;
        va_start(arguments, format);
        int size = vasprintf(&text, format, arguments);
        va_end(arguments);
        if (size >= 0)
            return text;
        make_room(tries);
    }
}

uint64_t clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * SECOND + (uint64_t)now.tv_nsec;
}
