/* The four-lane SIMD instruction set that every processor of the target architecture has. */
#ifndef VRC_SIMD_BASELINE_H
#define VRC_SIMD_BASELINE_H

#include "core/compiler.h"

#if defined(VRC_X86_64)
#include "simd/sse2.h"
#elif defined(VRC_AARCH64)
#include "simd/neon.h"
#elif defined(VRC_SIMD128)
#include "simd/simd128.h"
#else
#include "simd/scalar.h"
#endif

#endif
