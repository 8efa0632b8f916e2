/* A point in each lane, and a leaf's triangles as a query's view sees them. */
#ifndef VRC_BVH_KERNEL_VEC3_SOA_H
#define VRC_BVH_KERNEL_VEC3_SOA_H

#include "bvh/kernel/traverse.h"

typedef struct vp {
    vf x, y, z;
} vp;

VRC_INLINE vp vp_splat(vrc_vec3 a) { return (vp){vf_splat(a.x), vf_splat(a.y), vf_splat(a.z)}; }
VRC_INLINE vp vp_add(vp a, vp b) { return (vp){vf_add(a.x, b.x), vf_add(a.y, b.y), vf_add(a.z, b.z)}; }
VRC_INLINE vp vp_sub(vp a, vp b) { return (vp){vf_sub(a.x, b.x), vf_sub(a.y, b.y), vf_sub(a.z, b.z)}; }
VRC_INLINE vp vp_min(vp a, vp b) { return (vp){vf_min(a.x, b.x), vf_min(a.y, b.y), vf_min(a.z, b.z)}; }
VRC_INLINE vp vp_max(vp a, vp b) { return (vp){vf_max(a.x, b.x), vf_max(a.y, b.y), vf_max(a.z, b.z)}; }
VRC_INLINE vp vp_scale(vp a, vf s) { return (vp){vf_mul(a.x, s), vf_mul(a.y, s), vf_mul(a.z, s)}; }
VRC_INLINE vf vp_dot(vp a, vp b) { return vf_mul_add(a.x, b.x, vf_mul_add(a.y, b.y, vf_mul(a.z, b.z))); }
VRC_INLINE vf vp_largest(vp a) { return vf_max(vf_max_abs(a.x, a.y), vf_abs(a.z)); }
VRC_INLINE vf vf_clamp(vf a, float low, float high)
{
    return vf_min(vf_max(a, vf_splat(low)), vf_splat(high));
}

/* Never less than the true length, even where the squares vanish. */
VRC_INLINE vf vp_length(vp a) { return vf_sqrt(vf_add(vp_dot(a, a), vf_splat(0x1p-100f))); }

VRC_INLINE vp vp_add_scaled(vp a, vp b, vf s)
{
    return (vp){vf_mul_add(b.x, s, a.x), vf_mul_add(b.y, s, a.y), vf_mul_add(b.z, s, a.z)};
}

VRC_INLINE vp vp_cross(vp a, vp b)
{
    return (vp){vf_mul_sub(a.y, b.z, vf_mul(a.z, b.y)), vf_mul_sub(a.z, b.x, vf_mul(a.x, b.z)),
                vf_mul_sub(a.x, b.y, vf_mul(a.y, b.x))};
}

VRC_INLINE vp vp_select(vm m, vp yes, vp no)
{
    return (vp){vf_select(m, yes.x, no.x), vf_select(m, yes.y, no.y), vf_select(m, yes.z, no.z)};
}

VRC_INLINE vm vp_at_most(vp a, vp b)
{
    return vm_and(vm_and(vf_less_equal(a.x, b.x), vf_less_equal(a.y, b.y)), vf_less_equal(a.z, b.z));
}

VRC_INLINE vp vp_load(const float *x, size_t stride)
{
    return (vp){vf_load(x), vf_load(x + stride), vf_load(x + 2 * stride)};
}
VRC_INLINE vp node_lows(const float *node) { return vp_load(node, 2 * W); }
VRC_INLINE vp node_highs(const float *node) { return vp_load(node + W, 2 * W); }

typedef struct seen_leaf {
    vp corner[3];
    vf margin; /* For the rounding of the corners, and of dot products with them. */
} seen_leaf;

VRC_INLINE vf view_row(const float row[4], vp p)
{
    return vf_add(vp_dot(vp_splat(v3(row[0], row[1], row[2])), p), vf_splat(row[3]));
}

VRC_INLINE seen_leaf see_leaf(const vrc_query_transform *to_query, const float *leaf)
{
    seen_leaf seen;
    vf size = vf_splat(0);
    for (size_t i = 0; i < 3; i++) {
        const vp p = vp_load(leaf + i * W, 3 * W);
        if (to_query->is_translation)
            seen.corner[i] =
                vp_add(p, vp_splat(v3(to_query->rows[0][3], to_query->rows[1][3], to_query->rows[2][3])));
        else
            seen.corner[i] = (vp){view_row(to_query->rows[0], p), view_row(to_query->rows[1], p),
                                  view_row(to_query->rows[2], p)};
        size = vf_max(size, vp_largest(seen.corner[i]));
    }
    seen.margin = vf_mul_add(size, vf_splat(VRC_AABB_MARGIN), vf_splat(to_query->margin));
    return seen;
}

#endif
