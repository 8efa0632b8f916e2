#include "bvh/kernel.h"

const vrc_kernel_table *vrc_kernel_table_for(vrc_kernel kernel)
{
    switch (kernel) {
#if defined(VRC_X86_64)
    case VRC_KERNEL_SSE2: return &vrc_kernel_sse2;
    case VRC_KERNEL_AVX2: return &vrc_kernel_avx2;
    case VRC_KERNEL_AVX512: return &vrc_kernel_avx512;
#elif defined(VRC_AARCH64)
    case VRC_KERNEL_NEON: return &vrc_kernel_neon;
#elif defined(VRC_SIMD128)
    case VRC_KERNEL_SIMD128: return &vrc_kernel_simd128;
#endif
#ifdef VRC_NO_SCALAR_KERNEL
    default: return &vrc_kernel_simd128;
#else
    default: return &vrc_kernel_scalar;
#endif
    }
}
