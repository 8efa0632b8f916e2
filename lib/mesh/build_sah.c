/* The binary tree: binned surface area heuristic (Wald, "On fast Construction of SAH-based Bounding Volume
 * Hierarchies", 2007), with the cost counted in whole leaves, since a leaf costs the same full or not. */
#include "mesh/build.h"
#include "simd/baseline.h"

enum {
    MOST_BINS = 32,
    BLOCK = 128,
    SAMPLES = 1024, /* A longer run is judged by about this many items, which fill the bins well enough. */
    /* Below this depth a run is simply halved. At most 26 halvings follow, so no tree is deeper than
     * VRC_MAX_DEPTH and no input costs more than that many passes. */
    DEEPEST_CHOICE = VRC_MAX_DEPTH - 28,
    ROUNDS = 7, /* Of one split a job, before each job finishes its whole subtree. */
    MOST_JOBS = 1 << ROUNDS,
    SMALL_JOB = 16384 /* Items that fit the cache, and are not worth sharing out. */
};

typedef struct box {
    vf min, max;
} box;

typedef struct bins {
    int count;
    float start[4], scale[4]; /* An item's bin on each axis is (min + max - start) * scale. */
    box bounds[3][MOST_BINS];
    uint32_t items[3][MOST_BINS];
} bins;

typedef struct cut {
    int axis, bin; /* Items in earlier bins go first. The axis is -1 when no cut divides them. */
} cut;

VRC_INLINE box empty_box(void) { return (box){vf_splat(INFINITY), vf_splat(-INFINITY)}; }
VRC_INLINE box join(box a, box b) { return (box){vf_min(a.min, b.min), vf_max(a.max, b.max)}; }

VRC_INLINE box item_box(const vrc_build_item *item)
{
    return (box){vf_load((const float *)item), vf_load((const float *)item + 4)};
}

/* `scale` brings the sides near 1, so that the area is neither infinite nor zero. */
VRC_INLINE float half_area(box b, vf scale)
{
    float side[4];
    vf_store(side, vf_mul(vf_sub(b.max, b.min), scale));
    return side[0] * (side[1] + side[2]) + side[1] * side[2];
}

/* Spreads the bins over the centres of every `step`th item, and returns the largest side of their box. */
static float place_bins(bins *b, const vrc_build_item *items, uint32_t count, uint32_t step)
{
    box centres = empty_box(), all = empty_box();
    for (uint32_t i = 0; i < count; i += step) {
        const box item = item_box(&items[i]);
        const vf centre = vf_add(item.min, item.max);
        centres = join(centres, (box){centre, centre});
        all = join(all, item);
    }
    float size[4], spread[4];
    vf_store(size, vf_sub(all.max, all.min));
    vf_store(spread, vf_sub(centres.max, centres.min));
    vf_store(b->start, centres.min);
    b->count = count < 64 ? MOST_BINS / 2 : MOST_BINS;
    for (int axis = 0; axis < 3; axis++)
        b->scale[axis] = spread[axis] > 1e-35f ? 0.999f * (float)b->count / spread[axis] : 0;
    b->scale[3] = 0;
    return v3_max_abs(v3(size[0], size[1], size[2]));
}

static void fill_bins(bins *b, const vrc_build_item *items, uint32_t count, uint32_t step)
{
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < b->count; i++) b->bounds[axis][i] = empty_box(), b->items[axis][i] = 0;

    const vf start = vf_load(b->start), scale = vf_load(b->scale);
    for (uint32_t i = 0; i < count; i += step) {
        const box item = item_box(&items[i]);
        int32_t bin[4];
        vi_store(bin, vf_truncate(vf_mul(vf_sub(vf_add(item.min, item.max), start), scale)));
        for (int axis = 0; axis < 3; axis++) {
            b->bounds[axis][bin[axis]] = join(b->bounds[axis][bin[axis]], item);
            b->items[axis][bin[axis]] += step;
        }
    }
}

static cut cheapest_cut(const bins *b, unsigned width, float largest_side)
{
    const vf scale = vf_splat(1 / float_max(largest_side, FLT_MIN));
    const unsigned shift = vrc_lowest_bit(width);
    cut best = {-1, 0};
    float best_cost = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        if (b->scale[axis] == 0) continue;

        /* The first and last bins are never empty, so every cut has items on both sides. */
        float later_cost[MOST_BINS];
        box bounds = empty_box();
        uint32_t items = width - 1;
        for (int i = b->count - 1; i > 0; i--) {
            bounds = join(bounds, b->bounds[axis][i]);
            items += b->items[axis][i];
            later_cost[i] = half_area(bounds, scale) * (float)(items >> shift);
        }
        bounds = empty_box();
        items = width - 1;
        for (int i = 1; i < b->count; i++) {
            bounds = join(bounds, b->bounds[axis][i - 1]);
            items += b->items[axis][i - 1];
            const float cost = half_area(bounds, scale) * (float)(items >> shift) + later_cost[i];
            if (cost < best_cost) best_cost = cost, best = (cut){axis, i};
        }
    }
    return best;
}

