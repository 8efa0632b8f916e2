/* Packet traversal of 16 rays with one origin and similar directions, such as camera rays. Each node is
 * tested once, against the packet's frustum. Each triangle is tested with one ray in each lane. */
#ifndef VRC_BVH_KERNEL_PACKET_H
#define VRC_BVH_KERNEL_PACKET_H

#include "bvh/kernel/ray.h"

enum {
    PACKET_SIZE = 16,
    /* After this many leaves and triangles, the frustum is too wide and single rays are faster. */
    MAX_PACKET_STEPS = 64
};

/* The tangent of the largest angle between a packet's rays, along any axis. */
#define MAX_PACKET_SPREAD 0.125f

typedef struct packet {
    /* On each axis, these have the slopes of the first and of the last ray to reach a plane. */
    slab_ray entering, leaving;
    shear_ray middle;
    float max_shear_delta;              /* The largest difference between a ray's shear and `middle`. */
    float shear_offset[2][PACKET_SIZE]; /* That difference for each ray. */
    float start[PACKET_SIZE], end[PACKET_SIZE];
    ray_state states[PACKET_SIZE];
} packet;

/* A cheap test that rejects most runs of incoherent rays. */
VRC_INLINE bool may_be_packet(const vrc_ray *rays)
{
    return v3_equal(rays[0].origin, rays[PACKET_SIZE - 1].origin) &&
           v3_max_abs(v3_sub(rays[0].direction, rays[PACKET_SIZE - 1].direction)) <=
               2 * MAX_PACKET_SPREAD * v3_max_abs(rays[0].direction);
}

/* Writes the rays' smallest and largest travel along each axis per unit of distance. Returns false unless all
 * rays are valid, have t_min >= 0, and share their origin, direction signs and dominant axis. */
VRC_INLINE bool gather_rays(const vrc_ray *rays, packet *p, vf *min_slope, vf *max_slope)
{
    const uint32_t negative = negative_axes(load_ray(rays));
    *min_slope = vf_splat(1), *max_slope = vf_splat(0);
    for (size_t i = 0; i < PACKET_SIZE; i++) {
        const simd_ray simd = load_ray(&rays[i]);
        if (!is_valid(&rays[i], simd) || !v3_equal(rays[i].origin, rays[0].origin) || rays[i].t_min < 0 ||
            ((negative_axes(simd) ^ negative) & THREE_AXES))
            return false;
        set_range(&rays[i], simd, &p->states[i].slabs);
        init_leaf_ray(&rays[i], simd, &p->states[i]);
        if (p->states[i].shear.row[2] != p->states[0].shear.row[2]) return false;
        const vf slope = vf_div(vf_abs(simd.direction), simd.unit);
        *min_slope = vf_min(*min_slope, slope), *max_slope = vf_max(*max_slope, slope);
    }
    return true;
}

/* Prepares a ray with the origin and direction signs of `first`, and the given slopes. */
VRC_INLINE void make_bounding_ray(const vrc_ray *first, vf slope, slab_ray *slabs)
{
    simd_ray side = load_ray(first);
    side.direction =
        vf_mul(slope, vf_select(vi_less(vf_bits(side.direction), vi_splat(0)), vf_splat(-1), vf_splat(1)));
    side.unit = vf_splat(1);
    make_slab_ray(first, side, slabs);
}

VRC_INLINE float largest_end(const packet *p)
{
    vf end = vf_load(p->end);
    for (size_t i = W; i < PACKET_SIZE; i += W) end = vf_max(end, vf_load(p->end + i));
    float ends[VRC_LANES], largest = 0;
    vf_store(ends, end);
    for (size_t i = 0; i < W; i++) largest = float_max(largest, ends[i]);
    return largest;
}

VRC_INLINE bool make_packet(const vrc_ray *rays, packet *p)
{
    vf min_slope, max_slope;
    if (!gather_rays(rays, p, &min_slope, &max_slope)) return false;
    float width[4], middle[4];
    vf_store_four(width, largest_of_three(vf_sub(max_slope, min_slope)));
    vf_store_four(middle, vf_mul(vf_add(max_slope, min_slope), vf_splat(0.5f)));
    if (width[0] > MAX_PACKET_SPREAD) return false;

    p->max_shear_delta = width[0] / 2 + 0x1p-22f;
    p->middle = p->states[0].shear;
    for (size_t axis = 0; axis < 2; axis++)
        p->middle.shear[axis] = copysignf(middle[p->middle.row[axis] / (3 * W)], p->middle.shear[axis]);
    for (size_t i = 0; i < PACKET_SIZE; i++) {
        const ray_state *r = &p->states[i];
        p->shear_offset[0][i] = r->shear.shear[0] - p->middle.shear[0];
        p->shear_offset[1][i] = r->shear.shear[1] - p->middle.shear[1];
        p->start[i] = r->slabs.start, p->end[i] = r->slabs.end;
    }
    make_bounding_ray(rays, max_slope, &p->entering);
    make_bounding_ray(rays, min_slope, &p->leaving);
    p->entering.start = 0;
    p->leaving.end = largest_end(p);
    return true;
}

