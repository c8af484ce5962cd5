/* Tunes the C library's allocator, so that freed memory goes back to the system. */
#pragma once

#include "common/base/base.h"

/* Call first of all. */
void heap_start(void);

/* Fits the heap to a limit on address space, which may be UINT64_MAX, and sets aside a reserve.
 * Call it before starting threads. */
void heap_confine(uint64_t address_space);

/* Gives back the free memory of every arena, except for some megabytes at the end of each. */
void heap_trim(void);

/* Only a thread that uses an arena can give those back. It calls heap_trim_own, which works between
 * heap_begin_trim and heap_end_trim. The latter also does heap_trim. */
void heap_begin_trim(void);
void heap_trim_own(void);
void heap_end_trim(void);
