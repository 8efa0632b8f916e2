/* One ray through a tree. */
#ifndef VRC_BVH_KERNEL_RAY_H
#define VRC_BVH_KERNEL_RAY_H

#include "bvh/kernel/ray_triangle.h"
#include "mesh/mesh_internal.h"

/* A ray on its way through a mesh, and its nearest hit so far. */
typedef struct tracer {
    slab_ray slabs;
    shear_ray shear;
    float t;
    uint32_t number;
} tracer;

/* All that leaves need, but for the range. */
VRC_INLINE void aim_at_leaves(const vrc_ray *ray, wide_ray wide, tracer *r)
{
    make_shear_ray(ray, wide, &r->shear);
    r->t = vrc_ray_end(ray);
    r->number = VRC_NO_TRIANGLE;
}

/* False for a ray that is not valid. */
VRC_INLINE bool begin_trace(const vrc_ray *ray, tracer *r)
{
    const wide_ray wide = widen_ray(ray);
    if (!is_valid(ray, wide)) return false;
    make_slab_ray(ray, wide, &r->slabs);
    aim_at_leaves(ray, wide, r);
    return true;
}

/* Puts a candidate to the exact test, and shortens the ray if it is the nearest. */
VRC_INLINE bool cross_lane(const vrc_ray *ray, tracer *r, const float *lane,
                           vrc_ray_intersection *intersection)
{
    const shear_ray *s = &r->shear;
    const float *x = lane + s->row[0], *y = lane + s->row[1], *z = lane + s->row[2];
    const vrc_permuted_ray turned = {.origin = d3(s->origin[0], s->origin[1], s->origin[2]),
                                     .direction = d3(s->direction[0], s->direction[1], s->direction[2])};
    if (!vrc_intersect_permuted(&turned, d3(x[0], y[0], z[0]), d3(x[W], y[W], z[W]),
                                d3(x[2 * W], y[2 * W], z[2 * W]), intersection))
        return false;
    const float t = (float)intersection->t;
    const uint32_t number = *vrc_leaf_indices(lane, W);
    if (t < vrc_ray_start(ray) || t > r->t || (t == r->t && number > r->number)) return false;
    r->t = t;
    r->number = number;
    r->slabs.end = t * r->slabs.unit;
    return true;
}

VRC_INLINE vrc_vec3 lane_normal(const float *lane)
{
    const vrc_triangle corners = vrc_leaf_triangle(lane, W, 0);
    return vrc_unit_normal(vrc_area_normal(&corners));
}

VRC_INLINE void try_triangle(const vrc_ray *ray, tracer *r, const float *lane, vrc_hit *hit)
{
    vrc_ray_intersection intersection;
    if (cross_lane(ray, r, lane, &intersection))
        vrc_write_ray_hit(ray, &intersection, lane_normal(lane), r->number, (vrc_instance){0, 0}, hit);
}

/* Tries candidates nearest first, since the first hit usually rules out the others. There is at least one. */
VRC_INLINE void try_candidates(const vrc_ray *ray, tracer *r, const float *leaf, vi keys, vrc_hit *hit)
{
    do try_triangle(ray, r, leaf + (take_least(&keys) & LANE_BITS), hit);
    while (keys_before(keys, key_beyond(r->slabs.end)));
}

static bool cast_ray(const vrc_mesh *mesh, const vrc_ray *ray, vrc_hit *hit)
{
    tracer r;
    if (!begin_trace(ray, &r)) return false;
    walk_stack stack;
    for (walk w = begin_walk(&mesh->bvh, &stack); next_leaf(&w, ray_node_test, &r.slabs, r.slabs.end);) {
        leaf_look look;
        look_at_leaf(&r.shear, 0, current_leaf(&w), &look);
        const uint32_t lanes = vm_bits(look.crossed);
        if (has_several(lanes)) {
            const reach found = candidates_of(&look, &r.slabs);
            if (vm_bits(found.lanes)) try_candidates(ray, &r, current_leaf(&w), keys_of(found), hit);
        } else if (lanes) {
            /* A lone candidate is decided sooner than its distance is bounded. */
            try_triangle(ray, &r, current_leaf(&w) + vrc_lowest_bit(lanes), hit);
        }
    }
    return r.number != VRC_NO_TRIANGLE;
}

VRC_INLINE bool is_blocked_in(const vrc_ray *ray, tracer *r, const float *leaf)
{
    leaf_look look;
    look_at_leaf(&r->shear, 0, leaf, &look);
    if (!vm_bits(look.crossed)) return false;
    if (is_surely_hit(&look, &r->slabs)) return true;
    vrc_ray_intersection intersection;
    for (uint32_t lanes = vm_bits(candidates_of(&look, &r->slabs).lanes); lanes; lanes &= lanes - 1)
        if (cross_lane(ray, r, leaf + vrc_lowest_bit(lanes), &intersection)) return true;
    return false;
}

static bool blocks_ray(const vrc_mesh *mesh, const vrc_ray *ray)
{
    tracer r;
    if (!begin_trace(ray, &r)) return false;
    walk_stack stack;
    for (walk w = begin_walk(&mesh->bvh, &stack); next_leaf(&w, ray_node_test, &r.slabs, r.slabs.end);)
        if (is_blocked_in(ray, &r, current_leaf(&w))) return true;
    return false;
}

static bool ray_triangles(const vrc_bvh *bvh, const vrc_ray *ray, vrc_collector *collector)
{
    tracer r;
    if (!begin_trace(ray, &r)) return true;
    const float origin_error = 0x1p-23f * v3_max_abs(ray->origin);
    walk_stack stack;
    for (walk w = begin_walk(bvh, &stack); next_leaf(&w, ray_node_test, &r.slabs, r.slabs.end);) {
        leaf_look look;
        look_at_leaf(&r.shear, origin_error, current_leaf(&w), &look);
        if (!vm_bits(look.crossed)) continue;
        for (vi keys = keys_of(candidates_of(&look, &r.slabs)); keys_before(keys, key_beyond(r.slabs.end));) {
            if (!visit_lane(collector, current_leaf(&w), (size_t)(take_least(&keys) & LANE_BITS), 0))
                return false;
            r.slabs.end = collector->limit * r.slabs.unit;
        }
    }
    return true;
}

static bool ray_instances(const vrc_bvh *bvh, const vrc_ray *ray, vrc_collector *collector)
{
    slab_ray slabs;
    make_slab_ray(ray, widen_ray(ray), &slabs);
    slabs.end = collector->limit * slabs.unit;
    walk_stack stack;
    for (walk w = begin_instance_walk(bvh, &stack); next_leaf(&w, ray_node_test, &slabs, slabs.end);) {
        if (!collector->visit_instance(collector, current_instance(&w))) return false;
        slabs.end = collector->limit * slabs.unit;
    }
    return true;
}

#endif
