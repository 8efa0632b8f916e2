#include "bvh/kernel.h"

#ifdef VRC_X86_64
#include "simd/sse2.h"

#include "bvh/kernel/entry_points.h"

const vrc_kernel_table vrc_kernel_sse2 = KERNEL_TABLE(VRC_KERNEL_SSE2);
#endif
