/* Small things that every file needs: array sizes, allocation and the clock. */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef __GLIBC__
#error "boggled needs glibc"
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, (format_at), (format_at) + 1)))
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define MICROSECOND UINT64_C(1000)
#define MILLISECOND UINT64_C(1000000)
#define SECOND UINT64_C(1000000000)
#define KIB UINT64_C(1024)
#define MIB (KIB * KIB)

/* When the system has no memory left, these spend the reserve (see reserve.h), and abort if that is
 * not enough. Memory whose size a request chooses comes from try_reallocate, or is reserved. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull)); /* zeroed */
void *allocate_aligned(size_t size) __attribute__((returns_nonnull));       /* also to 64 bytes */
void *reallocate(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
char *duplicate(const char *text) __attribute__((returns_nonnull));
char *format_string(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));

/* Returns NULL, and leaves `memory` as it was, if the system is short of memory. */
void *try_reallocate(void *memory, size_t size);

/* Rounds up to a power of two that is at least `least`, itself one. */
static inline size_t power_of_two_above(size_t count, size_t least)
{
    while (least < count)
        least *= 2;
    return least;
}

/* Nanoseconds on the monotonic clock. */
uint64_t clock_now(void);

static inline size_t size_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t size_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
