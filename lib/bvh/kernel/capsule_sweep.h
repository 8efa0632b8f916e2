/* Sphere and capsule shape casts through a BVH, culled by conservative advancement. */
#ifndef VRC_BVH_KERNEL_CAPSULE_SWEEP_H
#define VRC_BVH_KERNEL_CAPSULE_SWEEP_H

#include "bvh/kernel/ray_aabb.h"
#include "bvh/kernel/separating_plane.h"

/* Each iteration of conservative advancement is a Newton step, so few are needed. */
enum { ADVANCE_ITERATIONS = 3 };

/* One iteration of conservative advancement. It advances each lane's fraction to where the capsule reaches
 * the plane, and culls the lanes that pass `end`. */
VRC_INLINE lane_hits advance(lane_hits hits, separating_plane s, vf radius, vrc_vec3 motion, vf end)
{
    const vf zero = vf_splat(0), surface_separation = vf_sub(s.separation, vf_mul(radius, s.length));
    const vf closing = vf_max(vf3_dot(s.normal, vf3_splat(motion)), zero);
    const vf later = vf_add(hits.lower_bound, vf_div(surface_separation, vf_add(closing, vf_splat(FLT_MIN))));
    hits.lower_bound = vf_select(vf_less(hits.lower_bound, later), later, hits.lower_bound);
    hits.lanes = vm_and(hits.lanes, vf_less_equal(hits.lower_bound, end));
    return hits;
}

typedef struct sweep {
    slab_ray slabs; /* The centre against AABBs expanded by the capsule's. Distance is the fraction. */
    segment segment;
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
        /* The clamp changes the path by at most 2^-60. */
        const float slope = float_clamp(1 / motion[axis], -0x1p60f, 0x1p60f);
        const float grow = (size[axis] + p->margin + 0x1p-59f) * fabsf(slope);
        s.slabs.slope[axis] = slope;
        s.slabs.near_row[axis] = (2 * axis + (slope < 0)) * VRC_LANES;
        s.slabs.near_offset[axis] = center[axis] * slope + grow;
        s.slabs.far_offset[axis] = center[axis] * slope - grow;
    }
    s.slabs.unit = 1, s.slabs.start = 0, s.slabs.end = limit;
    s.segment = make_segment(p->half_axis);
    s.center = p->center, s.motion = p->motion;
    s.radius = query->radius * p->largest_stretch + p->margin;
    return s;
}

/* The slab test treats the capsule as its AABB. If several children pass, a separating plane also culls those
 * that only the corners of that AABB hit. */
VRC_INLINE lane_hits swept_node_test(const sweep *s, bool has_axis, const float *node)
{
    const vf enter = slab_entry(&s->slabs, node), leave = slab_exit(&s->slabs, node);
    const lane_hits slab_hits = {vf_less_equal(enter, leave), enter};
    const uint32_t lanes = vm_bits(slab_hits.lanes);
    if (!has_several(lanes)) return slab_hits;
    const vf3 center = vf3_add_scaled(vf3_splat(s->center), vf3_splat(s->motion), enter);
    return advance(slab_hits, separate_aabbs(&s->segment, has_axis, center, node), vf_splat(s->radius),
                   s->motion, leave);
}

VRC_INLINE lane_hits swept_sphere_node_test(const void *s, const float *node)
{
    return swept_node_test(s, false, node);
}
VRC_INLINE lane_hits swept_capsule_node_test(const void *s, const float *node)
{
    return swept_node_test(s, true, node);
}

/* A sweep in query space, prepared for leaves. */
typedef struct leaf_sweep {
    segment segment;
    float slope[3]; /* The fraction of the motion for each unit along an axis. */
    float size[3];  /* The half extents of the capsule's AABB. */
} leaf_sweep;

VRC_INLINE leaf_sweep make_leaf_sweep(const vrc_capsule_query *query)
{
    const float *motion = (const float *)&query->motion, *half = (const float *)&query->half_axis;
    leaf_sweep s = {.segment = make_segment(query->half_axis)};
    for (size_t axis = 0; axis < 3; axis++) {
        /* The clamp changes the path by at most 2^-60. */
        s.slope[axis] = float_clamp(1 / motion[axis], -0x1p60f, 0x1p60f);
        s.size[axis] = fabsf(half[axis]) + query->radius + 0x1p-59f;
    }
    return s;
}

