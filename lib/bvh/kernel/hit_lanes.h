/* The exact test and the hit record, for a ray and a triangle in each lane.
 *
 * These are the operations of shape/triangle_ray.h, and of a scene's transform to world space, in the same
 * order. So the results have the same bits. The rare pairs that need more precision are reported as
 * undecided. */
#ifndef VRC_BVH_KERNEL_HIT_LANES_H
#define VRC_BVH_KERNEL_HIT_LANES_H

#include "bvh/kernel/ray_lanes.h"

/* A copy of a triangle that waits for the exact test. */
typedef struct candidate {
    float corners[3][3]; /* By axis, then by corner, as in a leaf. */
    uint32_t triangle;
    vrc_instance instance;
} candidate;

VRC_INLINE void copy_candidate(const float *lane, vrc_instance instance, candidate *c)
{
    for (size_t row = 0; row < 9; row++) c->corners[row / 3][row % 3] = lane[row * W];
    c->triangle = *vrc_leaf_indices(lane, W);
    c->instance = instance;
}

/* No ray hits a triangle with two equal corners, because two of its edge functions are exact opposites. */
static bool has_equal_corners(const candidate *c)
{
    const vrc_triangle t = vrc_leaf_triangle((const float *)c, 1, 0);
    return v3_equal(t.a, t.b) || v3_equal(t.b, t.c) || v3_equal(t.c, t.a);
}

enum {
    HIT_T,
    HIT_U,
    HIT_V,
    HIT_POSITION,
    HIT_NORMAL = HIT_POSITION + 3,
    HIT_BACK_FACE = HIT_NORMAL + 3,
    HIT_TRIANGLE,
    HIT_INSTANCE,
    HIT_GENERATION,
    HIT_ROWS
};

typedef struct hit_lanes {
    vf row[HIT_ROWS];
} hit_lanes;

VRC_INLINE void store_hits(const hit_lanes *hits, vrc_hit to[VRC_LANES])
{
    _Static_assert(sizeof(vrc_hit) == 16 * sizeof(float), "a hit is four quads");
    float *records[VRC_LANES];
    for (size_t i = 0; i < W; i++) records[i] = (float *)&to[i];
    const vf *h = hits->row, *p = h + HIT_POSITION, *n = h + HIT_NORMAL;
    scatter_words(records, 0, h[HIT_T], p[0], p[1], p[2]);
    scatter_words(records, 4, n[0], n[1], n[2], h[HIT_TRIANGLE]);
    scatter_words(records, 8, h[HIT_INSTANCE], h[HIT_GENERATION], h[HIT_U], h[HIT_V]);
    scatter_words(records, 12, n[0], n[1], n[2], h[HIT_BACK_FACE]);
}

/* The operands of the exact test, in floats. */
typedef struct exact_input {
    vf words[12];               /* Of the candidates. */
    vf origin[3], direction[3]; /* Permuted. */
    vf points[4][3];            /* Permuted: the corners or, under a transform, the pose's axes and origin. */
} exact_input;

VRC_INLINE vd vd_minor(vd a, vd b, vd c, vd d) { return vd_sub(vd_mul(a, b), vd_mul(c, d)); }

/* The corners relative to the ray's origin, in world space with permuted axes. */
VRC_INLINE void relative_corners(const exact_input *in, bool is_transformed, size_t half, vd corner[3][3])
{
    for (size_t axis = 0; axis < 3; axis++) {
        const vd origin = widen(&in->origin[axis], half);
        const vd p[3] = {widen(&in->points[0][axis], half), widen(&in->points[1][axis], half),
                         widen(&in->points[2][axis], half)};
        if (!is_transformed) {
            for (size_t i = 0; i < 3; i++) corner[i][axis] = vd_sub(p[i], origin);
            continue;
        }
        const vd offset = vd_sub(widen(&in->points[3][axis], half), origin);
        for (size_t i = 0; i < 3; i++)
            corner[i][axis] = vd_add(vd_dot(widen(&in->words[i], half), widen(&in->words[3 + i], half),
                                            widen(&in->words[6 + i], half), p),
                                     offset);
    }
}

