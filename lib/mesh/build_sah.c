/* Builds the binary BVH by binned SAH (Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies",
 * 2007). The cost counts whole leaves, because a partly filled leaf costs as much as a full one. */
#include "mesh/build.h"
#include "simd/baseline.h"

enum {
    MAX_BINS = 32,
    BLOCK = 128,
    SAMPLES = 1024, /* A larger range is binned from a sample of about this many primitives. */
    /* Beyond this depth a range is split in half. At most 26 halvings follow, so no BVH is deeper than
     * VRC_MAX_DEPTH, and no primitive is partitioned more often than that. */
    MAX_SAH_DEPTH = VRC_MAX_DEPTH - 28,
    JOB_LEVELS = 7, /* Jobs at a smaller depth make one split. Jobs at this depth build a subtree. */
    MAX_JOBS = 1 << JOB_LEVELS,
    SMALL_JOB = 16384 /* This many primitives fit the cache, so one job builds their subtree. */
};

typedef struct box {
    vf min, max;
} box;

typedef struct bins {
    int count;
    float start[4], scale[4]; /* A primitive's bin on each axis is (min + max - start) * scale. */
    box bounds[3][MAX_BINS];
    uint32_t prims[3][MAX_BINS];
} bins;

typedef struct split {
    int axis, bin; /* Primitives in lower bins go left. The axis is -1 if no split exists. */
} split;

VRC_INLINE box empty_box(void) { return (box){vf_splat(INFINITY), vf_splat(-INFINITY)}; }
VRC_INLINE box box_union(box a, box b) { return (box){vf_min(a.min, b.min), vf_max(a.max, b.max)}; }

VRC_INLINE box prim_box(const vrc_prim_ref *prim)
{
    return (box){vf_load((const float *)prim), vf_load((const float *)prim + 4)};
}

/* `scale` brings the sides near 1, so that the area neither overflows nor underflows. */
VRC_INLINE float half_area(box b, vf scale)
{
    float side[4];
    vf_store(side, vf_mul(vf_sub(b.max, b.min), scale));
    return side[0] * (side[1] + side[2]) + side[1] * side[2];
}

/* Fits the bins to the centroids of every `step`th primitive. Returns the longest side of their AABB. */
static float place_bins(bins *b, const vrc_prim_ref *prims, uint32_t count, uint32_t step)
{
    box centres = empty_box(), all = empty_box();
    for (uint32_t i = 0; i < count; i += step) {
        const box prim = prim_box(&prims[i]);
        const vf centre = vf_add(prim.min, prim.max);
        centres = box_union(centres, (box){centre, centre});
        all = box_union(all, prim);
    }
    float size[4], spread[4];
    vf_store(size, vf_sub(all.max, all.min));
    vf_store(spread, vf_sub(centres.max, centres.min));
    vf_store(b->start, centres.min);
    b->count = count < 64 ? MAX_BINS / 2 : MAX_BINS;
    for (int axis = 0; axis < 3; axis++)
        b->scale[axis] = spread[axis] > 1e-35f ? 0.999f * (float)b->count / spread[axis] : 0;
    b->scale[3] = 0;
    return v3_max_abs(v3(size[0], size[1], size[2]));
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

static split find_best_split(const bins *b, unsigned width, float largest_side)
{
    const vf scale = vf_splat(1 / float_max(largest_side, FLT_MIN));
    const unsigned shift = vrc_lowest_bit(width);
    split best = {-1, 0};
    float best_cost = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (b->scale[axis] == 0) continue;

        /* The first and last bins are never empty, so every split has primitives on both sides. */
        float right_cost[MAX_BINS];
        box bounds = empty_box();
        uint32_t prims = width - 1;
        for (int i = b->count - 1; i > 0; i--) {
            bounds = box_union(bounds, b->bounds[axis][i]);
            prims += b->prims[axis][i];
            right_cost[i] = half_area(bounds, scale) * (float)(prims >> shift);
        }
        bounds = empty_box();
        prims = width - 1;
        for (int i = 1; i < b->count; i++) {
            bounds = box_union(bounds, b->bounds[axis][i - 1]);
            prims += b->prims[axis][i - 1];
            const float cost = half_area(bounds, scale) * (float)(prims >> shift) + right_cost[i];
            if (cost < best_cost) best_cost = cost, best = (split){axis, i};
        }
    }
    return best;
}