/* The slab test of the centre against each triangle's AABB, expanded by the capsule's. With u = 2^-24, the
 * sums, the slope and the product add an error of 6u (|corner| + size) at most. The leaf's margin is 16u of
 * that sum, of which the transform needs half. */
VRC_INLINE lane_hits swept_triangle_aabbs(const leaf_sweep *s, const transformed_leaf *leaf, vm lanes,
                                          vf *end)
{
    const vf3 low = vf3_min(vf3_min(leaf->corner[0], leaf->corner[1]), leaf->corner[2]);
    const vf3 high = vf3_max(vf3_max(leaf->corner[0], leaf->corner[1]), leaf->corner[2]);
    const vf lows[3] = {low.x, low.y, low.z}, highs[3] = {high.x, high.y, high.z};
    vf enter = vf_splat(0);
    for (size_t axis = 0; axis < 3; axis++) {
        const vf grow = vf_add(leaf->margin, vf_splat(s->size[axis])), slope = vf_splat(s->slope[axis]);
        const vf a = vf_mul(vf_sub(lows[axis], grow), slope), b = vf_mul(vf_add(highs[axis], grow), slope);
        enter = vf_max(enter, vf_min(a, b)), *end = vf_min(*end, vf_max(a, b));
    }
    return (lane_hits){vm_and(lanes, vf_less_equal(enter, *end)), enter};
}

VRC_INLINE_UNLESS_SMALL lane_hits swept_leaf_test(const vrc_capsule_query *query, const leaf_sweep *s,
                                                  bool has_axis, const float *leaf, float limit)
{
    leaf_triangles tris;
    load_leaf_triangles(&tris, &query->to_query, leaf);
    const vf radius = vf_add(vf_splat(query->radius), tris.transformed.margin);
    vf3 guess = tris.transformed.corner[0];
    vf end = vf_splat(limit);
    const lane_hits boxes = swept_triangle_aabbs(s, &tris.transformed, used_lanes(leaf), &end);
    if (!vm_bits(boxes.lanes)) return boxes;
    lane_hits hits = {boxes.lanes, vf_splat(0)};
    hits = advance(hits, separate_faces(&s->segment, has_axis, &tris), radius, query->motion, end);
    if (!vm_bits(hits.lanes)) return hits;
    hits.lower_bound = vf_max(hits.lower_bound, boxes.lower_bound);
    compute_inverse_lengths(&tris);
    for (int i = 0; i < ADVANCE_ITERATIONS; i++) {
        const vf3 center = vf3_scale(vf3_splat(query->motion), vf_min(hits.lower_bound, vf_splat(1)));
        hits = advance(hits, separate_triangles(&s->segment, has_axis, center, &tris, &guess), radius,
                       query->motion, end);
        /* For one triangle, the exact test is about as cheap as another iteration. */
        if (!has_several(vm_bits(hits.lanes))) break;
    }
    return hits;
}

VRC_INLINE bool sweep_triangles(const vrc_bvh *bvh, const vrc_capsule_query *query, bool has_axis,
                                vrc_collector *collector)
{
    sweep s = make_sweep(query, collector->limit);
    const leaf_sweep in_leaves = make_leaf_sweep(query);
    traversal_stack stack;
    traversal t = begin_traversal(bvh, &stack);
    while (has_axis ? next_leaf(&t, swept_capsule_node_test, &s, s.slabs.end)
                    : next_leaf(&t, swept_sphere_node_test, &s, s.slabs.end)) {
        const float *leaf = current_leaf(&t);
        if (!visit_nearest_lanes(collector, leaf,
                                 swept_leaf_test(query, &in_leaves, has_axis, leaf, collector->limit)))
            return false;
        s.slabs.end = collector->limit;
    }
    return true;
}

static bool swept_triangles(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector)
{
    if (VRC_SMALL_KERNEL) return sweep_triangles(bvh, query, query->has_axis, collector);
    return query->has_axis ? sweep_triangles(bvh, query, true, collector)
                           : sweep_triangles(bvh, query, false, collector);
}

static bool swept_instances(const vrc_bvh *bvh, const vrc_capsule_query *query, vrc_collector *collector)
{
    sweep s = make_sweep(query, collector->limit);
    traversal_stack stack;
    for (traversal t = begin_instance_traversal(bvh, &stack);
         next_leaf(&t, swept_capsule_node_test, &s, s.slabs.end);) {
        if (!collector->visit_instance(collector, current_instance(&t))) return false;
        s.slabs.end = collector->limit;
    }
    return true;
}

#endif
