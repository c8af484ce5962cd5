#include "daemon/search/kernels.h"

const struct kernels *const *kernels_available(void)
{
#ifdef __x86_64__
    static const struct kernels *const all[] = {&kernels_avx512, &kernels_avx2, &kernels_portable,
                                                NULL};
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512cd");
    if (!has_avx2)
        return all + 2;
    return has_avx512 ? all : all + 1;
#else
    static const struct kernels *const all[] = {&kernels_portable, NULL};
    return all;
#endif
}
