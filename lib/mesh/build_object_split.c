/* Object splits by binned SAH (Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies", 2007).
 * The cost counts whole leaves, because a partly filled leaf costs as much as a full one. */
#include "mesh/build_split.h"

enum { MAX_BINS = 32, BLOCK = 128 };

typedef struct bins {
    int count;
    float start[4], scale[4]; /* A primitive's bin on each axis is (min + max - start) * scale. */
    box bounds[3][MAX_BINS];
    uint32_t prims[3][MAX_BINS];
} bins;

/* Fits the bins to the centroids of every `step`th primitive. Returns the scale for areas. */
static float place_bins(bins *b, const vrc_prim_ref *prims, uint32_t count, uint32_t step)
{
    box centres = empty_box(), all = empty_box();
    for (uint32_t i = 0; i < count; i += step) {
        const box prim = prim_box(&prims[i]);
        const vf centre = vf_add(prim.min, prim.max);
        centres = box_union(centres, (box){centre, centre});
        all = box_union(all, prim);
    }
    float spread[4];
    vf_store(spread, vf_sub(centres.max, centres.min));
    vf_store(b->start, centres.min);
    b->count = count < 1024 ? MAX_BINS / 2 : MAX_BINS;
    for (int axis = 0; axis < 3; axis++)
        b->scale[axis] = spread[axis] > 1e-35f ? 0.999f * (float)b->count / spread[axis] : 0;
    b->scale[3] = 0;
    return unit_scale(all);
}

static void fill_bins(bins *b, const vrc_prim_ref *prims, uint32_t count, uint32_t step)
{
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < b->count; i++) b->bounds[axis][i] = empty_box(), b->prims[axis][i] = 0;

    const vf start = vf_load(b->start), scale = vf_load(b->scale);
    for (uint32_t i = 0; i < count; i += step) {
        const box prim = prim_box(&prims[i]);
        int32_t bin[4];
        vi_store(bin, vf_truncate(vf_mul(vf_sub(vf_add(prim.min, prim.max), start), scale)));
        for (int axis = 0; axis < 3; axis++) {
            b->bounds[axis][bin[axis]] = box_union(b->bounds[axis][bin[axis]], prim);
            b->prims[axis][bin[axis]] += step;
        }
    }
}

/* The sum of the first three lanes is the cost of one side. */
VRC_INLINE vf cost_terms(box b, vf scale, uint32_t leaves)
{
    const vf side = vf_mul(vf_sub(b.max, b.min), scale);
    return vf_mul(vf_mul_add(side, vf_rotate_xyz(side), vf_splat(VRC_LEAF_AREA / 3)),
                  vf_splat((float)(int32_t)leaves));
}

static vrc_split find_best_split(const bins *b, unsigned width, float scale)
{
    const unsigned shift = vrc_lowest_bit(width);
    const vf scales = vf_load((const float[]){scale, scale, scale, 0});
    int best_axis = -1, best_bin = 0;
    float best_cost = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (b->scale[axis] == 0) continue;

        /* The first and last bins are never empty, so every split has primitives on both sides. */
        vf right_terms[MAX_BINS];
        box bounds = empty_box();
        uint32_t prims = width - 1;
        for (int i = b->count - 1; i > 0; i--) {
            bounds = box_union(bounds, b->bounds[axis][i]);
            prims += b->prims[axis][i];
            right_terms[i] = cost_terms(bounds, scales, prims >> shift);
        }
        bounds = empty_box();
        prims = width - 1;
        for (int i = 1; i < b->count; i++) {
            bounds = box_union(bounds, b->bounds[axis][i - 1]);
            prims += b->prims[axis][i - 1];
            const vf terms = vf_add(cost_terms(bounds, scales, prims >> shift), right_terms[i]);
            const vf turned = vf_rotate_xyz(terms);
            const float cost = lane_of(vf_add(vf_add(terms, turned), vf_rotate_xyz(turned)), 0);
            if (cost < best_cost) best_cost = cost, best_axis = axis, best_bin = i;
        }
    }
    if (best_axis < 0) return (vrc_split){.axis = -1};
    vrc_split best = {best_axis, b->start[best_axis],       b->scale[best_axis], (float)best_bin, best_cost,
                      scale,     {empty_box(), empty_box()}};
    for (int i = 0; i < best_bin; i++) best.bounds[0] = box_union(best.bounds[0], b->bounds[best_axis][i]);
    for (int i = best_bin; i < b->count; i++)
        best.bounds[1] = box_union(best.bounds[1], b->bounds[best_axis][i]);
    return best;
}

vrc_split vrc_find_object_split(const vrc_prim_ref *prims, uint32_t count, unsigned width, uint32_t samples)
{
    const uint32_t step = vrc_sample_step(count, samples);
    bins b;
    const float scale = place_bins(&b, prims, count, step);
    fill_bins(&b, prims, count, step);
    return find_best_split(&b, width, scale);
}

/* Lists the primitives that belong on the other side of the split, and returns their count. */
VRC_INLINE uint32_t find_misplaced(const vrc_prim_ref *prims, uint32_t count, const vrc_split *split,
                                   bool want_left, uint8_t *misplaced)
{
    const float start = split->start, factor = split->factor, bin = split->bin;
    const int axis = split->axis;
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float *words = (const float *)&prims[i];
        misplaced[found] = (uint8_t)i;
        found += ((words[axis] + words[4 + axis] - start) * factor < bin) != want_left;
    }
    return found;
}

VRC_INLINE void swap(vrc_prim_ref *a, vrc_prim_ref *b)
{
    const vrc_prim_ref kept = *a;
    *a = *b, *b = kept;
}

/* Scans a block from each end and then swaps their misplaced primitives. This avoids an unpredictable branch
 * for each primitive (Edelkamp and Weiss, "BlockQuicksort", 2016). */
uint32_t vrc_partition(vrc_prim_ref *prims, uint32_t count, const vrc_split *split)
{
    uint8_t left[BLOCK], right[BLOCK];
    uint32_t left_count = 0, right_count = 0;
    vrc_prim_ref *low = prims, *high = prims + count, *left_block = low, *right_block = high;
    while (low < high) {
        const uint32_t remaining = (uint32_t)(high - low),
                       available = left_count || right_count ? remaining : (remaining + 1) / 2;
        const uint32_t size = available < BLOCK ? available : BLOCK;
        if (!left_count) {
            left_count = find_misplaced(left_block = low, size, split, true, left);
            low += size;
        } else {
            high -= size;
            right_count = find_misplaced(right_block = high, size, split, false, right);
        }
        while (left_count && right_count)
            swap(left_block + left[--left_count], right_block + right[--right_count]);
    }
    /* One block may still have misplaced primitives. They move to its inner end. */
    while (left_count) swap(left_block + left[--left_count], --low);
    for (uint32_t i = 0; i < right_count; i++) swap(right_block + right[i], low++);
    return (uint32_t)(low - prims);
}