VRC_INLINE lane_hits packet_node_test(const void *query, const float *node)
{
    const packet *p = query;
    const vf enter = slab_entry(&p->entering, node);
    return (lane_hits){vf_less_equal(enter, slab_exit(&p->leaving, node)), enter};
}

/* The triangles that any ray of the packet may hit. An edge function's derivative by the shear is the same
 * function with z in place of x or of y. That bounds it over the whole frustum. */
VRC_INLINE lane_hits packet_leaf_test(const packet *p, const sheared_leaf *leaf)
{
    const barycentrics middle = edge_functions(leaf->x, leaf->y), by_x = edge_functions(leaf->z, leaf->y),
                       by_y = edge_functions(leaf->x, leaf->z);
    vf certainly_positive = vf_splat(-INFINITY), certainly_negative = certainly_positive;
    for (size_t i = 0; i < 3; i++) {
        const vf change =
            vf_mul(vf_add(vf_abs(by_x.of[i]), vf_abs(by_y.of[i])), vf_splat(p->max_shear_delta));
        certainly_positive = vf_max(certainly_positive, vf_sub(middle.of[i], change));
        certainly_negative = vf_max(certainly_negative, vf_sub(vf_sub(vf_splat(0), middle.of[i]), change));
    }
    return (lane_hits){vf_less_equal(vf_min(certainly_positive, certainly_negative), leaf->margin),
                       vf_sub(vf_min(vf_min(leaf->z[0], leaf->z[1]), leaf->z[2]), leaf->error)};
}

VRC_INLINE vf splat_lane(const vf *lanes, size_t lane)
{
    float value;
    memcpy(&value, (const char *)lanes + lane * sizeof value, sizeof value);
    return vf_splat(value);
}

/* Returns a bit for each ray that may hit one triangle of a leaf. */
VRC_INLINE uint32_t candidate_rays(const packet *p, const sheared_leaf *leaf, size_t lane)
{
    uint32_t rays = 0;
    for (size_t first = 0; first < PACKET_SIZE; first += W) {
        sheared_leaf one = {.error = splat_lane(&leaf->error, lane),
                            .margin = splat_lane(&leaf->margin, lane)};
        for (size_t i = 0; i < 3; i++) {
            one.z[i] = splat_lane(&leaf->z[i], lane);
            one.x[i] =
                vf_mul_add(one.z[i], vf_load(p->shear_offset[0] + first), splat_lane(&leaf->x[i], lane));
            one.y[i] =
                vf_mul_add(one.z[i], vf_load(p->shear_offset[1] + first), splat_lane(&leaf->y[i], lane));
        }
        const barycentrics corners = edge_functions(one.x, one.y);
        const lane_hits found = keep_in_range(may_intersect(&one, corners), hit_interval(&one, corners),
                                              vf_load(p->start + first), vf_load(p->end + first));
        rays |= vm_bits(found.lanes) << first;
    }
    return rays;
}

/* Returns the number of triangles tested. */
VRC_INLINE unsigned intersect_leaf(const vrc_ray *rays, packet *p, const float *leaf, vrc_hit *hits)
{
    sheared_leaf sheared;
    shear_leaf(&p->middle, 0, p->max_shear_delta, leaf, &sheared);
    lane_hits may_hit = packet_leaf_test(p, &sheared);
    may_hit.lanes = vm_and(may_hit.lanes, used_lanes(leaf));
    unsigned tested = 0;
    for (vi keys = keys_of(may_hit); keys_before(keys, key_beyond(p->leaving.end)); tested++) {
        const size_t lane = (size_t)(pop_min_key(&keys) & LANE_BITS);
        uint32_t bits = candidate_rays(p, &sheared, lane);
        if (!bits) continue;
        const vrc_vec3 normal = lane_normal(leaf + lane);
        for (; bits; bits &= bits - 1) {
            const unsigned i = vrc_lowest_bit(bits);
            ray_state *r = &p->states[i];
            vrc_ray_intersection intersection;
            if (!intersect_lane(&rays[i], r, leaf + lane, &intersection)) continue;
            vrc_write_ray_hit(&rays[i], &intersection, normal, r->triangle_index, (vrc_instance){0, 0},
                              &hits[i]);
            p->end[i] = r->slabs.end;
        }
    }
    p->leaving.end = largest_end(p);
    return tested;
}

/* Returns false if the rays are not coherent enough for a packet. The hits are then undefined. */
static bool cast_packet(const vrc_bvh *bvh, const vrc_ray *rays, vrc_hit *hits)
{
    packet p;
    if (!make_packet(rays, &p)) return false;
    for (size_t i = 0; i < PACKET_SIZE; i++) hits[i] = vrc_miss();
    unsigned steps = 0;
    traversal_stack stack;
    for (traversal t = begin_traversal(bvh, &stack); next_leaf(&t, packet_node_test, &p, p.leaving.end);) {
        if (steps > MAX_PACKET_STEPS) return false;
        steps += 1 + intersect_leaf(rays, &p, current_leaf(&t), hits);
    }
    return true;
}

#endif
