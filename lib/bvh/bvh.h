/* The memory layout of a wide BVH, shared by meshes and scenes. The width is the kernel's SIMD lane count.
 *
 * A node is seven rows of `width` words, with one lane for each child: min x, max x, min y, max y, min z and
 * max z of the child's AABB, then its ref. An unused lane has an empty AABB, from +infinity to -infinity.
 *
 * A mesh's leaf is ten rows: x of corners a, b and c, then y, then z, then the triangle indices. An unused
 * lane has the index VRC_NO_TRIANGLE. In a stored leaf it repeats a triangle, and in a height field it does
 * not.
 *
 * A ref identifies a child. An even ref is a node's offset in the BVH's block, in units of 8 bytes. An odd
 * ref is a leaf: its offset + 1 in a mesh, and 2 * instance index + 1 in a scene. packed.h describes two
 * other formats of a mesh, in which an odd ref has another meaning. */
#ifndef VRC_BVH_BVH_H
#define VRC_BVH_BVH_H

#include "core/compiler.h"
#include "math/vec3.h"
#include "shape/bounds.h"

#include <float.h>
#include <vrcollide/shape.h>

enum {
    VRC_MAX_WIDTH = 16,
    VRC_MAX_DEPTH = 96, /* The limit on levels of nodes, and so the size of a traversal stack. */
    VRC_NODE_ROWS = 7,
    VRC_LEAF_ROWS = 10,
    VRC_REF_UNIT = 8,
    VRC_INSTANCE_SIZE = 192
};

/* Stored AABBs are expanded by this fraction of their largest coordinate. Each query expands them again by
 * the same fraction of its own largest coordinate. The fraction is 16 float roundings, twice the error of any
 * AABB test plus the rounding of t. So an AABB test never culls a hit, and the BVH's topology never changes a
 * result. */
#define VRC_AABB_MARGIN 0x1p-20f

typedef enum vrc_bvh_format { VRC_FORMAT_PLAIN, VRC_FORMAT_COMPACT, VRC_FORMAT_HEIGHT_FIELD } vrc_bvh_format;

typedef struct vrc_bvh {
    unsigned char *block;
    uint32_t root; /* A ref. */
    unsigned width;
    uint32_t depth; /* In a mesh: the number of levels of nodes. */
    vrc_bvh_format format;
    const unsigned char *instances; /* In a scene, for prefetching. The stride is VRC_INSTANCE_SIZE. */
} vrc_bvh;

VRC_INLINE bool vrc_is_bit_set(const uint32_t *bits, uint32_t index)
{
    return bits[index / 32] >> index % 32 & 1;
}

VRC_INLINE bool vrc_ref_is_leaf(uint32_t ref) { return ref & 1; }

VRC_INLINE float *vrc_bvh_node_at(const vrc_bvh *bvh, uint32_t ref)
{
    return (float *)(bvh->block + (size_t)ref * VRC_REF_UNIT);
}

VRC_INLINE float *vrc_bvh_leaf_at(const vrc_bvh *bvh, uint32_t ref) { return vrc_bvh_node_at(bvh, ref - 1); }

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

VRC_INLINE void vrc_node_set(float *node, size_t width, size_t lane, vrc_aabb box, uint32_t ref)
{
    float *p = node + lane;
    p[0] = box.min.x, p[2 * width] = box.min.y, p[4 * width] = box.min.z;
    p[width] = box.max.x, p[3 * width] = box.max.y, p[5 * width] = box.max.z;
    vrc_node_refs(node, width)[lane] = ref;
}

VRC_INLINE bool vrc_node_has_child(const float *node, unsigned lane) { return node[lane] < INFINITY; }

/* In a stored node, the used lanes come first. */
VRC_INLINE unsigned vrc_node_child_count(const float *node, unsigned width)
{
    unsigned count = 0;
    while (count < width && vrc_node_has_child(node, count)) count++;
    return count;
}

VRC_INLINE vrc_triangle vrc_leaf_triangle(const float *leaf, size_t width, size_t lane)
{
    const float *x = leaf + lane, *y = x + 3 * width, *z = y + 3 * width;
    return (vrc_triangle){
        {x[0], y[0], z[0]}, {x[width], y[width], z[width]}, {x[2 * width], y[2 * width], z[2 * width]}};
}

#endif
