/* Spheres and capsules against a tree, moving or at rest.
 *
 * Every bound here comes from a separating plane. Along any direction n, the gap between the shape's farthest
 * point and the obstacle's nearest is no more than their distance, and the shape cannot touch before its
 * motion along n has closed that gap. A good n makes the bound tight; a poor one, or a NaN, only makes it
 * loose. So n may be found roughly, and only a few dot products need a margin. */
#ifndef VRC_BVH_KERNEL_CAPSULE_H
#define VRC_BVH_KERNEL_CAPSULE_H

#include "bvh/kernel/ray_aabb.h"
#include "bvh/kernel/vec3_soa.h"

/* Each pass from the last bound is a step of Newton's method, so few are needed. */
enum { ADVANCES = 3 };

/* A capsule's axis, from -half to half about its centre. */
typedef struct spine {
    vrc_vec3 half;
    vrc_vec3 projector; /* A point's dot product with it is the point's place along the axis. */
} spine;

VRC_INLINE spine make_spine(vrc_vec3 half)
{
    return (spine){half, v3_scale(half, 1 / (v3_dot(half, half) + FLT_MIN))};
}

/* The point of the axis, when it is centred at `center`, that is nearest to p. */
VRC_INLINE vp spine_point(const spine *s, vp center, vp p)
{
    return vp_add_scaled(center, vp_splat(s->half),
                         vf_clamp(vp_dot(vp_sub(p, center), vp_splat(s->projector)), -1, 1));
}

/* A separating plane's gap and its normal's length. The gap is in units of that length. */
typedef struct separation {
    vp normal;
    vf gap, length;
} separation;

/* Between the axis, centred at `center`, and each child's box. */
VRC_INLINE separation separate_boxes(const spine *s, bool has_axis, vp center, const float *node)
{
    const vp low = node_lows(node), high = node_highs(node);
    const vp from = has_axis ? spine_point(s, center, vp_scale(vp_add(low, high), vf_splat(0.5f))) : center;
    const vp nearest = vp_min(vp_max(from, low), high), normal = vp_sub(nearest, from);
    vf gap = vp_dot(normal, vp_sub(nearest, center));
    if (has_axis) gap = vf_sub(gap, vf_abs(vp_dot(normal, vp_splat(s->half))));
    return (separation){normal, gap, vp_length(normal)};
}

/* What finding the nearest points of a leaf's triangles needs, whatever the point. */
typedef struct leaf_shape {
    seen_leaf seen;
    vp edge[3], normal;
    vf edge_scale[3], normal_scale; /* One over the squared lengths. */
} leaf_shape;

VRC_INLINE void begin_leaf_shape(leaf_shape *shape, const vrc_query_transform *to_query, const float *leaf)
{
    shape->seen = see_leaf(to_query, leaf);
    for (int i = 0; i < 3; i++)
        shape->edge[i] = vp_sub(shape->seen.corner[(i + 1) % 3], shape->seen.corner[i]);
    shape->normal = vp_cross(shape->edge[0], shape->edge[1]);
}

VRC_INLINE vf inverse_square(vp a) { return vf_div(vf_splat(1), vf_add(vp_dot(a, a), vf_splat(FLT_MIN))); }

VRC_INLINE void finish_leaf_shape(leaf_shape *shape)
{
    for (int i = 0; i < 3; i++) shape->edge_scale[i] = inverse_square(shape->edge[i]);
    shape->normal_scale = inverse_square(shape->normal);
}

/* Between the axis, at the start, and each triangle's own plane. */
VRC_INLINE separation separate_faces(const spine *s, bool has_axis, const leaf_shape *shape)
{
    const vp *corner = shape->seen.corner;
    const vf side =
        vf_select(vf_less(vp_dot(shape->normal, corner[0]), vf_splat(0)), vf_splat(-1), vf_splat(1));
    const vp normal = vp_scale(shape->normal, side);
    vf gap = vf_min(vf_min(vp_dot(normal, corner[0]), vp_dot(normal, corner[1])), vp_dot(normal, corner[2]));
    if (has_axis) gap = vf_sub(gap, vf_abs(vp_dot(normal, vp_splat(s->half))));
    return (separation){normal, gap, vp_length(shape->normal)};
}

