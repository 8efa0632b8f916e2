/* Sixteen rays that leave one point in nearly one direction, as a camera's do. They walk the tree once, as
 * the pyramid that holds them all, and meet each triangle with a ray in each lane. */
#ifndef VRC_BVH_KERNEL_PACKET_H
#define VRC_BVH_KERNEL_PACKET_H

#include "bvh/kernel/ray.h"

enum {
    PACKET = 16,
    /* A pyramid that has met this many leaves and triangles is too wide: its rays do better alone. */
    MOST_PACKET_STEPS = 64
};

/* The tangent of the largest angle between a packet's rays, along any axis. */
#define WIDEST_PACKET 0.125f

typedef struct packet {
    /* For each axis, the slope of the first ray to reach a plane, and of the last. */
    slab_ray entering, leaving;
    shear_ray middle;
    float fan;              /* No ray's shear differs from the middle's by more. */
    float aside[2][PACKET]; /* By how much each does. */
    float start[PACKET], end[PACKET];
    tracer tracers[PACKET];
} packet;

/* A quick look that most runs of unrelated rays fail. */
VRC_INLINE bool may_be_packet(const vrc_ray *rays)
{
    return v3_equal(rays[0].origin, rays[PACKET - 1].origin) &&
           v3_max_abs(v3_sub(rays[0].direction, rays[PACKET - 1].direction)) <=
               2 * WIDEST_PACKET * v3_max_abs(rays[0].direction);
}

/* Writes the least and the most that the rays go along each axis for a unit of distance. False when they are
 * not all valid, from one point forwards, and with the same signs and largest axis. */
VRC_INLINE bool gather_rays(const vrc_ray *rays, packet *p, vf *least, vf *most)
{
    const uint32_t backward = backward_axes(widen_ray(rays));
    *least = vf_splat(1), *most = vf_splat(0);
    for (size_t i = 0; i < PACKET; i++) {
        const wide_ray wide = widen_ray(&rays[i]);
        if (!is_valid(&rays[i], wide) || !v3_equal(rays[i].origin, rays[0].origin) || rays[i].t_min < 0 ||
            ((backward_axes(wide) ^ backward) & THREE_AXES))
            return false;
        set_range(&rays[i], wide, &p->tracers[i].slabs);
        aim_at_leaves(&rays[i], wide, &p->tracers[i]);
        if (p->tracers[i].shear.row[2] != p->tracers[0].shear.row[2]) return false;
        const vf pace = vf_div(vf_abs(wide.direction), wide.unit);
        *least = vf_min(*least, pace), *most = vf_max(*most, pace);
    }
    return true;
}

/* The slabs of a ray like the first, but with these paces. */
VRC_INLINE void make_side(const vrc_ray *first, vf pace, slab_ray *slabs)
{
    wide_ray side = widen_ray(first);
    side.direction =
        vf_mul(pace, vf_select(vi_less(vf_bits(side.direction), vi_splat(0)), vf_splat(-1), vf_splat(1)));
    side.unit = vf_splat(1);
    make_slab_ray(first, side, slabs);
}

VRC_INLINE float largest_end(const packet *p)
{
    vf end = vf_load(p->end);
    for (size_t i = W; i < PACKET; i += W) end = vf_max(end, vf_load(p->end + i));
    float ends[VRC_LANES], largest = 0;
    vf_store(ends, end);
    for (size_t i = 0; i < W; i++) largest = float_max(largest, ends[i]);
    return largest;
}

VRC_INLINE bool make_packet(const vrc_ray *rays, packet *p)
{
    vf least, most;
    if (!gather_rays(rays, p, &least, &most)) return false;
    float width[4], middle[4];
    vf_store_four(width, largest_of_three(vf_sub(most, least)));
    vf_store_four(middle, vf_mul(vf_add(most, least), vf_splat(0.5f)));
    if (width[0] > WIDEST_PACKET) return false;

    p->fan = width[0] / 2 + 0x1p-22f;
    p->middle = p->tracers[0].shear;
    for (size_t axis = 0; axis < 2; axis++)
        p->middle.shear[axis] = copysignf(middle[p->middle.row[axis] / (3 * W)], p->middle.shear[axis]);
    for (size_t i = 0; i < PACKET; i++) {
        const tracer *r = &p->tracers[i];
        p->aside[0][i] = r->shear.shear[0] - p->middle.shear[0];
        p->aside[1][i] = r->shear.shear[1] - p->middle.shear[1];
        p->start[i] = r->slabs.start, p->end[i] = r->slabs.end;
    }
    make_side(rays, most, &p->entering);
    make_side(rays, least, &p->leaving);
    p->entering.start = 0;
    p->leaving.end = largest_end(p);
    return true;
}

