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

VRC_INLINE lane_hits swept_leaf_test(const vrc_capsule_query *query, const segment *s, bool has_axis,
                                     const float *leaf, float limit)
{
    leaf_triangles tris;
    load_leaf_triangles(&tris, &query->to_query, leaf);
    const vf radius = vf_add(vf_splat(query->radius), tris.transformed.margin);
    vf3 guess = tris.transformed.corner[0];
    lane_hits hits = {used_lanes(leaf), vf_splat(0)};
    hits = advance(hits, separate_faces(s, has_axis, &tris), radius, query->motion, vf_splat(limit));
    if (!vm_bits(hits.lanes)) return hits;
    compute_inverse_lengths(&tris);
    for (int i = 0; i < ADVANCE_ITERATIONS && vm_bits(hits.lanes); i++) {
        const vf3 center = vf3_scale(vf3_splat(query->motion), vf_min(hits.lower_bound, vf_splat(1)));
        hits = advance(hits, separate_triangles(s, has_axis, center, &tris, &guess), radius, query->motion,
                       vf_splat(limit));
    }
    return hits;
}

VRC_INLINE bool sweep_triangles(const vrc_bvh *bvh, const vrc_capsule_query *query, bool has_axis,
                                vrc_collector *collector)
{
    sweep s = make_sweep(query, collector->limit);
    const segment world_segment = make_segment(query->half_axis);
    traversal_stack stack;
    traversal t = begin_traversal(bvh, &stack);
    while (has_axis ? next_leaf(&t, swept_capsule_node_test, &s, s.slabs.end)
                    : next_leaf(&t, swept_sphere_node_test, &s, s.slabs.end)) {
        const float *leaf = current_leaf(&t);
        if (!visit_nearest_lanes(collector, leaf,
                                 swept_leaf_test(query, &world_segment, has_axis, leaf, collector->limit)))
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
    traversal_stack stack;
    for (traversal t = begin_instance_traversal(bvh, &stack);
         next_leaf(&t, swept_capsule_node_test, &s, s.slabs.end);) {
        if (!collector->visit_instance(collector, current_instance(&t))) return false;
        s.slabs.end = collector->limit;
    }
    return true;
}

#endif