/* Writes the front normal, and returns its length. */
VRC_INLINE vd front_normal(const exact_input *in, const transform_lanes *xf, size_t half, vd n[3])
{
    vd ab[3], ac[3];
    for (size_t axis = 0; axis < 3; axis++) {
        const vd a = widen(&in->words[3 * axis], half);
        ab[axis] = vd_sub(widen(&in->words[3 * axis + 1], half), a);
        ac[axis] = vd_sub(widen(&in->words[3 * axis + 2], half), a);
    }
    const vd local[3] = {vd_minor(ab[1], ac[2], ab[2], ac[1]), vd_minor(ab[2], ac[0], ab[0], ac[2]),
                         vd_minor(ab[0], ac[1], ab[1], ac[0])};
    for (size_t axis = 0; axis < 3; axis++) n[axis] = local[axis];
    for (size_t axis = 0, at = half * HALF_W; xf && axis < 3; axis++) {
        const vd world = vd_dot(vd_load(xf->inverse[0][axis] + at), vd_load(xf->inverse[1][axis] + at),
                                vd_load(xf->inverse[2][axis] + at), local);
        /* Even the identity would change the sign of a zero. */
        n[axis] = vd_if_less(vd_splat(0), vd_load_floats(xf->has_pose + at), world, local[axis]);
    }
    return vd_sqrt(vd_dot(n[0], n[1], n[2], n));
}

enum { SIDE_UNDECIDED = 2 };

/* The terms of the exact test for half of the lanes, before they are scaled. The divisions and the square
 * root are slow, so both halves start theirs before either half uses a result. */
typedef struct unscaled_hit {
    vd normal[3], length, inverse_length;
    vd wb, wc, depth, dz, scale;
    vd depth_limit; /* The depth counts as zero up to this. */
    vd sum_excess;  /* Not positive for a grazing ray. */
    vd signs;       /* Negative for a miss. */
} unscaled_hit;

VRC_INLINE void intersect_half(const exact_input *in, bool is_transformed, size_t half, unscaled_hit *h)
{
    const vd dx = widen(&in->direction[0], half), dy = widen(&in->direction[1], half),
             dz = widen(&in->direction[2], half);
    vd p[3][3], x[3], y[3];
    relative_corners(in, is_transformed, half, p);
    for (size_t i = 0; i < 3; i++)
        x[i] = vd_minor(p[i][0], dz, p[i][2], dx), y[i] = vd_minor(p[i][1], dz, p[i][2], dy);

    const vd bc = vd_mul(x[1], y[2]), ca = vd_mul(x[2], y[0]), ab = vd_mul(x[0], y[1]);
    const vd wa = vd_sub(bc, vd_mul(y[1], x[2])), wb = vd_sub(ca, vd_mul(y[2], x[0])),
             wc = vd_sub(ab, vd_mul(y[0], x[1]));
    const vd sum = vd_add(vd_add(wa, wb), wc), size = vd_add(vd_add(vd_abs(bc), vd_abs(ca)), vd_abs(ab));
    const vd za = vd_mul(wa, p[0][2]), zb = vd_mul(wb, p[1][2]);
    h->scale = vd_div(vd_splat(1), vd_mul(sum, dz));
    h->inverse_length = vd_div(vd_splat(1), h->length);
    h->wb = wb, h->wc = wc, h->dz = dz;
    h->depth = vd_add(vd_add(za, zb), vd_mul(wc, p[2][2]));
    h->depth_limit = vd_mul(vd_splat(0x1p-42), vd_add(vd_abs(za), vd_abs(zb)));
    h->sum_excess = vd_sub(vd_abs(sum), vd_add(vd_mul(vd_splat(0x1p-20), size), vd_splat(0x1p-400)));
    h->signs = vd_mul(vd_min(vd_min(wa, wb), wc), vd_max(vd_max(wa, wb), wc));
}

/* Writes the rows before HIT_BACK_FACE, and the side in that row: 1 for a hit from the side of the right-hand
 * normal, -1 from the other, 0 for a miss, or SIDE_UNDECIDED. */
