/* Builds the binary BVH top-down, in jobs that the caller's threads may run in any order. */
#include "core/memory.h"
#include "mesh/build_split.h"

#include <string.h>

enum {
    /* Beyond this depth a range is split in half. At most 27 halvings follow, which leaves one level of
     * VRC_MAX_DEPTH for the root of vrc_mesh::unique_bvh. No primitive is partitioned more often than that.
     */
    MAX_SAH_DEPTH = VRC_MAX_DEPTH - 28,
    LONG_RANGE = 1024,        /* A shorter range gets spatial splits only if its area is large. */
    LEAVES_PER_DIVISION = 16, /* The room for vrc_build_divide_leaves(). */
    JOB_LEVELS = 7, /* Jobs at a smaller depth make one split. Jobs at this depth build a subtree. */
    MAX_JOBS = 1 << JOB_LEVELS,
    SMALL_JOB = 16384 /* This many primitives fit the cache, so one job builds their subtree. */
};

/* A leaf's primitives, or with a count of zero the index of a draft node. */
typedef struct draft_child {
    uint32_t first, count;
} draft_child;

/* A node without bounds. Jobs cannot allocate, so each place for a primitive has a place for one of these.
 * Most are never touched. */
typedef struct draft_node {
    draft_child child[2];
} draft_node;

static uint32_t size_of(vrc_prim_range range) { return range.end - range.begin; }

/* Gives the left side its share of the room. Large primitives are the ones that get cut, so the shares follow
 * the sizes in a sample. */
static uint32_t room_for_left(const vrc_prim_ref *prims, vrc_prim_range range, uint32_t left_count,
                              float scale)
{
    float sizes[2] = {FLT_MIN, FLT_MIN};
    for (uint32_t i = 0, step = vrc_sample_step(size_of(range), 128); i < size_of(range); i += step)
        sizes[i >= left_count] += sqrtf(float_min(half_area(prim_box(&prims[i]), scale), 1));
    return (uint32_t)((range.limit - range.end) * (double)(sizes[0] / (sizes[0] + sizes[1])));
}

static bool is_large(const vrc_build *build, const vrc_split *split)
{
    const box bounds = box_union(split->bounds[0], split->bounds[1]);
    return half_area(bounds, split->scale) > 0.02f * core_area(build, split->scale);
}

static void split_range(const vrc_build *build, vrc_prim_range range, unsigned depth, vrc_prim_range sides[2])
{
    vrc_prim_ref *prims = build->prims + range.begin;
    uint32_t left_count = 0, left_room = 0;
    vrc_split split = {.axis = -1};
    const bool has_room = range.end < range.limit;
    /* A small sample would miss the few large primitives, which matter only in long ranges and for cuts. */
    const uint32_t samples = has_room || size_of(range) > LONG_RANGE ? 2048 : 128;
    if (depth < MAX_SAH_DEPTH) split = vrc_find_object_split(prims, size_of(range), build->width, samples);
    const bool may_cut =
        split.axis >= 0 && has_room && (size_of(range) > LONG_RANGE || is_large(build, &split));
    if (may_cut) vrc_try_spatial_split(build, &range, &split);
    if (split.axis >= 0) left_count = vrc_partition(prims, size_of(range), &split);
    if (left_count == 0 || left_count == size_of(range))
        left_count = vrc_chunks_of(size_of(range), build->width) / 2 * build->width;
    if (may_cut) left_room = room_for_left(prims, range, left_count, split.scale);

    /* The order within a side is free, so the right side moves by copying only its front to its end. */
    const uint32_t right_count = size_of(range) - left_count;
    const uint32_t moved = left_room < right_count ? left_room : right_count;
    memcpy(prims + size_of(range) + left_room - moved, prims + left_count, moved * sizeof *prims);
    const uint32_t middle = range.begin + left_count;
    sides[0] = (vrc_prim_range){range.begin, middle, middle + left_room};
    sides[1] = (vrc_prim_range){middle + left_room, range.end + left_room, range.limit};
}

/* Jobs share no data. A range with n places needs at most n - 1 draft nodes, so it uses the nodes of its
 * places except the last. A job that splits once uses the node that its left side leaves free. */
typedef struct job {
    vrc_prim_range range, sides[2];
    draft_child *result;
    uint32_t nodes_made;
    bool is_finished;
} job;

