/* The kernels for x86-64 with AVX2. The Makefile gives this file the flags for it. */
#include "daemon/search/small/kernel.h"

#ifdef __AVX2__
#include "daemon/search/small/match_avx2.h"

#define MATCHER "daemon/search/small/matcher_avx2.inc"
#include "daemon/search/small/widths.inc"

small_kernel *const small_kernels_avx2[3] = {walk_32, walk_64, walk_128};
#endif
