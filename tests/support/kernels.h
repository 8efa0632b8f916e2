/* The list of SIMD kernels, for tests and benchmarks. Add a new kernel here. */
#ifndef TESTS_SUPPORT_KERNELS_H
#define TESTS_SUPPORT_KERNELS_H

#include <vrcollide/core.h>

/* Includes the kernels that this processor does not run. The scalar kernel is first. */
static const vrc_kernel all_kernels[] = {VRC_KERNEL_SCALAR, VRC_KERNEL_SSE2, VRC_KERNEL_AVX2,
                                         VRC_KERNEL_AVX512, VRC_KERNEL_NEON, VRC_KERNEL_SIMD128};

#define KERNEL_COUNT (sizeof all_kernels / sizeof all_kernels[0])

#endif
