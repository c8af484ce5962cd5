/* Counting and finding bits, as fast as the flags of the including file allow. */
#pragma once

#include "daemon/dictionary/dictionary.h"

static inline uint32_t count_bits(uint32_t bits)
{
#if defined(__x86_64__) && !defined(__POPCNT__)
    /* Only the first x86-64 processors lack the instruction, but a compiler may not assume it. */
    if (__builtin_expect(__builtin_cpu_supports("popcnt") != 0, 1)) {
        __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
        return bits;
    }
    return mask_count(bits);
#else
    return (uint32_t)__builtin_popcount(bits);
#endif
}

static inline size_t count_wide_bits(uint64_t bits)
{
#if defined(__x86_64__) && !defined(__POPCNT__)
    if (__builtin_expect(__builtin_cpu_supports("popcnt") != 0, 1)) {
        __asm__ volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
        return bits;
    }
#endif
    return (size_t)__builtin_popcountll(bits);
}

/* The set must not be empty. */
static inline size_t lowest_bit(uint64_t set)
{
    return (unsigned)__builtin_ctzll(set);
}
