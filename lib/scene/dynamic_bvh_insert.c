#include "scene/dynamic_bvh_insert.h"

#include "simd/baseline.h"

#include <string.h>

/* The search's budget of nodes for each level. It bounds the cost where many AABBs overlap. */
enum { VISITS_PER_LEVEL = 4 };

typedef struct node_search {
    const vrc_bvh *bvh;
    vrc_aabb box;
    int visits_left;
    bool has_best;
    float best_cost;
    uint32_t best;
} node_search;

/* The cost of inserting the AABB into each child: the area gained, plus area_weight times the new area. */
static void insertion_costs(const node_search *s, const float *node, float area_weight, float *costs)
{
    const size_t width = s->bvh->width;
    const float min[3] = {s->box.min.x, s->box.min.y, s->box.min.z};
    const float max[3] = {s->box.max.x, s->box.max.y, s->box.max.z};
    for (size_t lane = 0; lane < width; lane += VRC_LANES) {
        vf old[3], grown[3];
        for (size_t axis = 0; axis < 3; axis++) {
            const vf low = vf_load(node + 2 * axis * width + lane);
            const vf high = vf_load(node + (2 * axis + 1) * width + lane);
            old[axis] = vf_sub(high, low);
            grown[axis] = vf_sub(vf_max(high, vf_splat(max[axis])), vf_min(low, vf_splat(min[axis])));
        }
        const vf before = vf_mul_add(old[0], vf_add(old[1], old[2]), vf_mul(old[1], old[2]));
        const vf after = vf_mul_add(grown[0], vf_add(grown[1], grown[2]), vf_mul(grown[1], grown[2]));
        const vf cost = vf_mul_add(after, vf_splat(area_weight), vf_sub(after, before));
        vf_store(costs + lane, vf_select(vf_less_equal(vf_splat(0), old[0]), cost, vf_splat(INFINITY)));
    }
}

/* Branch and bound, cheapest child first. */
static void search_subtree(node_search *s, uint32_t ref, unsigned depth, float cost)
{
    const unsigned width = s->bvh->width;
    const float *node = vrc_bvh_node_at(s->bvh, ref);
    float costs[VRC_MAX_WIDTH] = {0};
    /* The node that receives the AABB is one lane closer to a split, which its weight accounts for. At higher
     * levels, the tiny weight only breaks ties in favour of the smaller AABB. */
    insertion_costs(s, node, depth == 1 ? 0.5f / (float)width : 0x1p-20f, costs);
    s->visits_left--;
    do {
        unsigned cheapest = 0;
        for (unsigned lane = 1; lane < width; lane++)
            cheapest = costs[lane] < costs[cheapest] ? lane : cheapest;
        const float total = cost + costs[cheapest];
        if (s->has_best && !(total < s->best_cost)) return;
        const uint32_t child = vrc_node_refs(node, width)[cheapest];
        if (depth == 1) {
            s->has_best = true, s->best_cost = total, s->best = child;
            return;
        }
        search_subtree(s, child, depth - 1, total);
        costs[cheapest] = INFINITY;
    } while (s->visits_left > 0);
}

uint32_t vrc_choose_node(const vrc_bvh *bvh, unsigned depth, vrc_aabb box)
{
    node_search s = {.bvh = bvh, .box = box, .visits_left = (int)depth * VISITS_PER_LEVEL, .best = bvh->root};
    if (depth) search_subtree(&s, bvh->root, depth, 0);
    return s.best;
}

static void sort_by_keys(vrc_bvh_entry *entries, float *keys, unsigned count)
{
    for (unsigned i = 1; i < count; i++) {
        const vrc_bvh_entry entry = entries[i];
        const float key = keys[i];
        unsigned place = i;
        for (; place && keys[place - 1] > key; place--)
            entries[place] = entries[place - 1], keys[place] = keys[place - 1];
        entries[place] = entry, keys[place] = key;
    }
}

static vrc_vec3 twice_center(vrc_aabb box) { return v3_add(box.min, box.max); }

void vrc_sort_by_distance_from_center(vrc_bvh_entry *entries, unsigned count)
{
    vrc_vec3 center = {0, 0, 0};
    for (unsigned i = 0; i < count; i++)
        center = v3_add_scaled(center, twice_center(entries[i].box), 0.5f / (float)count);
    float keys[VRC_MAX_WIDTH + 1];
    for (unsigned i = 0; i < count; i++) {
        const vrc_vec3 farthest =
            v3_max(v3_sub(entries[i].box.max, center), v3_sub(center, entries[i].box.min));
        keys[i] = v3_dot(farthest, farthest);
    }
    sort_by_keys(entries, keys, count);
}

/* If a split of this order costs less than *best_cost, updates it and returns the first group's size.
 * Otherwise returns zero. */
static unsigned find_cheaper_split(const vrc_bvh_entry *entries, unsigned count, unsigned min_count,
                                   double *best_cost)
{
    double later[VRC_MAX_WIDTH + 1] = {0};
    vrc_aabb box = aabb_empty();
    for (unsigned i = count; i-- > 0;) {
        box = aabb_union(box, entries[i].box);
        later[i] = aabb_half_area(box);
    }
    unsigned best = 0;
    box = aabb_empty();
    for (unsigned size = 1; size + min_count <= count; size++) {
        box = aabb_union(box, entries[size - 1].box);
        const double cost = aabb_half_area(box) + later[size];
        if (size >= min_count && cost < *best_cost) *best_cost = cost, best = size;
    }
    return best;
}

unsigned vrc_choose_split(vrc_bvh_entry *entries, unsigned count, unsigned min_count)
{
    vrc_bvh_entry trial[VRC_MAX_WIDTH + 1];
    memcpy(trial, entries, count * sizeof *trial);
    double best_cost = INFINITY;
    unsigned best = min_count;
    for (int axis = 0; axis < 3; axis++) {
        float keys[VRC_MAX_WIDTH + 1];
        for (unsigned i = 0; i < count; i++) {
            const vrc_vec3 center = twice_center(trial[i].box);
            keys[i] = axis == 0 ? center.x : axis == 1 ? center.y : center.z;
        }
        sort_by_keys(trial, keys, count);
        const unsigned size = find_cheaper_split(trial, count, min_count, &best_cost);
        if (!size) continue;
        best = size;
        memcpy(entries, trial, count * sizeof *trial);
    }
    return best;
}