/* From p to about the nearest point of each triangle. */
VRC_INLINE vp towards_triangles(const leaf_shape *shape, vp p)
{
    vp best = p, to_corner = p;
    vf best_squared = vf_splat(INFINITY), least_inside = vf_splat(INFINITY);
    for (int i = 0; i < 3; i++) {
        to_corner = vp_sub(shape->seen.corner[i], p);
        const vf back = vf_clamp(vf_mul(vp_dot(to_corner, shape->edge[i]), shape->edge_scale[i]), -1, 0);
        const vp to_edge = vp_sub(to_corner, vp_scale(shape->edge[i], back));
        const vf squared = vp_dot(to_edge, to_edge);
        best = i ? vp_select(vf_less(squared, best_squared), to_edge, best) : to_edge;
        best_squared = vf_min(squared, best_squared);
        least_inside = vf_min(least_inside, vp_dot(vp_cross(to_corner, shape->edge[i]), shape->normal));
    }
    const vp to_face = vp_scale(shape->normal, vf_mul(vp_dot(to_corner, shape->normal), shape->normal_scale));
    return vp_select(vf_less(vf_splat(0), least_inside), to_face, best);
}

/* Between the axis, centred at `center`, and each triangle. `guess` is a point of each triangle that is
 * thought to be near the axis, and is improved. */
VRC_INLINE separation separate_triangles(const spine *s, bool has_axis, vp center, const leaf_shape *shape,
                                         vp *guess)
{
    const vp from = has_axis ? spine_point(s, center, *guess) : center;
    const vp normal = towards_triangles(shape, from);
    const vp *corner = shape->seen.corner;
    vf gap = vf_min(vf_min(vp_dot(normal, corner[0]), vp_dot(normal, corner[1])), vp_dot(normal, corner[2]));
    gap = vf_sub(gap, vp_dot(normal, center));
    if (has_axis) {
        gap = vf_sub(gap, vf_abs(vp_dot(normal, vp_splat(s->half))));
        *guess = vp_add(from, normal);
    }
    return (separation){normal, gap, vp_length(normal)};
}

/* Moves each lane's time on to when the plane is reached, and drops those that reach it after `end`. */
VRC_INLINE reach advance(reach r, separation s, vf radius, vrc_vec3 motion, vf end)
{
    const vf zero = vf_splat(0), clear = vf_sub(s.gap, vf_mul(radius, s.length));
    const vf closing = vf_max(vp_dot(s.normal, vp_splat(motion)), zero);
    const vf later = vf_add(r.least, vf_div(clear, vf_add(closing, vf_splat(FLT_MIN))));
    r.least = vf_select(vf_less(r.least, later), later, r.least);
    r.lanes = vm_and(r.lanes, vf_less_equal(r.least, end));
    return r;
}

/* ---- Moving ---- */

typedef struct sweep {
    slab_ray slabs; /* Of the centre, against boxes grown by the shape's. Distance is the fraction moved. */
    spine spine;
    vrc_vec3 center, motion;
    float radius;
} sweep;

VRC_INLINE sweep make_sweep(const vrc_capsule_query *query, float limit)
{
    const vrc_local_capsule *p = &query->local;
    const vrc_vec3 half = v3_add_scaled(v3_abs(p->half_axis), p->stretch, query->radius);
    const float center[3] = {p->center.x, p->center.y, p->center.z}, size[3] = {half.x, half.y, half.z};
    const float motion[3] = {p->motion.x, p->motion.y, p->motion.z};
    sweep s;
    for (unsigned axis = 0; axis < 3; axis++) {
        /* The cap on the slope bends the path by 2^-60 at most. */
        const float slope = float_clamp(1 / motion[axis], -0x1p60f, 0x1p60f);
        const float grow = (size[axis] + p->margin + 0x1p-59f) * fabsf(slope);
        s.slabs.slope[axis] = slope;
        s.slabs.near_row[axis] = (2 * axis + (slope < 0)) * VRC_LANES;
        s.slabs.near_offset[axis] = center[axis] * slope + grow;
        s.slabs.far_offset[axis] = center[axis] * slope - grow;
    }
    s.slabs.unit = 1, s.slabs.start = 0, s.slabs.end = limit;
    s.spine = make_spine(p->half_axis);
    s.center = p->center, s.motion = p->motion;
    s.radius = query->radius * p->largest_stretch + p->margin;
    return s;
}