/* Lists the primitives that belong on the other side of the split, and returns their count. */
VRC_INLINE uint32_t find_misplaced(const vrc_prim_ref *prims, uint32_t count, const bins *b, split at,
                                   bool want_left, uint8_t *misplaced)
{
    const float start = b->start[at.axis], scale = b->scale[at.axis], bin = (float)at.bin;
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float *words = (const float *)&prims[i];
        misplaced[found] = (uint8_t)i;
        found += ((words[at.axis] + words[4 + at.axis] - start) * scale < bin) != want_left;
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
static uint32_t partition(vrc_prim_ref *prims, uint32_t count, const bins *b, split at)
{
    uint8_t left[BLOCK], right[BLOCK];
    uint32_t left_count = 0, right_count = 0;
    vrc_prim_ref *low = prims, *high = prims + count, *left_block = low, *right_block = high;
    while (low < high) {
        const uint32_t remaining = (uint32_t)(high - low),
                       available = left_count || right_count ? remaining : (remaining + 1) / 2;
        const uint32_t size = available < BLOCK ? available : BLOCK;
        if (!left_count) {
            left_count = find_misplaced(left_block = low, size, b, at, true, left);
            low += size;
        } else {
            high -= size;
            right_count = find_misplaced(right_block = high, size, b, at, false, right);
        }
        while (left_count && right_count)
            swap(left_block + left[--left_count], right_block + right[--right_count]);
    }
    /* One block may still have misplaced primitives. They move to its inner end. */
    while (left_count) swap(left_block + left[--left_count], --low);
    for (uint32_t i = 0; i < right_count; i++) swap(right_block + right[i], low++);
    return (uint32_t)(low - prims);
}

static vrc_binary_node split_range(const vrc_build *build, vrc_prim_range range, unsigned depth)
{
    vrc_prim_ref *prims = build->prims + range.begin;
    const uint32_t count = range.end - range.begin;
    const uint32_t step = count / SAMPLES | 1; /* Odd, so as not to pick the same half of every quad. */
    bins b;
    split at = {-1, 0};
    if (depth < MAX_SAH_DEPTH) {
        const float largest_side = place_bins(&b, prims, count, step);
        fill_bins(&b, prims, count, step);
        at = find_best_split(&b, build->width, largest_side);
    }
    const uint32_t half_in_whole_leaves = (count + build->width - 1) / build->width / 2 * build->width;
    return (vrc_binary_node){
        .middle = range.begin + (at.axis < 0 ? half_in_whole_leaves : partition(prims, count, &b, at))};
}

/* Splits down to the leaves, allocating binary nodes from *next. Returns the range's node. */
static uint32_t build_subtree(const vrc_build *build, vrc_prim_range range, unsigned depth, uint32_t *next)
{
    if (vrc_range_is_leaf(build, range)) return 0;
    range.node = (*next)++;
    vrc_binary_node *node = &build->nodes[range.node];
    *node = split_range(build, range, depth);
    for (int side = 0; side < 2; side++)
        node->child[side] = build_subtree(build, vrc_range_child(build, range, side), depth + 1, next);
    return range.node;
}

/* Jobs share no data. A range of n primitives needs at most n - 1 binary nodes, so it uses its primitives'
 * slots except the last. A job that splits once uses the slot that its left child leaves free. */
typedef struct job {
    vrc_prim_range range;
    uint32_t *parent_slot; /* Receives the index of the range's node. */
    uint32_t nodes_made;
    bool is_finished;
} job;

typedef struct job_level {
    const vrc_build *build;
    unsigned depth;
    uint32_t count;
    job jobs[MAX_JOBS];
} job_level;

static void run_job(void *context, uint32_t index)
{
    job_level *level = context;
    job *j = &level->jobs[index];
    j->is_finished = level->depth == JOB_LEVELS || j->range.end - j->range.begin <= SMALL_JOB;
    if (j->is_finished) {
        uint32_t next = j->range.begin;
        j->range.node = build_subtree(level->build, j->range, level->depth, &next);
        j->nodes_made = next - j->range.begin;
    } else {
        const vrc_binary_node node = split_range(level->build, j->range, level->depth);
        j->range.node = node.middle - 1;
        level->build->nodes[j->range.node] = node;
        j->nodes_made = 1;
    }
    *j->parent_slot = j->range.node;
}

void vrc_build_sah(vrc_build *build)
{
    build->root = (vrc_prim_range){0, build->desc->triangle_count, 0};
    job_level levels[2];
    job_level *level = &levels[0];
    level->build = build, level->depth = 0, level->count = 1;
    level->jobs[0] = (job){.range = build->root, .parent_slot = &build->root.node};

    while (level->count) {
        vrc_build_run(build, run_job, level, level->count);
        job_level *next = &levels[(level->depth + 1) % 2];
        next->build = build, next->depth = level->depth + 1, next->count = 0;
        for (const job *j = level->jobs; j < level->jobs + level->count; j++) {
            build->node_count += j->nodes_made;
            for (int side = 0; side < 2 && !j->is_finished; side++)
                next->jobs[next->count++] = (job){.range = vrc_range_child(build, j->range, side),
                                                  .parent_slot = &build->nodes[j->range.node].child[side]};
        }
        level = next;
    }
}
