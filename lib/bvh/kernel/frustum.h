/* The frustum around a packet of rays with one origin, and its tests against nodes and leaves. */
#ifndef VRC_BVH_KERNEL_FRUSTUM_H
#define VRC_BVH_KERNEL_FRUSTUM_H

#include "bvh/kernel/ray_lanes.h"

enum { MAX_PACKET_SIZE = 64, MAX_PACKET_VECTORS = MAX_PACKET_SIZE / VRC_LANES };

/* The largest difference between the shears of a packet's rays. The error bounds of shear_leaf depend on it.
 */
#define MAX_PACKET_SPREAD 0.25f

/* Distance is measured along the first ray's dominant axis. That ray's shear is at most 1, so no ray's is
 * above 1 + MAX_PACKET_SPREAD. */
typedef struct frustum {
    vf unit[MAX_PACKET_VECTORS];            /* Each ray's distance for a unit of t. */
    vf shear_offset[MAX_PACKET_VECTORS][2]; /* Each ray's shear, less that of `middle`. */
    shear_ray middle;
    float shear_delta[2], max_shear_delta; /* Bounds on those offsets: for x and y, and for both. */
    float origin_max_abs;
    /* The near and the far plane of each permuted axis. */
    float slope[3][2], offset[3][2];
    uint32_t row[3][2];
    /* Whether the rays go both ways along x or y. A box is then entered through both of that axis's planes.
     */
    bool is_two_sided[2];
    float end;
} frustum;

/* The rays travel from `least` to `most` along an axis for each unit of distance. With u = 2^-24, those
 * values are within 3u of the truth. The slope, the two products and their difference add 4u. So a plane's
 * distance is wrong by less than 7u (|plane| + |origin|) |slope|, and the AABB margins are 16u. Returns
 * is_two_sided. */
VRC_INLINE bool bound_axis(frustum *f, size_t i, unsigned axis, float origin, float least, float most)
{
    const bool is_backward = least + most < 0;
    const float fastest = is_backward ? least : most, slowest = is_backward ? most : least;
    const float sign = is_backward ? -1.0f : 1.0f, margin = sign * f->origin_max_abs * VRC_AABB_MARGIN;
    const bool is_two_sided = sign * slowest < 0;
    f->slope[i][0] = sign / float_max(fabsf(fastest), 0x1p-60f);
    f->slope[i][1] = (is_two_sided ? -sign : sign) / float_max(fabsf(slowest), 0x1p-60f);
    f->offset[i][0] = (origin + margin) * f->slope[i][0];
    f->offset[i][1] = (origin - margin) * f->slope[i][1];
    f->row[i][0] = (2 * axis + is_backward) * VRC_LANES;
    f->row[i][1] = f->row[i][0] ^ VRC_LANES;
    return is_two_sided;
}

VRC_INLINE float first_lane(const vf *lanes)
{
    float value;
    memcpy(&value, lanes, sizeof value);
    return value;
}

/* Sets all but `end`. Returns false unless the rays are batchable, share their origin and are close together.
 */
