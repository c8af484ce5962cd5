/* The large walk's kernel for x86-64 with AVX2. The Makefile gives this file the flags for it. */
#include "daemon/search/large/large_walk.h"

#ifdef __AVX2__
#include <immintrin.h>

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

#define KERNEL large_kernel_avx2
#include "daemon/search/large/kernel.inc"
#endif