VRC_INLINE void scale_half(const ray_lanes *rays, const unscaled_hit *h, size_t half,
                           vd out[HIT_BACK_FACE + 1])
{
    const vd zero = vd_splat(0), to_weight = vd_mul(h->scale, h->dz);
    const vd t = vd_if_less(h->depth_limit, vd_abs(h->depth), vd_mul(h->depth, h->scale), zero);
    out[HIT_T] = t;
    out[HIT_U] = vd_abs(vd_mul(h->wb, to_weight));
    out[HIT_V] = vd_abs(vd_mul(h->wc, to_weight));
    for (size_t axis = 0; axis < 3; axis++) {
        out[HIT_POSITION + axis] =
            vd_add(widen(&rays->origin[axis], half), vd_mul(widen(&rays->direction[axis], half), t));
        out[HIT_NORMAL + axis] = vd_mul(h->normal[axis], h->inverse_length);
    }
    const vd side =
        vd_if_less(zero, vd_min(h->length, h->sum_excess),
                   vd_if_less(zero, h->scale, vd_splat(-1), vd_splat(1)), vd_splat(SIDE_UNDECIDED));
    out[HIT_BACK_FACE] = vd_if_less(h->signs, zero, zero, side);
}

/* A bit for each lane. */
typedef struct exact_result {
    uint32_t hits, undecided;
} exact_result;

/* `xf` is NULL if no lane has a pose. A hit is within its ray's range, and on a front face if that is wanted.
 */
static VRC_NOINLINE exact_result intersect_lanes(const ray_lanes *rays,
                                                 const float *const candidates[VRC_LANES],
                                                 const transform_lanes *xf, bool wants_front_faces,
                                                 hit_lanes *out)
{
    exact_input in;
    for (size_t word = 0; word < 12; word += 4) gather_words(candidates, word, in.words + word);
    const dominant_axes axes = find_dominant_axes(rays->direction);
    permute_lanes(axes, rays->origin, in.origin);
    permute_lanes(axes, rays->direction, in.direction);
    for (size_t i = 0; !xf && i < 3; i++)
        permute_lanes(axes, (const vf[3]){in.words[i], in.words[3 + i], in.words[6 + i]}, in.points[i]);
    for (size_t i = 0; xf && i < 4; i++)
        permute_lanes(
            axes, (const vf[3]){vf_load(xf->pose[i][0]), vf_load(xf->pose[i][1]), vf_load(xf->pose[i][2])},
            in.points[i]);

    unscaled_hit h[2];
    for (size_t half = 0; half < 2; half++) h[half].length = front_normal(&in, xf, half, h[half].normal);
    for (size_t half = 0; half < 2; half++) intersect_half(&in, xf != NULL, half, &h[half]);
    vd halves[2][HIT_BACK_FACE + 1];
    for (size_t half = 0; half < 2; half++) scale_half(rays, &h[half], half, halves[half]);
    vf *row = out->row, side = vf_from_doubles(halves[0][HIT_BACK_FACE], halves[1][HIT_BACK_FACE]);
    if (xf) side = vf_mul(side, vf_load(xf->handedness));
    for (size_t i = 0; i < HIT_NORMAL; i++) row[i] = vf_from_doubles(halves[0][i], halves[1][i]);
    for (size_t i = HIT_NORMAL; i < HIT_BACK_FACE; i++)
        row[i] = vf_mul(vf_from_doubles(halves[0][i], halves[1][i]), side);
    row[HIT_BACK_FACE] = vf_select(vf_less(side, vf_splat(0)), vf_splat_bits(1), vf_splat(0));
    for (size_t i = 0; i < 3; i++) row[HIT_TRIANGLE + i] = in.words[9 + i];

    const vm in_range =
        vm_and(vf_less_equal(rays->t_min, row[HIT_T]), vf_less_equal(row[HIT_T], rays->t_max));
    const uint32_t undecided = vm_bits(vf_less(vf_splat(1), vf_abs(side)));
    const vm is_hit = vf_less(vf_splat(0), wants_front_faces ? side : vf_abs(side));
    return (exact_result){vm_bits(vm_and(is_hit, in_range)) & ~undecided, undecided};
}

#endif
