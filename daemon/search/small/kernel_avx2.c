/* The kernels for x86-64 with AVX2. The Makefile gives this file the flags for it. */
#include "daemon/search/small/kernel.h"

#ifdef __AVX2__
#include <immintrin.h>

/* For each of 32 slots, the byte of a mask that holds its symbol, and the bit in that byte. */
struct lanes {
    __m256i byte, bit;
};

static inline struct lanes lanes_of(const uint8_t *symbols)
{
    __m256i symbol = _mm256_load_si256((const __m256i *)symbols);
    __m256i seven = _mm256_set1_epi8(7);
    __m256i bits = _mm256_set1_epi64x((long long)UINT64_C(0x8040201008040201));
    return (struct lanes){_mm256_and_si256(_mm256_srli_epi16(symbol, 3), seven),
                          _mm256_shuffle_epi8(bits, _mm256_and_si256(symbol, seven))};
}

static inline uint32_t lanes_match(const struct lanes *lanes, const struct node *node)
{
    __m256i mask = _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)node));
    __m256i bytes = _mm256_shuffle_epi8(mask, lanes->byte);
    __m256i hits = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, lanes->bit), lanes->bit);
    return (uint32_t)_mm256_movemask_epi8(hits);
}

#define MATCHER "daemon/search/small/matcher_avx2.inc"
#include "daemon/search/small/widths.inc"

small_kernel *const small_kernels_avx2[3] = {walk_32, walk_64, walk_128};
#endif
