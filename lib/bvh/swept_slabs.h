/* Slabs that enclose a swept convex shape, and so cull more than its bounding capsule does. */
#ifndef VRC_BVH_SWEPT_SLABS_H
#define VRC_BVH_SWEPT_SLABS_H

#include "math/vec3.h"

/* The first slabs are fixed. The others are separating planes that exact tests have found. */
enum { VRC_FIXED_SLABS = 6, VRC_LEARNED_SLABS = 6, VRC_SWEPT_SLABS = VRC_FIXED_SLABS + VRC_LEARNED_SLABS };

/* In query space, the shape's dot products with `normal` start between `low` and `high`. These include a
 * margin for their own rounding. */
typedef struct vrc_swept_slab {
    vrc_vec3 normal; /* No longer than 1. */
    float low, high;
    float slope; /* The fraction of the motion for each unit along the normal. */
} vrc_swept_slab;

/* A visit may add one slab, which the traversal then uses. */
typedef struct vrc_swept_slabs {
    vrc_swept_slab slabs[VRC_SWEPT_SLABS];
    uint32_t added; /* How many there have been. The newest replaces the oldest that is not fixed. */
} vrc_swept_slabs;

/* Where the slab with this serial number is stored. */
static inline uint32_t vrc_slab_index(uint32_t serial)
{
    return serial < VRC_FIXED_SLABS ? serial
                                    : VRC_FIXED_SLABS + (serial - VRC_FIXED_SLABS) % VRC_LEARNED_SLABS;
}

static inline uint32_t vrc_slab_count(const vrc_swept_slabs *slabs)
{
    return slabs->added < VRC_SWEPT_SLABS ? slabs->added : VRC_SWEPT_SLABS;
}

#endif
