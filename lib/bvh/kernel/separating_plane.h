/* Separating planes between a sphere or capsule and the children of a node or the triangles of a leaf.
 *
 * Along any direction n, the separation of two shapes is at most their distance. They cannot touch until the
 * motion along n has covered that separation. A good n gives a tight bound. A poor n, or a NaN, only gives a
 * loose one. So n may be approximate, and only a few dot products need a margin for rounding. */
#ifndef VRC_BVH_KERNEL_SEPARATING_PLANE_H
#define VRC_BVH_KERNEL_SEPARATING_PLANE_H

#include "bvh/kernel/vec3_soa.h"

/* A capsule's axis, from -half to half about its centre. */
typedef struct segment {
    vrc_vec3 half;
    vrc_vec3 projector; /* The dot product of a point with this is the point's parameter along the axis. */
} segment;

VRC_INLINE segment make_segment(vrc_vec3 half)
{
    return (segment){half, v3_scale(half, 1 / (v3_dot(half, half) + FLT_MIN))};
}

/* The closest point to p on the axis, when the axis is centred at `center`. */
VRC_INLINE vf3 closest_on_segment(const segment *s, vf3 center, vf3 p)
{
    return vf3_add_scaled(center, vf3_splat(s->half),
                          vf_clamp(vf3_dot(vf3_sub(p, center), vf3_splat(s->projector)), -1, 1));
}

/* The normal is not normalised. `separation` is the true separation times the normal's `length`. */
typedef struct separating_plane {
    vf3 normal;
    vf separation, length;
} separating_plane;

/* The plane between the axis, centred at `center`, and each child's AABB. */
VRC_INLINE separating_plane separate_aabbs(const segment *s, bool has_axis, vf3 center, const float *node)
{
    const vf3 low = node_min(node), high = node_max(node);
    const vf3 from =
        has_axis ? closest_on_segment(s, center, vf3_scale(vf3_add(low, high), vf_splat(0.5f))) : center;
    const vf3 nearest = vf3_min(vf3_max(from, low), high), normal = vf3_sub(nearest, from);
    vf separation = vf3_dot(normal, vf3_sub(nearest, center));
    if (has_axis) separation = vf_sub(separation, vf_abs(vf3_dot(normal, vf3_splat(s->half))));
    return (separating_plane){normal, separation, vf3_length(normal)};
}

/* The terms of a closest-point query on a leaf's triangles that do not depend on the point. */
typedef struct leaf_triangles {
    transformed_leaf transformed;
    vf3 edge[3], normal;
    vf edge_scale[3], normal_scale; /* The inverse squared lengths. */
} leaf_triangles;

VRC_INLINE void load_leaf_triangles(leaf_triangles *tris, const vrc_query_transform *to_query,
                                    const float *leaf)
{
    tris->transformed = transform_leaf(to_query, leaf);
    for (int i = 0; i < 3; i++)
        tris->edge[i] = vf3_sub(tris->transformed.corner[(i + 1) % 3], tris->transformed.corner[i]);
    tris->normal = vf3_cross(tris->edge[0], tris->edge[1]);
}

VRC_INLINE vf inverse_length_squared(vf3 a)
{
    return vf_div(vf_splat(1), vf_add(vf3_dot(a, a), vf_splat(FLT_MIN)));
}

VRC_INLINE void compute_inverse_lengths(leaf_triangles *tris)
{
    for (int i = 0; i < 3; i++) tris->edge_scale[i] = inverse_length_squared(tris->edge[i]);
    tris->normal_scale = inverse_length_squared(tris->normal);
}

/* Each triangle's own plane, against the axis at its start position. */
VRC_INLINE separating_plane separate_faces(const segment *s, bool has_axis, const leaf_triangles *tris)
{
    const vf3 *corner = tris->transformed.corner;
    const vf side =
        vf_select(vf_less(vf3_dot(tris->normal, corner[0]), vf_splat(0)), vf_splat(-1), vf_splat(1));
    const vf3 normal = vf3_scale(tris->normal, side);
    vf separation =
        vf_min(vf_min(vf3_dot(normal, corner[0]), vf3_dot(normal, corner[1])), vf3_dot(normal, corner[2]));
    if (has_axis) separation = vf_sub(separation, vf_abs(vf3_dot(normal, vf3_splat(s->half))));
    return (separating_plane){normal, separation, vf3_length(tris->normal)};
}

/* The approximate vector from p to the closest point of each triangle. */
VRC_INLINE vf3 to_closest_points(const leaf_triangles *tris, vf3 p)
{
    vf3 best = p, to_corner = p;
    vf best_squared = vf_splat(INFINITY), min_edge_side = vf_splat(INFINITY);
    for (int i = 0; i < 3; i++) {
        to_corner = vf3_sub(tris->transformed.corner[i], p);
        const vf back = vf_clamp(vf_mul(vf3_dot(to_corner, tris->edge[i]), tris->edge_scale[i]), -1, 0);
        const vf3 to_edge = vf3_sub(to_corner, vf3_scale(tris->edge[i], back));
        const vf squared = vf3_dot(to_edge, to_edge);
        best = i ? vf3_select(vf_less(squared, best_squared), to_edge, best) : to_edge;
        best_squared = vf_min(squared, best_squared);
        min_edge_side = vf_min(min_edge_side, vf3_dot(vf3_cross(to_corner, tris->edge[i]), tris->normal));
    }
    const vf3 to_face = vf3_scale(tris->normal, vf_mul(vf3_dot(to_corner, tris->normal), tris->normal_scale));
    return vf3_select(vf_less(vf_splat(0), min_edge_side), to_face, best);
}

/* The plane between the axis, centred at `center`, and each triangle. `guess` estimates each triangle's
 * closest point to the axis, and is refined. */
VRC_INLINE separating_plane separate_triangles(const segment *s, bool has_axis, vf3 center,
                                               const leaf_triangles *tris, vf3 *guess)
{
    const vf3 from = has_axis ? closest_on_segment(s, center, *guess) : center;
    const vf3 normal = to_closest_points(tris, from);
    const vf3 *corner = tris->transformed.corner;
    vf separation =
        vf_min(vf_min(vf3_dot(normal, corner[0]), vf3_dot(normal, corner[1])), vf3_dot(normal, corner[2]));
    separation = vf_sub(separation, vf3_dot(normal, center));
    if (has_axis) {
        separation = vf_sub(separation, vf_abs(vf3_dot(normal, vf3_splat(s->half))));
        *guess = vf3_add(from, normal);
    }
    return (separating_plane){normal, separation, vf3_length(normal)};
}

#endif
