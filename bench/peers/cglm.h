/* cglm's ray against a triangle. */
#ifndef BENCH_CGLM_H
#define BENCH_CGLM_H

#include "harness/comparison.h"

/* Casts each ray at the vrc_triangle with the same index in the target. */
solver cglm_cast_rays;

#endif
