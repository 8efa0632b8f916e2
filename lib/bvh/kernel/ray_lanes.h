/* Rays and instance transforms with one in each lane, for batches. */
#ifndef VRC_BVH_KERNEL_RAY_LANES_H
#define VRC_BVH_KERNEL_RAY_LANES_H

#include "bvh/kernel/ray_triangle.h"

#define HALF_W (W / 2)

/* The range of a direction's largest component in a batch. Within it, no t of a certain hit underflows. */
#define MAX_BATCH_UNIT 0x1p40f

VRC_INLINE void transpose_quads(const vf from[4], vf to[4])
{
    const vf a = vf_zip_low(from[0], from[2]), b = vf_zip_low(from[1], from[3]);
    const vf c = vf_zip_high(from[0], from[2]), d = vf_zip_high(from[1], from[3]);
    to[0] = vf_zip_low(a, b), to[1] = vf_zip_high(a, b), to[2] = vf_zip_low(c, d), to[3] = vf_zip_high(c, d);
}

/* Reads four words, from `word` on, of each lane's record. */
VRC_INLINE void gather_words(const float *const records[VRC_LANES], size_t word, vf rows[4])
{
    const vf quads[4] = {vf_load_quads(records, word), vf_load_quads(records + 1, word),
                         vf_load_quads(records + 2, word), vf_load_quads(records + 3, word)};
    transpose_quads(quads, rows);
}

VRC_INLINE void scatter_words(float *const records[VRC_LANES], size_t word, vf a, vf b, vf c, vf d)
{
    vf quads[4];
    transpose_quads((const vf[4]){a, b, c, d}, quads);
    for (size_t i = 0; i < 4; i++) vf_store_quads(records + i, word, quads[i]);
}

VRC_INLINE vf vf_splat_bits(uint32_t bits) { return vf_from_bits(vi_splat((int32_t)bits)); }
VRC_INLINE vf vf_negate(vf a) { return vf_sub(vf_splat(0), a); }

/* The inverse of vm_bits. */
VRC_INLINE vm vm_from_bits(uint32_t bits)
{
    static const int32_t lane_bits[VRC_MAX_WIDTH] = {0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                                     0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                                     0x1000, 0x2000, 0x4000, 0x8000};
    return vi_less(vi_splat(0), vi_and(vi_splat((int32_t)bits), vi_load(lane_bits)));
}

/* The low or the high half of a vector's lanes, as doubles. */
VRC_INLINE vd widen(const vf *lanes, size_t half)
{
    return vd_load_floats((const float *)lanes + half * HALF_W);
}

typedef struct ray_lanes {
    vf origin[3], t_min, direction[3], t_max; /* t_max is at most FLT_MAX. */
} ray_lanes;

VRC_INLINE void gather_rays(const float *const rays[VRC_LANES], ray_lanes *lanes)
{
    vf o[4], d[4];
    gather_words(rays, 0, o);
    gather_words(rays, 4, d);
    const vf t_max = vf_select(vf_less(vf_splat(FLT_MAX), d[3]), vf_splat(FLT_MAX), d[3]);
    *lanes = (ray_lanes){{o[0], o[1], o[2]}, o[3], {d[0], d[1], d[2]}, t_max};
}

VRC_INLINE void prefetch_bytes(const void *array, size_t offset, size_t size)
{
    for (size_t byte = 0; byte < size; byte += 64) VRC_PREFETCH((const char *)array + offset + byte);
}

VRC_INLINE vf largest_magnitude(const vf v[3]) { return vf_max_abs(vf_max_abs(v[0], v[1]), v[2]); }

/* The valid rays that do not start behind their origin, and whose `unit` is of ordinary size. */
VRC_INLINE vm batchable_rays(const ray_lanes *rays, vf unit)
{
    vm lanes = vm_and(vf_less_equal(vf_splat(0), rays->t_min), vf_less_equal(rays->t_min, rays->t_max));
    for (size_t axis = 0; axis < 3; axis++)
        lanes = vm_and(lanes, vm_and(vf_less_equal(vf_abs(rays->origin[axis]), vf_splat(VRC_MAX_COORDINATE)),
                                     vf_less_equal(vf_abs(rays->direction[axis]), vf_splat(MAX_BATCH_UNIT))));
    return vm_and(lanes, vf_less_equal(vf_splat(1 / MAX_BATCH_UNIT), unit));
}

/* Each direction's dominant axis, as vrc_largest_axis chooses it. x comes before y, and y before z. */
typedef struct dominant_axes {
    vm is_x, is_y;
    vf unit; /* The direction's magnitude along that axis. */
} dominant_axes;

VRC_INLINE dominant_axes find_dominant_axes(const vf direction[3])
{
    const vf unit = largest_magnitude(direction);
    return (dominant_axes){vf_less_equal(unit, vf_abs(direction[0])),
                           vf_less_equal(unit, vf_abs(direction[1])), unit};
}

