#include "bvh/kernel.h"

#ifdef VRC_X86_64
#include "simd/avx2.h"

#include "bvh/kernel/entry_points.h"

const vrc_kernel_table vrc_kernel_avx2 = KERNEL_TABLE(VRC_KERNEL_AVX2);
#endif
