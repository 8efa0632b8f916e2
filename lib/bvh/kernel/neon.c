#include "bvh/kernel.h"

#ifdef VRC_AARCH64
#include "simd/neon.h"

#include "bvh/kernel/entry_points.h"

const vrc_kernel_table vrc_kernel_neon = KERNEL_TABLE(VRC_KERNEL_NEON);
#endif
