/* The kernels for any processor, which need no vector instructions. */
#include "daemon/search/small/kernel.h"

#define MATCHER "daemon/search/small/matcher_portable.inc"
#include "daemon/search/small/widths.inc"

small_kernel *const small_kernels_portable[3] = {walk_32, walk_64, walk_128};
