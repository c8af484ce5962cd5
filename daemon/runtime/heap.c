#include "daemon/runtime/heap.h"

#include "common/base/reserve.h"

#include <malloc.h>

#define RESERVE_BYTES (64 * MIB)

enum { SMALL_BLOCK = 128 << 10, LARGE_BLOCK = 1 << 20, KEPT_BYTES = 4 << 20 };

static void keep_for_reuse(int threshold, int pad)
{
    mallopt(M_TRIM_THRESHOLD, threshold);
    mallopt(M_TOP_PAD, pad);
}

/* Left to adapt, these rise after one large request, and memory is no longer given back. */
void heap_start(void)
{
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
    keep_for_reuse(KEPT_BYTES, SMALL_BLOCK);
}

void heap_confine(uint64_t address_space)
{
    /* Each further arena takes 64 MiB of address space, and a hole in one keeps its own. */
    if (address_space != UINT64_MAX) {
        mallopt(M_ARENA_MAX, 1);
        mallopt(M_MMAP_THRESHOLD, SMALL_BLOCK);
    }
    reserve_start(size_min(address_space / 8, RESERVE_BYTES));
}

void heap_trim(void)
{
    malloc_trim(0);
}

void heap_begin_trim(void)
{
    keep_for_reuse(0, 0);
}

/* The allocator trims an arena when 64 KiB or more are freed in it. */
void heap_trim_own(void)
{
    void *volatile block = malloc(SMALL_BLOCK / 2);
    free(block);
}

void heap_end_trim(void)
{
    keep_for_reuse(KEPT_BYTES, SMALL_BLOCK);
    heap_trim();
}