/* The slabs take the shape for a box; one more plane rounds its corners off, where there is a choice of
 * children. */
VRC_INLINE reach swept_node_test(const sweep *s, bool has_axis, const float *node)
{
    const vf enter = slab_entry(&s->slabs, node), leave = slab_exit(&s->slabs, node);
    const reach boxed = {vf_less_equal(enter, leave), enter};
    const uint32_t lanes = vm_bits(boxed.lanes);
    if (!has_several(lanes)) return boxed;
    const vp center = vp_add_scaled(vp_splat(s->center), vp_splat(s->motion), enter);
    return advance(boxed, separate_boxes(&s->spine, has_axis, center, node), vf_splat(s->radius), s->motion,
                   leave);
}

VRC_INLINE reach swept_sphere_node_test(const void *s, const float *node)
{
    return swept_node_test(s, false, node);
}
VRC_INLINE reach swept_capsule_node_test(const void *s, const float *node)
{
    return swept_node_test(s, true, node);
}

VRC_INLINE reach swept_leaf_test(const vrc_capsule_query *query, const spine *s, bool has_axis,
                                 const float *leaf, float limit)
{
    leaf_shape shape;
    begin_leaf_shape(&shape, &query->to_query, leaf);
    const vf radius = vf_add(vf_splat(query->radius), shape.seen.margin);
    vp guess = shape.seen.corner[0];
    reach r = {used_lanes(leaf), vf_splat(0)};
    r = advance(r, separate_faces(s, has_axis, &shape), radius, query->motion, vf_splat(limit));
    if (!vm_bits(r.lanes)) return r;
    finish_leaf_shape(&shape);
    for (int i = 0; i < ADVANCES && vm_bits(r.lanes); i++) {
        const vp center = vp_scale(vp_splat(query->motion), vf_min(r.least, vf_splat(1)));
        r = advance(r, separate_triangles(s, has_axis, center, &shape, &guess), radius, query->motion,
                    vf_splat(limit));
    }
    return r;
}

VRC_INLINE bool sweep_triangles(const vrc_bvh *bvh, const vrc_capsule_query *query, bool has_axis,
                                vrc_collector *collector)
{
    sweep s = make_sweep(query, collector->limit);
    const spine world_spine = make_spine(query->half_axis);
    walk_stack stack;
    walk w = begin_walk(bvh, &stack);
    while (has_axis ? next_leaf(&w, swept_capsule_node_test, &s, s.slabs.end)
                    : next_leaf(&w, swept_sphere_node_test, &s, s.slabs.end)) {
        const float *leaf = current_leaf(&w);
        if (!visit_nearest_lanes(collector, leaf,
                                 swept_leaf_test(query, &world_spine, has_axis, leaf, collector->limit)))
            return false;
        s.slabs.end = collector->limit;
    }
    return true;
}

static bool swept_triangles(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector)
{
    return query->has_axis ? sweep_triangles(bvh, query, true, collector)
                           : sweep_triangles(bvh, query, false, collector);
}

static bool swept_instances(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector)
{
    sweep s = make_sweep(query, collector->limit);
    walk_stack stack;
    for (walk w = begin_instance_walk(bvh, &stack);
         next_leaf(&w, swept_capsule_node_test, &s, s.slabs.end);) {
        if (!collector->visit_instance(collector, current_instance(&w))) return false;
        s.slabs.end = collector->limit;
    }
    return true;
}

/* ---- At rest ---- */

typedef struct nearness {
    const vrc_local_capsule *probe;
    spine spine;
    float to_world; /* A local distance is at least this many metres. */
    float limit;
} nearness;

