/* Single-ray BVH traversal: closest hit, any hit, and candidates for a collector. */
#ifndef VRC_BVH_KERNEL_RAY_H
#define VRC_BVH_KERNEL_RAY_H

#include "bvh/kernel/ray_triangle.h"

/* A prepared ray and its closest hit so far. */
typedef struct ray_state {
    slab_ray slabs;
    shear_ray shear;
    float t;
    uint32_t triangle_index;
} ray_state;

/* Returns false for an invalid ray. */
VRC_INLINE bool init_ray_state(const vrc_ray *ray, ray_state *r)
{
    const simd_ray simd = load_ray(ray);
    if (!is_valid(ray, simd)) return false;
    make_slab_ray(ray, simd, &r->slabs);
    make_shear_ray(ray, simd, &r->shear);
    r->t = vrc_ray_end(ray);
    r->triangle_index = VRC_NO_TRIANGLE;
    return true;
}

/* Runs the exact test on a candidate, and shortens the ray if it is the closest hit so far. */
VRC_INLINE bool intersect_lane(const vrc_ray *ray, ray_state *r, const float *lane,
                               vrc_ray_intersection *intersection)
{
    const shear_ray *s = &r->shear;
    const float *x = lane + s->row[0], *y = lane + s->row[1], *z = lane + s->row[2];
    const vrc_permuted_ray permuted = {.origin = d3(s->origin[0], s->origin[1], s->origin[2]),
                                       .direction = d3(s->direction[0], s->direction[1], s->direction[2])};
    if (!vrc_intersect_permuted(&permuted, d3(x[0], y[0], z[0]), d3(x[W], y[W], z[W]),
                                d3(x[2 * W], y[2 * W], z[2 * W]), intersection))
        return false;
    const float t = (float)intersection->t;
    const uint32_t triangle_index = *vrc_leaf_indices(lane, W);
    if (t < vrc_ray_start(ray) || t > r->t || (t == r->t && triangle_index >= r->triangle_index))
        return false;
    r->t = t;
    r->triangle_index = triangle_index;
    r->slabs.end = t * r->slabs.unit;
    return true;
}

VRC_INLINE vrc_vec3 lane_normal(const float *lane)
{
    const vrc_triangle corners = vrc_leaf_triangle(lane, W, 0);
    return vrc_unit_normal(vrc_area_normal(&corners));
}

VRC_INLINE void test_triangle(const vrc_ray *ray, ray_state *r, const float *lane, vrc_hit *hit)
{
    vrc_ray_intersection intersection;
    if (intersect_lane(ray, r, lane, &intersection))
        vrc_write_ray_hit(ray, &intersection, lane_normal(lane), r->triangle_index, (vrc_instance){0, 0},
                          hit);
}

/* Tests candidates nearest first, because the first hit usually culls the rest. `keys` has at least one. */
VRC_INLINE void test_candidates(const vrc_ray *ray, ray_state *r, const float *leaf, vi keys, vrc_hit *hit)
{
    do test_triangle(ray, r, leaf + (pop_min_key(&keys) & LANE_BITS), hit);
    while (keys_before(keys, key_beyond(r->slabs.end)));
}

/* The lanes of a leaf that do not hold a triangle. */
VRC_INLINE vm lanes_without(const float *leaf, uint32_t triangle_index)
{
    const vi indices = vi_load((const int32_t *)vrc_leaf_indices(leaf, W)),
             index = vi_splat((int32_t)triangle_index);
    return vm_or(vi_less(indices, index), vi_less(index, indices));
}

VRC_INLINE bool cast_ray_as(const vrc_bvh *bvh, vrc_bvh_format format, const vrc_ray *ray, vrc_hit *hit)
{
    ray_state r;
    if (!init_ray_state(ray, &r)) return false;
    traversal_stack stack;
    for (traversal t = begin_traversal_as(bvh, format, &stack);
         next_leaf(&t, ray_node_test, &r.slabs, r.slabs.end);) {
        const float *leaf = current_leaf(&t);
        leaf_test test;
        test_leaf(&r.shear, 0, leaf, &test);
        /* The next leaf often has a copy of the closest triangle so far. */
        test.may_hit = vm_and(test.may_hit, lanes_without(leaf, r.triangle_index));
        const uint32_t lanes = vm_bits(test.may_hit);
        if (has_several(lanes)) {
            const lane_hits found = candidates_of(&test, &r.slabs);
            if (vm_bits(found.lanes)) test_candidates(ray, &r, leaf, keys_of(found), hit);
        } else if (lanes) {
            /* For one candidate, the exact test is cheaper than bounding its distance. */
            test_triangle(ray, &r, leaf + vrc_lowest_bit(lanes), hit);
        }
    }
    return r.triangle_index != VRC_NO_TRIANGLE;
}