/* Notes which of `count` items belong on the other side of the cut, and returns how many do. */
VRC_INLINE uint32_t find_strays(const vrc_build_item *items, uint32_t count, const bins *b, cut at,
                                bool want_first, uint8_t *strays)
{
    const float start = b->start[at.axis], scale = b->scale[at.axis], bin = (float)at.bin;
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float *words = (const float *)&items[i];
        strays[found] = (uint8_t)i;
        found += ((words[at.axis] + words[4 + at.axis] - start) * scale < bin) != want_first;
    }
    return found;
}

VRC_INLINE void swap(vrc_build_item *a, vrc_build_item *b)
{
    const vrc_build_item kept = *a;
    *a = *b, *b = kept;
}

/* Looks at a block from each end and then swaps their strays, since a branch on each item's side could not be
 * predicted (Edelkamp and Weiss, "BlockQuicksort", 2016). */
static uint32_t partition(vrc_build_item *items, uint32_t count, const bins *b, cut at)
{
    uint8_t early[BLOCK], late[BLOCK];
    uint32_t early_count = 0, late_count = 0;
    vrc_build_item *low = items, *high = items + count, *early_block = low, *late_block = high;
    while (low < high) {
        const uint32_t left = (uint32_t)(high - low),
                       share = early_count || late_count ? left : (left + 1) / 2;
        const uint32_t size = share < BLOCK ? share : BLOCK;
        if (!early_count) {
            early_count = find_strays(early_block = low, size, b, at, true, early);
            low += size;
        } else {
            high -= size;
            late_count = find_strays(late_block = high, size, b, at, false, late);
        }
        while (early_count && late_count)
            swap(early_block + early[--early_count], late_block + late[--late_count]);
    }
    /* One block may have strays left, which go to its end that faces the other side. */
    while (early_count) swap(early_block + early[--early_count], --low);
    for (uint32_t i = 0; i < late_count; i++) swap(late_block + late[i], low++);
    return (uint32_t)(low - items);
}

static vrc_fork split(const vrc_build *build, vrc_branch branch, unsigned depth)
{
    vrc_build_item *items = build->items + branch.begin;
    const uint32_t count = branch.end - branch.begin;
    const uint32_t step = count / SAMPLES | 1; /* Odd, so as not to pick the same half of every quad. */
    bins b;
    cut at = {-1, 0};
    if (depth < DEEPEST_CHOICE) {
        const float largest_side = place_bins(&b, items, count, step);
        fill_bins(&b, items, count, step);
        at = cheapest_cut(&b, build->width, largest_side);
    }
    const uint32_t half_in_whole_leaves = (count + build->width - 1) / build->width / 2 * build->width;
    return (vrc_fork){.middle = branch.begin +
                                (at.axis < 0 ? half_in_whole_leaves : partition(items, count, &b, at))};
}

/* Splits down to the leaves, taking forks in turn from *next. Returns the branch's own. */
static uint32_t split_all(const vrc_build *build, vrc_branch branch, unsigned depth, uint32_t *next)
{
    if (vrc_branch_is_leaf(build, branch)) return 0;
    branch.fork = (*next)++;
    vrc_fork *fork = &build->forks[branch.fork];
    *fork = split(build, branch, depth);
    for (int side = 0; side < 2; side++)
        fork->child[side] = split_all(build, vrc_branch_half(build, branch, side), depth + 1, next);
    return branch.fork;
}

/* Jobs share nothing. A run of n items needs at most n - 1 forks, so it takes those with its own items'
 * indices but the last, and a job that splits once takes the one that its first half leaves over. */
typedef struct job {
    vrc_branch branch;
    uint32_t *link; /* Where the parent wants the branch's fork. */
    uint32_t forks_made;
    bool is_finished;
} job;

typedef struct job_round {
    const vrc_build *build;
    unsigned depth;
    uint32_t count;
    job jobs[MOST_JOBS];
} job_round;

static void run_job(void *context, uint32_t index)
{
    job_round *round = context;
    job *j = &round->jobs[index];
    j->is_finished = round->depth == ROUNDS || j->branch.end - j->branch.begin <= SMALL_JOB;
    if (j->is_finished) {
        uint32_t next = j->branch.begin;
        j->branch.fork = split_all(round->build, j->branch, round->depth, &next);
        j->forks_made = next - j->branch.begin;
    } else {
        const vrc_fork fork = split(round->build, j->branch, round->depth);
        j->branch.fork = fork.middle - 1;
        round->build->forks[j->branch.fork] = fork;
        j->forks_made = 1;
    }
    *j->link = j->branch.fork;
}

void vrc_build_split(vrc_build *build)
{
    build->root = (vrc_branch){0, build->desc->triangle_count, 0};
    job_round rounds[2];
    job_round *round = &rounds[0];
    round->build = build, round->depth = 0, round->count = 1;
    round->jobs[0] = (job){.branch = build->root, .link = &build->root.fork};

    while (round->count) {
        vrc_build_run(build, run_job, round, round->count);
        job_round *next = &rounds[(round->depth + 1) % 2];
        next->build = build, next->depth = round->depth + 1, next->count = 0;
        for (const job *j = round->jobs; j < round->jobs + round->count; j++) {
            build->fork_count += j->forks_made;
            for (int side = 0; side < 2 && !j->is_finished; side++)
                next->jobs[next->count++] = (job){.branch = vrc_branch_half(build, j->branch, side),
                                                  .link = &build->forks[j->branch.fork].child[side]};
        }
        round = next;
    }
}
