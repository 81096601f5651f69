/* The list of instruction sets that the tuned kernels were compiled for. */
#include "kernels.h"

extern const kernel_table kernels_avx512, kernels_avx2, kernels_baseline;

int cpu_variants(cpu_variant variants[MAX_CPU_VARIANTS])
{
    int count = 0;
#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
    variants[count++] = (cpu_variant){&kernels_avx512, "AVX-512", avx512};
    variants[count++] = (cpu_variant){&kernels_avx2, "AVX2", avx2};
#endif
    variants[count++] = (cpu_variant){&kernels_baseline, "baseline SIMD", true};
    return count;
}