VRC_INLINE reach packet_node_test(const void *query, const float *node)
{
    const packet *p = query;
    const vf enter = slab_entry(&p->entering, node);
    return (reach){vf_less_equal(enter, slab_exit(&p->leaving, node)), enter};
}

/* The triangles that any ray may cross. A weight changes with the shear as the weight with z in place of x,
 * or of y, so that bounds it across the pyramid. */
VRC_INLINE reach packet_leaf_test(const packet *p, const sheared_leaf *leaf)
{
    const weights middle = weigh(leaf->x, leaf->y), by_x = weigh(leaf->z, leaf->y),
                  by_y = weigh(leaf->x, leaf->z);
    vf surely_positive = vf_splat(-INFINITY), surely_negative = surely_positive;
    for (size_t i = 0; i < 3; i++) {
        const vf change = vf_mul(vf_add(vf_abs(by_x.of[i]), vf_abs(by_y.of[i])), vf_splat(p->fan));
        surely_positive = vf_max(surely_positive, vf_sub(middle.of[i], change));
        surely_negative = vf_max(surely_negative, vf_sub(vf_sub(vf_splat(0), middle.of[i]), change));
    }
    return (reach){vf_less_equal(vf_min(surely_positive, surely_negative), leaf->margin),
                   vf_sub(vf_min(vf_min(leaf->z[0], leaf->z[1]), leaf->z[2]), leaf->error)};
}

VRC_INLINE vf splat_lane(const vf *lanes, size_t lane)
{
    float value;
    memcpy(&value, (const char *)lanes + lane * sizeof value, sizeof value);
    return vf_splat(value);
}

/* A bit for each ray that may hit one triangle of a leaf. */
VRC_INLINE uint32_t rays_at_triangle(const packet *p, const sheared_leaf *leaf, size_t lane)
{
    uint32_t rays = 0;
    for (size_t first = 0; first < PACKET; first += W) {
        sheared_leaf one = {.error = splat_lane(&leaf->error, lane),
                            .margin = splat_lane(&leaf->margin, lane)};
        for (size_t i = 0; i < 3; i++) {
            one.z[i] = splat_lane(&leaf->z[i], lane);
            one.x[i] = vf_mul_add(one.z[i], vf_load(p->aside[0] + first), splat_lane(&leaf->x[i], lane));
            one.y[i] = vf_mul_add(one.z[i], vf_load(p->aside[1] + first), splat_lane(&leaf->y[i], lane));
        }
        const weights corners = weigh(one.x, one.y);
        const reach found = keep_in_range(may_cross(&one, corners), crossing_span(&one, corners),
                                          vf_load(p->start + first), vf_load(p->end + first));
        rays |= vm_bits(found.lanes) << first;
    }
    return rays;
}

/* Returns how many triangles it tried. */
VRC_INLINE unsigned meet_leaf(const vrc_ray *rays, packet *p, const float *leaf, vrc_hit *hits)
{
    sheared_leaf sheared;
    shear_leaf(&p->middle, 0, p->fan, leaf, &sheared);
    reach crossed = packet_leaf_test(p, &sheared);
    crossed.lanes = vm_and(crossed.lanes, used_lanes(leaf));
    unsigned tried = 0;
    for (vi keys = keys_of(crossed); keys_before(keys, key_beyond(p->leaving.end)); tried++) {
        const size_t lane = (size_t)(take_least(&keys) & LANE_BITS);
        uint32_t bits = rays_at_triangle(p, &sheared, lane);
        if (!bits) continue;
        const vrc_vec3 normal = lane_normal(leaf + lane);
        for (; bits; bits &= bits - 1) {
            const unsigned i = vrc_lowest_bit(bits);
            tracer *r = &p->tracers[i];
            vrc_ray_intersection intersection;
            if (!cross_lane(&rays[i], r, leaf + lane, &intersection)) continue;
            vrc_write_ray_hit(&rays[i], &intersection, normal, r->number, (vrc_instance){0, 0}, &hits[i]);
            p->end[i] = r->slabs.end;
        }
    }
    p->leaving.end = largest_end(p);
    return tried;
}

/* False when the rays are no packet after all, or would do better alone. The hits are then of no use. */
static bool cast_packet(const vrc_mesh *mesh, const vrc_ray *rays, vrc_hit *hits)
{
    packet p;
    if (!make_packet(rays, &p)) return false;
    for (size_t i = 0; i < PACKET; i++) hits[i] = vrc_miss();
    unsigned steps = 0;
    walk_stack stack;
    for (walk w = begin_walk(&mesh->bvh, &stack); next_leaf(&w, packet_node_test, &p, p.leaving.end);) {
        if (steps > MOST_PACKET_STEPS) return false;
        steps += 1 + meet_leaf(rays, &p, current_leaf(&w), hits);
    }
    return true;
}

#endif
