#include "daemon/runtime/kernel.h"

enum kernel kernel_best(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt"))
        return KERNEL_PORTABLE;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512cd"))
        return KERNEL_AVX2;
    return KERNEL_AVX512;
#else
    return KERNEL_PORTABLE;
#endif
}

const char *kernel_name(enum kernel kernel)
{
    static const char *const names[NUMBER_OF_KERNELS] = {"portable", "avx2", "avx512"};
    return names[kernel];
}
