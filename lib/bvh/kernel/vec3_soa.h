/* 3D vectors in structure-of-arrays form, one in each lane, and the transform of a leaf to query space. */
#ifndef VRC_BVH_KERNEL_VEC3_SOA_H
#define VRC_BVH_KERNEL_VEC3_SOA_H

#include "bvh/kernel/traverse.h"

typedef struct vf3 {
    vf x, y, z;
} vf3;

VRC_INLINE vf3 vf3_splat(vrc_vec3 a) { return (vf3){vf_splat(a.x), vf_splat(a.y), vf_splat(a.z)}; }
VRC_INLINE vf3 vf3_add(vf3 a, vf3 b) { return (vf3){vf_add(a.x, b.x), vf_add(a.y, b.y), vf_add(a.z, b.z)}; }
VRC_INLINE vf3 vf3_sub(vf3 a, vf3 b) { return (vf3){vf_sub(a.x, b.x), vf_sub(a.y, b.y), vf_sub(a.z, b.z)}; }
VRC_INLINE vf3 vf3_min(vf3 a, vf3 b) { return (vf3){vf_min(a.x, b.x), vf_min(a.y, b.y), vf_min(a.z, b.z)}; }
VRC_INLINE vf3 vf3_max(vf3 a, vf3 b) { return (vf3){vf_max(a.x, b.x), vf_max(a.y, b.y), vf_max(a.z, b.z)}; }
VRC_INLINE vf3 vf3_scale(vf3 a, vf s) { return (vf3){vf_mul(a.x, s), vf_mul(a.y, s), vf_mul(a.z, s)}; }
VRC_INLINE vf vf3_dot(vf3 a, vf3 b) { return vf_mul_add(a.x, b.x, vf_mul_add(a.y, b.y, vf_mul(a.z, b.z))); }
VRC_INLINE vf vf3_max_abs(vf3 a) { return vf_max(vf_max_abs(a.x, a.y), vf_abs(a.z)); }
VRC_INLINE vf vf_clamp(vf a, float low, float high)
{
    return vf_min(vf_max(a, vf_splat(low)), vf_splat(high));
}

/* Never less than the true length, even if the squares underflow. */
VRC_INLINE vf vf3_length(vf3 a) { return vf_sqrt(vf_add(vf3_dot(a, a), vf_splat(0x1p-100f))); }

VRC_INLINE vf3 vf3_add_scaled(vf3 a, vf3 b, vf s)
{
    return (vf3){vf_mul_add(b.x, s, a.x), vf_mul_add(b.y, s, a.y), vf_mul_add(b.z, s, a.z)};
}

VRC_INLINE vf3 vf3_cross(vf3 a, vf3 b)
{
    return (vf3){vf_mul_sub(a.y, b.z, vf_mul(a.z, b.y)), vf_mul_sub(a.z, b.x, vf_mul(a.x, b.z)),
                 vf_mul_sub(a.x, b.y, vf_mul(a.y, b.x))};
}

VRC_INLINE vf3 vf3_select(vm m, vf3 yes, vf3 no)
{
    return (vf3){vf_select(m, yes.x, no.x), vf_select(m, yes.y, no.y), vf_select(m, yes.z, no.z)};
}

VRC_INLINE vm vf3_less_equal(vf3 a, vf3 b)
{
    return vm_and(vm_and(vf_less_equal(a.x, b.x), vf_less_equal(a.y, b.y)), vf_less_equal(a.z, b.z));
}

VRC_INLINE vf3 vf3_load(const float *x, size_t stride)
{
    return (vf3){vf_load(x), vf_load(x + stride), vf_load(x + 2 * stride)};
}
VRC_INLINE vf3 node_min(const float *node) { return vf3_load(node, 2 * W); }
VRC_INLINE vf3 node_max(const float *node) { return vf3_load(node + W, 2 * W); }

typedef struct transformed_leaf {
    vf3 corner[3];
    vf margin; /* Bounds the rounding error of the corners and of dot products with them. */
} transformed_leaf;

VRC_INLINE vf transform_row(const float row[4], vf3 p)
{
    return vf_add(vf3_dot(vf3_splat(v3(row[0], row[1], row[2])), p), vf_splat(row[3]));
}

VRC_INLINE transformed_leaf transform_leaf(const vrc_query_transform *to_query, const float *leaf)
{
    transformed_leaf transformed;
    vf size = vf_splat(0);
    for (size_t i = 0; i < 3; i++) {
        const vf3 p = vf3_load(leaf + i * W, 3 * W);
        if (to_query->is_translation)
            transformed.corner[i] =
                vf3_add(p, vf3_splat(v3(to_query->rows[0][3], to_query->rows[1][3], to_query->rows[2][3])));
        else
            transformed.corner[i] =
                (vf3){transform_row(to_query->rows[0], p), transform_row(to_query->rows[1], p),
                      transform_row(to_query->rows[2], p)};
        size = vf_max(size, vf3_max_abs(transformed.corner[i]));
    }
    transformed.margin = vf_mul_add(size, vf_splat(VRC_AABB_MARGIN), vf_splat(to_query->margin));
    return transformed;
}

#endif
