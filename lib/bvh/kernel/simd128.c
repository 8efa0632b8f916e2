#include "bvh/kernel.h"

#ifdef VRC_SIMD128
#include "simd/simd128.h"

#include "bvh/kernel/entry_points.h"

const vrc_kernel_table vrc_kernel_simd128 = KERNEL_TABLE(VRC_KERNEL_SIMD128);
#endif
