/* The layout of a wide tree, which meshes and scenes share. Its width is its kernel's number of lanes.
 *
 * A node is seven rows of `width` words, one lane for each child: the boxes' low x, high x, low y, high y,
 * low z and high z, then the links. An unused lane has an empty box, from +infinity to -infinity.
 *
 * A mesh's leaf is ten rows: x of corners a, b and c, then y, then z, then the triangles' numbers. An unused
 * lane repeats a triangle, with the number VRC_NO_TRIANGLE.
 *
 * An even link is a node's place in the tree's block, in units of 8 bytes. An odd link is a leaf: in a mesh
 * one more than its place, and in a scene 2 * instance index + 1. */
#ifndef VRC_BVH_BVH_H
#define VRC_BVH_BVH_H

#include "core/compiler.h"
#include "math/vec3.h"
#include "shape/bounds.h"

#include <float.h>
#include <vrcollide/shape.h>

enum {
    VRC_MAX_WIDTH = 16,
    VRC_MAX_DEPTH = 96, /* No tree has more levels of nodes, so a stack of this size never overflows. */
    VRC_NODE_ROWS = 7,
    VRC_LEAF_ROWS = 10,
    VRC_REF_UNIT = 8,
    VRC_INSTANCE_SIZE = 192
};

/* Boxes are stored larger by this fraction of their largest coordinate, and each query widens them by the
 * same fraction of its own. It is 16 roundings of a float, twice what any box test and the rounding of t
 * can lose, so a box never hides a hit, and the shape of the tree never changes an answer. */
#define VRC_AABB_MARGIN 0x1p-20f

typedef struct vrc_bvh {
    unsigned char *block;
    uint32_t root; /* A link. */
    unsigned width;
    const unsigned char *instances; /* In a scene: VRC_INSTANCE_SIZE bytes for each, for walks to prefetch. */
} vrc_bvh;

VRC_INLINE bool vrc_ref_is_leaf(uint32_t link) { return link & 1; }

VRC_INLINE float *vrc_bvh_node_at(const vrc_bvh *bvh, uint32_t link)
{
    return (float *)(bvh->block + (size_t)link * VRC_REF_UNIT);
}

VRC_INLINE float *vrc_bvh_leaf_at(const vrc_bvh *bvh, uint32_t link)
{
    return vrc_bvh_node_at(bvh, link - 1);
}

VRC_INLINE uint32_t *vrc_node_refs(const float *node, size_t width) { return (uint32_t *)(node + 6 * width); }
VRC_INLINE uint32_t *vrc_leaf_indices(const float *leaf, size_t width)
{
    return (uint32_t *)(leaf + 9 * width);
}

/* FLT_MIN covers coordinates so small that rounding is no longer relative. */
VRC_INLINE vrc_aabb vrc_aabb_with_margin(vrc_aabb box)
{
    return aabb_expanded(box, VRC_AABB_MARGIN * aabb_max_abs(box) + FLT_MIN);
}

VRC_INLINE vrc_aabb vrc_node_aabb(const float *node, size_t width, size_t lane)
{
    const float *p = node + lane;
    return (vrc_aabb){{p[0], p[2 * width], p[4 * width]}, {p[width], p[3 * width], p[5 * width]}};
}

VRC_INLINE void vrc_node_set(float *node, size_t width, size_t lane, vrc_aabb box, uint32_t link)
{
    float *p = node + lane;
    p[0] = box.min.x, p[2 * width] = box.min.y, p[4 * width] = box.min.z;
    p[width] = box.max.x, p[3 * width] = box.max.y, p[5 * width] = box.max.z;
    vrc_node_refs(node, width)[lane] = link;
}

/* Used lanes come first. */
VRC_INLINE unsigned vrc_node_child_count(const float *node, unsigned width)
{
    unsigned count = 0;
    while (count < width && node[count] < INFINITY) count++;
    return count;
}

VRC_INLINE vrc_triangle vrc_leaf_triangle(const float *leaf, size_t width, size_t lane)
{
    const float *x = leaf + lane, *y = x + 3 * width, *z = y + 3 * width;
    return (vrc_triangle){
        {x[0], y[0], z[0]}, {x[width], y[width], z[width]}, {x[2 * width], y[2 * width], z[2 * width]}};
}

#endif
