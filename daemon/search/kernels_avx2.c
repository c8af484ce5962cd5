/* The kernels for x86-64 with AVX2. The Makefile gives this file alone the flags for it. */
#include "daemon/search/kernels.h"

#ifdef __AVX2__
#include "daemon/search/sweep.h"

#include <immintrin.h>

static inline uint32_t count_bits(uint32_t bits)
{
    return (uint32_t)__builtin_popcount(bits);
}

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

/* Three loads bring the rows around a place; a shuffle gives each neighbour a lane of its own. */
static inline uint32_t match_neighbours(const uint8_t *place, size_t stride, uint32_t wanted)
{
    int above = 0;
    int beside = 0;
    int below = 0;
    memcpy(&above, place - stride - 1, sizeof above);
    memcpy(&beside, place - 1, sizeof beside);
    memcpy(&below, place + stride - 1, sizeof below);
    __m256i rows = _mm256_blend_epi32(_mm256_set1_epi32(above), _mm256_set1_epi32(beside), 0x18);
    rows = _mm256_blend_epi32(rows, _mm256_set1_epi32(below), 0xe0);
    __m256i lanes = _mm256_or_si256(_mm256_setr_epi32(0, 5, 10, 12, 2, 4, 9, 14),
                                    _mm256_set1_epi32((int)0x80808000));
    __m256i bits =
        _mm256_srlv_epi32(_mm256_set1_epi32((int)wanted), _mm256_shuffle_epi8(rows, lanes));
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_slli_epi32(bits, 31)));
}

#define MATCHER "daemon/search/matcher_avx2.inc"
#include "daemon/search/kernels.inc"

const struct kernels kernels_avx2 = {"avx2", {walk_32, walk_64, walk_128}, sweep_from};
const struct kernels kernels_avx512 = {
    "avx512", {kernels_avx512_walk, walk_64, walk_128}, sweep_from};
#endif
