#include "bvh/kernel.h"

#ifdef VRC_X86_64
#include "simd/avx512.h"

#include "bvh/kernel/entry_points.h"

const vrc_kernel_table vrc_kernel_avx512 = KERNEL_TABLE(VRC_KERNEL_AVX512);
#endif