static bool make_frustum(const ray_lanes *rays, size_t vectors, frustum *f)
{
    float o[3], d[3];
    for (size_t axis = 0; axis < 3; axis++)
        o[axis] = first_lane(&rays->origin[axis]), d[axis] = first_lane(&rays->direction[axis]);
    const unsigned z = vrc_largest_axis(d[0], d[1], d[2]),
                   xy[2] = {vrc_next_axis(z), vrc_next_axis(vrc_next_axis(z))};
    const float sign = copysignf(1, d[z]);
    for (size_t v = 0; v < vectors; v++) {
        f->unit[v] = vf_mul(rays[v].direction[z], vf_splat(sign));
        vm lanes = batchable_rays(&rays[v], f->unit[v]);
        for (size_t axis = 0; axis < 3; axis++)
            lanes = vm_and(lanes, vm_and(vf_less_equal(rays[v].origin[axis], vf_splat(o[axis])),
                                         vf_less_equal(vf_splat(o[axis]), rays[v].origin[axis])));
        if (vm_bits(lanes) != (1u << W) - 1) return false;
    }

    f->origin_max_abs = v3_max_abs(v3(o[0], o[1], o[2]));
    f->middle = (shear_ray){.row = {3 * VRC_LANES * xy[0], 3 * VRC_LANES * xy[1], 3 * VRC_LANES * z},
                            .origin = {o[xy[0]], o[xy[1]], o[z]},
                            .sign = sign,
                            .start = o[z] * sign};
    float spread = 0;
    for (size_t i = 0; i < 2; i++) {
        vf low = vf_splat(INFINITY), high = vf_splat(-INFINITY);
        for (size_t v = 0; v < vectors; v++) {
            const vf travel = vf_div(rays[v].direction[xy[i]], f->unit[v]);
            low = vf_min(low, travel), high = vf_max(high, travel), f->shear_offset[v][i] = travel;
        }
        const float least = vf_reduce_min(low), most = -vf_reduce_min(vf_negate(high)),
                    middle = 0.5f * (least + most);
        f->is_two_sided[i] = bound_axis(f, i, xy[i], o[xy[i]], least, most);
        f->middle.shear[i] = -middle;
        for (size_t v = 0; v < vectors; v++)
            f->shear_offset[v][i] = vf_sub(vf_splat(middle), f->shear_offset[v][i]);
        /* The added term covers the rounding of `middle` and of the offsets. */
        f->shear_delta[i] = (most - least) / 2 + 0x1p-22f;
        spread = float_max(spread, most - least);
    }
    bound_axis(f, 2, z, o[z], sign, sign);
    f->max_shear_delta = float_max(f->shear_delta[0], f->shear_delta[1]);
    return spread <= MAX_PACKET_SPREAD;
}

VRC_INLINE vf frustum_plane(const frustum *f, const float *node, size_t i, size_t side)
{
    return plane_distance(node + f->row[i][side], f->slope[i][side], f->offset[i][side]);
}

VRC_INLINE lane_hits frustum_node_test(const void *query, const float *node)
{
    const frustum *f = query;
    vf enter = vf_max(vf_max(frustum_plane(f, node, 0, 0), frustum_plane(f, node, 1, 0)),
                      vf_max(frustum_plane(f, node, 2, 0), vf_splat(0)));
    vf leave = vf_min(frustum_plane(f, node, 2, 1), vf_splat(f->end));
    for (size_t i = 0; i < 2; i++) {
        const vf other = frustum_plane(f, node, i, 1);
        if (VRC_UNLIKELY(f->is_two_sided[i]))
            enter = vf_max(enter, other);
        else
            leave = vf_min(leave, other);
    }
    return (lane_hits){vf_less_equal(enter, leave), enter};
}

/* A leaf as the middle ray sees it. An edge function is affine in the shear. Its derivatives, by_x and by_y,
 * are the same function with z in place of x or of y. */
typedef struct frustum_leaf {
    sheared_leaf corners;
    barycentrics middle, by_x, by_y;
} frustum_leaf;

/* The triangles that any ray in the frustum may hit. */
VRC_INLINE lane_hits frustum_leaf_test(const frustum *f, float origin_error, const float *leaf,
                                       frustum_leaf *out)
{
    sheared_leaf *c = &out->corners;
    shear_leaf(&f->middle, origin_error, f->max_shear_delta, leaf, c);
    out->middle = edge_functions(c->x, c->y), out->by_x = edge_functions(c->z, c->y),
    out->by_y = edge_functions(c->x, c->z);
    vf least[3], most[3];
    for (size_t i = 0; i < 3; i++) {
        const vf change = vf_mul_add(vf_abs(out->by_x.of[i]), vf_splat(f->shear_delta[0]),
                                     vf_mul(vf_abs(out->by_y.of[i]), vf_splat(f->shear_delta[1])));
        least[i] = vf_sub(out->middle.of[i], change), most[i] = vf_add(out->middle.of[i], change);
    }
    const vf mismatch = vf_min(vf_max(vf_max(least[0], least[1]), least[2]),
                               vf_negate(vf_min(vf_min(most[0], most[1]), most[2])));
    const vf nearest = vf_sub(vf_min(vf_min(c->z[0], c->z[1]), c->z[2]), c->error);
    return (lane_hits){vm_and(vm_and(used_lanes(leaf), vf_less_equal(nearest, vf_splat(f->end))),
                              vf_less_equal(mismatch, c->margin)),
                       nearest};
}

#endif
