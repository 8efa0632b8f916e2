/* With forced inlining, this kernel would take longer to compile than the rest of the library. */
#ifndef VRC_NO_FORCED_INLINING
#define VRC_NO_FORCED_INLINING
#endif

#include "simd/scalar.h"

#include "bvh/kernel/entry_points.h"

const vrc_kernel_table vrc_kernel_scalar = KERNEL_TABLE(VRC_KERNEL_SCALAR);
