/* The two ways to split a range of primitives in two. */
#ifndef VRC_MESH_BUILD_SPLIT_H
#define VRC_MESH_BUILD_SPLIT_H

#include "mesh/build_box.h"

/* The primitives from `begin` to `end`. From there to `limit` is the range's room for fragments. */
typedef struct vrc_prim_range {
    uint32_t begin, end, limit;
} vrc_prim_range;

/* Each leaf costs this much scaled area for its memory, so that splits prefer full leaves. */
#define VRC_LEAF_AREA 0.09f

/* A primitive goes left if its (min + max - start) * factor along the axis is below `bin`. */
typedef struct vrc_split {
    int axis; /* -1 if no split exists. */
    float start, factor, bin;
    float cost;  /* The sum over both sides of (area + VRC_LEAF_AREA) times leaves. */
    float scale; /* For the areas. */
    box bounds[2];
} vrc_split;

/* The step that takes a sample of about `size` primitives. It is odd, so as not to pick the same half of
 * every quad. */
VRC_INLINE uint32_t vrc_sample_step(uint32_t count, uint32_t size) { return count / size | 1; }

/* The best split that leaves each primitive whole, judged by a sample of about `samples` of them. */
vrc_split vrc_find_object_split(const vrc_prim_ref *prims, uint32_t count, unsigned width, uint32_t samples);

/* If a spatial split is better than the object split, cuts primitives at its plane, adds the new fragments
 * to the end of the range, and replaces the split. */
void vrc_try_spatial_split(const vrc_build *build, vrc_prim_range *range, vrc_split *split);

/* Moves the primitives that go left to the front, and returns their count. */
uint32_t vrc_partition(vrc_prim_ref *prims, uint32_t count, const vrc_split *split);

#endif