/* Permutes coordinates cyclically, so that the dominant axis is last. */
VRC_INLINE void permute_lanes(dominant_axes axes, const vf from[3], vf to[3])
{
    to[0] = vf_select(axes.is_x, from[1], vf_select(axes.is_y, from[2], from[0]));
    to[1] = vf_select(axes.is_x, from[2], vf_select(axes.is_y, from[0], from[1]));
    to[2] = vf_select(axes.is_x, from[0], vf_select(axes.is_y, from[1], from[2]));
}

/* The transform of a vrc_ray_target in each lane. A target without a pose has the identity. */
typedef struct transform_lanes {
    _Alignas(64) float pose[4][3][VRC_LANES]; /* The three axes, then the origin. */
    double inverse[3][3][VRC_LANES];
    float handedness[VRC_LANES]; /* -1 if mirrored. */
    float has_pose[VRC_LANES];   /* 1 or 0. */
    const vrc_pose *source[VRC_LANES];
} transform_lanes;

/* Sets `count` lanes from `first` on. */
VRC_INLINE void set_transforms(transform_lanes *lanes, size_t first, size_t count,
                               const vrc_ray_target *target)
{
    static const vrc_pose no_pose = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    static const dvec3 no_rows[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const vrc_ray_target t = *target;
    const float *pose = (const float *)(t.pose ? t.pose : &no_pose);
    const double *inverse = (const double *)(t.pose ? t.inverse_rows : no_rows);
    for (size_t word = 0; word < 12; word++) {
        const float value = pose[word];
        for (size_t i = 0; i < count; i++) lanes->pose[word / 3][word % 3][first + i] = value;
    }
    for (size_t word = 0; word < 9; word++) {
        const double value = inverse[word];
        for (size_t i = 0; i < count; i++) lanes->inverse[word / 3][word % 3][first + i] = value;
    }
    for (size_t i = first; i < first + count; i++) {
        lanes->handedness[i] = (float)(1 - 2 * (int)t.is_mirrored);
        lanes->has_pose[i] = (float)(t.pose != NULL);
        lanes->source[i] = t.pose;
    }
}

static void set_every_transform(transform_lanes *lanes, const vrc_ray_target *target)
{
    set_transforms(lanes, 0, W, target);
}

/* The lane must have been set before. */
VRC_INLINE void update_transform(transform_lanes *lanes, size_t lane, const vrc_ray_target *target)
{
    if (lanes->source[lane] != target->pose) set_transforms(lanes, lane, 1, target);
}

/* In the order of d3_dot. */
VRC_INLINE vd vd_dot(vd x, vd y, vd z, const vd v[3])
{
    return vd_add(vd_add(vd_mul(x, v[0]), vd_mul(y, v[1])), vd_mul(z, v[2]));
}

/* Transforms rays to mesh space in doubles, and rounds them once. The error bounds allow for that rounding.
 */
static void transform_rays(const transform_lanes *xf, const ray_lanes *world, ray_lanes *local)
{
    vd origin[3][2], direction[3][2];
    for (size_t half = 0, at = 0; half < 2; half++, at += HALF_W) {
        vd o[3], d[3];
        for (size_t axis = 0; axis < 3; axis++) {
            o[axis] = vd_sub(widen(&world->origin[axis], half), vd_load_floats(xf->pose[3][axis] + at));
            d[axis] = widen(&world->direction[axis], half);
        }
        for (size_t row = 0; row < 3; row++) {
            const vd x = vd_load(xf->inverse[row][0] + at), y = vd_load(xf->inverse[row][1] + at),
                     z = vd_load(xf->inverse[row][2] + at);
            origin[row][half] = vd_dot(x, y, z, o);
            direction[row][half] = vd_dot(x, y, z, d);
        }
    }
    for (size_t axis = 0; axis < 3; axis++) {
        local->origin[axis] = vf_from_doubles(origin[axis][0], origin[axis][1]);
        local->direction[axis] = vf_from_doubles(direction[axis][0], direction[axis][1]);
    }
    local->t_min = world->t_min, local->t_max = world->t_max;
}

/* Whether this kernel can traverse a target's BVH. A mesh may have been built for another kernel. */
VRC_INLINE bool is_batchable(const vrc_ray_target *target) { return target->bvh && target->bvh->width == W; }

VRC_INLINE bool is_split(const vrc_ray_target *target, uint32_t triangle)
{
    return target->split_bits && vrc_is_bit_set(target->split_bits, triangle);
}

VRC_INLINE void cast_alone(vrc_ray_batch *batch, const vrc_ray *ray, vrc_hit *hit)
{
    if (!batch->cast_one(batch, ray, hit)) *hit = vrc_miss();
}

#endif
