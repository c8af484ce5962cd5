/* Which of 32 slots have their symbol in a node's mask: one shuffle, compare and movemask. */
#pragma once

#include "daemon/dictionary/format.h"

#include <immintrin.h>

/* For each slot, the byte of a mask that holds its symbol, and the bit in that byte. */
struct slot_symbols {
    __m256i byte, bit;
};

/* `symbols` is aligned to 32 bytes. */
static inline struct slot_symbols slot_symbols_of(const uint8_t *symbols)
{
    __m256i symbol = _mm256_load_si256((const __m256i *)symbols);
    __m256i seven = _mm256_set1_epi8(7);
    __m256i bits = _mm256_set1_epi64x((long long)UINT64_C(0x8040201008040201));
    return (struct slot_symbols){_mm256_and_si256(_mm256_srli_epi16(symbol, 3), seven),
                                 _mm256_shuffle_epi8(bits, _mm256_and_si256(symbol, seven))};
}

static inline __m256i node_in_lanes(const struct node *node)
{
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)node));
}

static inline uint32_t match_slots(const struct slot_symbols *symbols, __m256i node)
{
    __m256i bytes = _mm256_shuffle_epi8(node, symbols->byte);
    __m256i hits = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, symbols->bit), symbols->bit);
    return (uint32_t)_mm256_movemask_epi8(hits);
}
