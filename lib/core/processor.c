#include "core/processor.h"

#include "core/error.h"

#if defined(VRC_X86_64) && defined(_MSC_VER)
#include <immintrin.h>
#include <intrin.h>

/* Whether CPUID leaf 7 has these features, the processor has FMA and AVX, and the OS saves the registers. */
static bool has_features(uint32_t features, uint32_t xcr0)
{
    const int required = 1 << 12 | 1 << 27 | 1 << 28; /* FMA, OSXSAVE and AVX. */
    int cpuid[4];
    __cpuid(cpuid, 0);
    if (cpuid[0] < 7) return false;
    __cpuid(cpuid, 1);
    if ((cpuid[2] & required) != required || (_xgetbv(0) & xcr0) != xcr0) return false;
    __cpuidex(cpuid, 7, 0);
    return ((uint32_t)cpuid[1] & features) == features;
}

static bool has_avx2(void) { return has_features(1u << 3 | 1u << 5 | 1u << 8, 0x06); }
static bool has_avx512(void) { return has_features(1u << 16 | 1u << 17 | 1u << 30 | 1u << 31, 0xe6); }
#elif defined(VRC_X86_64)
static bool has_avx2(void)
{
    __builtin_cpu_init(); /* In case a constructor calls us before the compiler's own has run. */
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}

static bool has_avx512(void)
{
#ifdef VRC_EMULATE_AVX512
    return true;
#else
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
#endif
}
#endif

bool vrc_kernel_is_supported(vrc_kernel kernel)
{
#if defined(VRC_X86_64)
    if (kernel == VRC_KERNEL_SSE2) return true;
    if (kernel == VRC_KERNEL_AVX2) return has_avx2();
    if (kernel == VRC_KERNEL_AVX512) return has_avx2() && has_avx512();
#elif defined(VRC_AARCH64)
    if (kernel == VRC_KERNEL_NEON) return true;
#elif defined(VRC_SIMD128)
    if (kernel == VRC_KERNEL_SIMD128) return true;
#endif
#ifndef VRC_NO_SCALAR_KERNEL
    if (kernel == VRC_KERNEL_SCALAR) return true;
#endif
    return kernel == VRC_KERNEL_BEST;
}

static vrc_kernel best_kernel(void)
{
    const vrc_kernel fastest_first[] = {VRC_KERNEL_AVX512, VRC_KERNEL_AVX2, VRC_KERNEL_SSE2, VRC_KERNEL_NEON,
                                        VRC_KERNEL_SIMD128};
    for (size_t i = 0; i < sizeof fastest_first / sizeof fastest_first[0]; i++)
        if (vrc_kernel_is_supported(fastest_first[i])) return fastest_first[i];
    return VRC_KERNEL_SCALAR;
}

const char *vrc_kernel_name(vrc_kernel kernel)
{
    switch (kernel == VRC_KERNEL_BEST ? best_kernel() : kernel) {
    case VRC_KERNEL_SCALAR: return "scalar";
    case VRC_KERNEL_SSE2: return "sse2";
    case VRC_KERNEL_AVX2: return "avx2";
    case VRC_KERNEL_AVX512: return "avx512";
    case VRC_KERNEL_NEON: return "neon";
    case VRC_KERNEL_SIMD128: return "simd128";
    default: return "unknown";
    }
}

vrc_status vrc_choose_kernel(vrc_kernel *kernel, vrc_error *error)
{
    if (*kernel == VRC_KERNEL_BEST) *kernel = best_kernel();
    if (vrc_kernel_is_supported(*kernel)) return VRC_OK;
    if (*kernel == VRC_KERNEL_SCALAR)
        return vrc_fail(error, VRC_ERROR_UNSUPPORTED,
                        "this libvrcollide was built without the scalar kernel");
    return vrc_fail(error, VRC_ERROR_UNSUPPORTED, "this processor cannot run the %s kernel",
                    vrc_kernel_name(*kernel));
}