VRC_INLINE bool any_hit_in_leaf(const vrc_ray *ray, ray_state *r, const float *leaf)
{
    leaf_test test;
    test_leaf(&r->shear, 0, leaf, &test);
    if (!vm_bits(test.may_hit)) return false;
    if (has_certain_hit(&test, &r->slabs)) return true;
    vrc_ray_intersection intersection;
    for (uint32_t lanes = vm_bits(candidates_of(&test, &r->slabs).lanes); lanes; lanes &= lanes - 1)
        if (intersect_lane(ray, r, leaf + vrc_lowest_bit(lanes), &intersection)) return true;
    return false;
}

VRC_INLINE bool blocks_ray_as(const vrc_bvh *bvh, vrc_bvh_format format, const vrc_ray *ray)
{
    ray_state r;
    if (!init_ray_state(ray, &r)) return false;
    traversal_stack stack;
    for (traversal t = begin_traversal_as(bvh, format, &stack);
         next_leaf(&t, ray_node_test, &r.slabs, r.slabs.end);)
        if (any_hit_in_leaf(ray, &r, current_leaf(&t))) return true;
    return false;
}

/* A raycast is so short that the calls for unpacking would slow it even where they are not made, by taking
 * its registers. So the plain format has its own instances of these two. */
static VRC_NOINLINE bool cast_packed_ray(const vrc_bvh *bvh, const vrc_ray *ray, vrc_hit *hit)
{
    return cast_ray_as(bvh, bvh->format, ray, hit);
}

static VRC_NOINLINE bool blocks_packed_ray(const vrc_bvh *bvh, const vrc_ray *ray)
{
    return blocks_ray_as(bvh, bvh->format, ray);
}

static bool cast_ray(const vrc_bvh *bvh, const vrc_ray *ray, vrc_hit *hit)
{
    return HAS_PACKED_FORMATS && VRC_UNLIKELY(bvh->format) ? cast_packed_ray(bvh, ray, hit)
                                                           : cast_ray_as(bvh, VRC_FORMAT_PLAIN, ray, hit);
}

static bool blocks_ray(const vrc_bvh *bvh, const vrc_ray *ray)
{
    return HAS_PACKED_FORMATS && VRC_UNLIKELY(bvh->format) ? blocks_packed_ray(bvh, ray)
                                                           : blocks_ray_as(bvh, VRC_FORMAT_PLAIN, ray);
}

static bool ray_triangles(const vrc_bvh *bvh, const vrc_ray *ray, vrc_collector *collector)
{
    ray_state r;
    if (!init_ray_state(ray, &r)) return true;
    const float origin_error = ORIGIN_ERROR * v3_max_abs(ray->origin);
    traversal_stack stack;
    for (traversal t = begin_traversal(bvh, &stack); next_leaf(&t, ray_node_test, &r.slabs, r.slabs.end);) {
        const float *leaf = current_leaf(&t);
        leaf_test test;
        test_leaf(&r.shear, origin_error, leaf, &test);
        if (!vm_bits(test.may_hit)) continue;
        for (vi keys = keys_of(candidates_of(&test, &r.slabs)); keys_before(keys, key_beyond(r.slabs.end));) {
            if (!visit_lane(collector, leaf, (size_t)(pop_min_key(&keys) & LANE_BITS), 0)) return false;
            r.slabs.end = collector->limit * r.slabs.unit;
        }
    }
    return true;
}

static bool ray_instances(const vrc_bvh *bvh, const vrc_ray *ray, vrc_collector *collector)
{
    slab_ray slabs;
    make_slab_ray(ray, load_ray(ray), &slabs);
    slabs.end = collector->limit * slabs.unit;
    traversal_stack stack;
    for (traversal t = begin_instance_traversal(bvh, &stack);
         next_leaf(&t, ray_node_test, &slabs, slabs.end);) {
        if (!collector->visit_instance(collector, current_instance(&t))) return false;
        slabs.end = collector->limit * slabs.unit;
    }
    return true;
}

#endif