VRC_INLINE nearness make_nearness(const vrc_capsule_query *query, float limit)
{
    return (nearness){&query->local, make_spine(query->local.half_axis), 1 / query->local.largest_stretch,
                      limit};
}

/* The distance that a plane proves, less the margin; zero where it proves none. */
VRC_INLINE vf proven_distance(separation s, vf margin)
{
    const vf distance = vf_sub(vf_mul(vf_div(s.gap, s.length), vf_splat(1 - VRC_AABB_MARGIN)), margin);
    return vf_select(vf_less(vf_splat(0), distance), distance, vf_splat(0));
}

VRC_INLINE reach near_node_test(const nearness *n, bool has_axis, const float *node)
{
    /* The box around the shape is the tighter test for a long capsule, and on a stretched instance. */
    const vrc_local_capsule *p = n->probe;
    const vrc_vec3 half = v3_add(v3_add_scaled(v3_abs(p->half_axis), p->stretch, n->limit),
                                 v3(p->margin, p->margin, p->margin));
    const vrc_vec3 finite = v3_min(half, v3(1e30f, 1e30f, 1e30f));
    const vm touches = vm_and(vp_at_most(node_lows(node), vp_splat(v3_add(p->center, finite))),
                              vp_at_most(vp_splat(v3_sub(p->center, finite)), node_highs(node)));
    const separation s = separate_boxes(&n->spine, has_axis, vp_splat(p->center), node);
    const vf least = vf_mul(proven_distance(s, vf_splat(p->margin)), vf_splat(n->to_world));
    return (reach){vm_and(touches, vf_less_equal(least, vf_splat(n->limit))), least};
}

VRC_INLINE reach near_point_node_test(const void *n, const float *node)
{
    return near_node_test(n, false, node);
}
VRC_INLINE reach near_axis_node_test(const void *n, const float *node)
{
    return near_node_test(n, true, node);
}

VRC_INLINE reach near_leaf_test(const vrc_capsule_query *query, const spine *s, bool has_axis,
                                const float *leaf, float limit)
{
    leaf_shape shape;
    begin_leaf_shape(&shape, &query->to_query, leaf);
    finish_leaf_shape(&shape);
    vp guess = shape.seen.corner[0];
    reach r = {used_lanes(leaf), vf_splat(0)};
    for (int i = 0; i < (has_axis ? 2 : 1) && vm_bits(r.lanes); i++) {
        const separation apart = separate_triangles(s, has_axis, vp_splat(v3(0, 0, 0)), &shape, &guess);
        r.least = vf_max(r.least, proven_distance(apart, shape.seen.margin));
        r.lanes = vm_and(r.lanes, vf_less_equal(r.least, vf_splat(limit)));
    }
    return r;
}

VRC_INLINE bool find_near_triangles(const vrc_bvh *bvh, const vrc_capsule_query *query, bool has_axis,
                                    vrc_collector *collector)
{
    nearness n = make_nearness(query, collector->limit);
    const spine world_spine = make_spine(query->half_axis);
    walk_stack stack;
    walk w = begin_walk(bvh, &stack);
    while (has_axis ? next_leaf(&w, near_axis_node_test, &n, n.limit)
                    : next_leaf(&w, near_point_node_test, &n, n.limit)) {
        const float *leaf = current_leaf(&w);
        if (!visit_nearest_lanes(collector, leaf,
                                 near_leaf_test(query, &world_spine, has_axis, leaf, n.limit)))
            return false;
        n.limit = collector->limit;
    }
    return true;
}

static bool near_triangles(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector)
{
    return query->has_axis ? find_near_triangles(bvh, query, true, collector)
                           : find_near_triangles(bvh, query, false, collector);
}

static bool near_instances(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector)
{
    nearness n = make_nearness(query, collector->limit);
    walk_stack stack;
    for (walk w = begin_instance_walk(bvh, &stack); next_leaf(&w, near_axis_node_test, &n, n.limit);) {
        if (!collector->visit_instance(collector, current_instance(&w))) return false;
        n.limit = collector->limit;
    }
    return true;
}

#endif
