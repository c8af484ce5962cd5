/* The large walk's kernel for x86-64 with AVX2. The Makefile gives this file the flags for it. */
#include "daemon/search/large/walk.h"

#ifdef __AVX2__
#include <immintrin.h>

static inline uint64_t match_group(const uint8_t *symbols, unsigned symbol)
{
    const __m256i wanted = _mm256_set1_epi8((char)symbol);
    const __m256i low = _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)symbols), wanted);
    const __m256i high =
        _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)(symbols + 32)), wanted);
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)_mm256_movemask_epi8(high) << 32;
}

/* One load brings the cell's own column and the next, and the column before is put in after them.
 */
static inline __m128i load_neighbours(const uint8_t *own)
{
    float left = 0;
    memcpy(&left, own - COLUMN_BYTES - 1, sizeof left);
    const __m128 columns =
        _mm_insert_ps(_mm_loadu_ps((const void *)(own - 1)), _mm_set_ss(left), 0x30);
    return _mm_shuffle_epi8(_mm_castps_si128(columns),
                            _mm_setr_epi8(12, 13, 14, 0, 2, 8, 9, 10, 0, 0, 0, 0, 0, 0, 0, 0));
}

static inline void copy_neighbours(uint64_t *neighbours, const uint8_t *own)
{
    _mm_storel_epi64((void *)neighbours, load_neighbours(own));
}

static inline uint32_t match_neighbours(const uint8_t *own, uint32_t wanted)
{
    const __m256i bits = _mm256_srlv_epi32(_mm256_set1_epi32((int)wanted),
                                           _mm256_cvtepu8_epi32(load_neighbours(own)));
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_slli_epi32(bits, 31)));
}

#include "daemon/search/large/many_moves_avx2.inc"

#include "daemon/search/large/breadth_first.inc"
#include "daemon/search/large/depth_first.inc"

const struct walk_kernel walk_kernel_avx2 = {depth_first, breadth_first};
#endif