typedef struct job_level {
    const vrc_build *build;
    draft_node *drafts;
    unsigned depth;
    uint32_t count;
    job jobs[MAX_JOBS];
} job_level;

static draft_child build_subtree(const job_level *level, job *j, vrc_prim_range range, unsigned depth)
{
    if (size_of(range) <= level->build->width) return (draft_child){range.begin, size_of(range)};
    const uint32_t index = j->range.begin + j->nodes_made++;
    vrc_prim_range sides[2];
    split_range(level->build, range, depth, sides);
    for (int side = 0; side < 2; side++)
        level->drafts[index].child[side] = build_subtree(level, j, sides[side], depth + 1);
    return (draft_child){index, 0};
}

static void run_job(void *context, uint32_t index)
{
    job_level *level = context;
    job *j = &level->jobs[index];
    j->is_finished = level->depth == JOB_LEVELS || size_of(j->range) <= SMALL_JOB;
    if (j->is_finished) {
        *j->result = build_subtree(level, j, j->range, level->depth);
    } else {
        split_range(level->build, j->range, level->depth, j->sides);
        *j->result = (draft_child){j->sides[0].limit - 1, 0};
        j->nodes_made = 1;
    }
}

/* Returns the number of draft nodes. */
static uint32_t make_drafts(const vrc_build *build, draft_node *drafts, draft_child *root)
{
    job_level levels[2];
    job_level *level = &levels[0];
    level->build = build, level->drafts = drafts, level->depth = 0, level->count = 1;
    level->jobs[0] = (job){.range = {0, build->prim_count, build->prim_capacity}, .result = root};

    uint32_t count = 0;
    while (level->count) {
        vrc_build_run(build, run_job, level, level->count);
        job_level *next = &levels[(level->depth + 1) % 2];
        next->build = build, next->drafts = drafts, next->depth = level->depth + 1, next->count = 0;
        for (const job *j = level->jobs; j < level->jobs + level->count; j++) {
            count += j->nodes_made;
            for (int side = 0; side < 2 && !j->is_finished; side++)
                next->jobs[next->count++] =
                    (job){.range = j->sides[side], .result = &drafts[j->result->first].child[side]};
        }
        level = next;
    }
    return count;
}

/* Makes the binary nodes of a subtree in pre-order, and returns the first. */
static uint32_t make_nodes(vrc_build *build, const draft_node *drafts, draft_child from, uint32_t parent)
{
    if (from.count) return add_leaf_node(build, from.first, from.count, parent);
    const uint32_t index = build->node_count++;
    vrc_binary_node *node = &build->nodes[index];
    *node = (vrc_binary_node){.parent = parent};
    for (int side = 0; side < 2; side++)
        node->child[side] = make_nodes(build, drafts, drafts[from.first].child[side], index);
    fit_node(build, node);
    return index;
}

static vrc_aabb find_core(const vrc_build *build)
{
    vrc_aabb core = aabb_empty();
    for (uint32_t i = 0; i < build->prim_count; i += vrc_sample_step(build->prim_count, 64)) {
        const vrc_vec3 centre = v3_scale(v3_add(build->prims[i].min, build->prims[i].max), 0.5f);
        core = aabb_union(core, (vrc_aabb){centre, centre});
    }
    return core;
}

bool vrc_build_sah(vrc_build *build)
{
    if (!build->prim_count) return true;
    build->core = find_core(build);
    draft_node *drafts = vrc_allocate(build->allocator, build->prim_capacity, sizeof *drafts);
    if (!drafts) return false;
    draft_child root;
    const uint32_t node_count = 2 * make_drafts(build, drafts, &root) + 1;
    build->node_capacity = node_count + node_count / LEAVES_PER_DIVISION;
    build->nodes = vrc_allocate_aligned(build->allocator, build->node_capacity, sizeof *build->nodes);
    if (build->nodes) {
        build->root = make_nodes(build, drafts, root, VRC_NO_NODE);
        build->scale = unit_scale(node_box(&build->nodes[build->root]));
        for (size_t i = 0; i < node_count; i++)
            build->nodes[i].area = half_area(node_box(&build->nodes[i]), build->scale);
    }
    vrc_release(build->allocator, drafts);
    return build->nodes != NULL;
}
