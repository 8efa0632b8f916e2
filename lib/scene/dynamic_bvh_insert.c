#include "scene/dynamic_bvh_insert.h"

#include "simd/baseline.h"

#include <string.h>

/* Nodes that a search may look into, for each level. It bounds the cost where many boxes overlap. */
enum { LOOKS_PER_LEVEL = 4 };

typedef struct node_search {
    const vrc_bvh *bvh;
    vrc_aabb box;
    int looks_left;
    bool has_best;
    float best_cost;
    uint32_t best;
} node_search;

/* What adding the box to each child costs: the area that it gains, and `share` of its whole area. */
static void price_children(const node_search *s, const float *node, float share, float *costs)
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
        const vf cost = vf_mul_add(after, vf_splat(share), vf_sub(after, before));
        vf_store(costs + lane, vf_select(vf_less_equal(vf_splat(0), old[0]), cost, vf_splat(INFINITY)));
    }
}

/* Branch and bound, cheapest child first. */
static void search_below(node_search *s, uint32_t link, unsigned depth, float cost)
{
    const unsigned width = s->bvh->width;
    const float *node = vrc_bvh_node_at(s->bvh, link);
    float costs[VRC_MAX_WIDTH] = {0};
    /* The node that takes the box comes a lane nearer to being split in two. The tiny share above it only
     * sends the search into the smaller of two boxes first. */
    price_children(s, node, depth == 1 ? 0.5f / (float)width : 0x1p-20f, costs);
    s->looks_left--;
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
        search_below(s, child, depth - 1, total);
        costs[cheapest] = INFINITY;
    } while (s->looks_left > 0);
}

uint32_t vrc_choose_node(const vrc_bvh *bvh, unsigned depth, vrc_aabb box)
{
    node_search s = {.bvh = bvh, .box = box, .looks_left = (int)depth * LOOKS_PER_LEVEL, .best = bvh->root};
    if (depth) search_below(&s, bvh->root, depth, 0);
    return s.best;
}

static void sort_by_keys(vrc_entry *entries, float *keys, unsigned count)
{
    for (unsigned i = 1; i < count; i++) {
        const vrc_entry entry = entries[i];
        const float key = keys[i];
        unsigned place = i;
        for (; place && keys[place - 1] > key; place--)
            entries[place] = entries[place - 1], keys[place] = keys[place - 1];
        entries[place] = entry, keys[place] = key;
    }
}

static vrc_vec3 twice_middle(vrc_aabb box) { return v3_add(box.min, box.max); }

void vrc_order_by_straying(vrc_entry *entries, unsigned count)
{
    vrc_vec3 middle = {0, 0, 0};
    for (unsigned i = 0; i < count; i++)
        middle = v3_add_scaled(middle, twice_middle(entries[i].box), 0.5f / (float)count);
    float keys[VRC_MAX_WIDTH + 1];
    for (unsigned i = 0; i < count; i++) {
        const vrc_vec3 farthest =
            v3_max(v3_sub(entries[i].box.max, middle), v3_sub(middle, entries[i].box.min));
        keys[i] = v3_dot(farthest, farthest);
    }
    sort_by_keys(entries, keys, count);
}

/* Lowers *best_cost, and returns the size of the first group, if a cut of this order beats it. Else zero. */
static unsigned cheaper_cut(const vrc_entry *entries, unsigned count, unsigned fewest, double *best_cost)
{
    double later[VRC_MAX_WIDTH + 1] = {0};
    vrc_aabb box = aabb_empty();
    for (unsigned i = count; i-- > 0;) {
        box = aabb_union(box, entries[i].box);
        later[i] = aabb_half_area(box);
    }
    unsigned best = 0;
    box = aabb_empty();
    for (unsigned size = 1; size + fewest <= count; size++) {
        box = aabb_union(box, entries[size - 1].box);
        const double cost = aabb_half_area(box) + later[size];
        if (size >= fewest && cost < *best_cost) *best_cost = cost, best = size;
    }
    return best;
}

unsigned vrc_choose_split(vrc_entry *entries, unsigned count, unsigned fewest)
{
    vrc_entry trial[VRC_MAX_WIDTH + 1];
    memcpy(trial, entries, count * sizeof *trial);
    double best_cost = INFINITY;
    unsigned best = fewest;
    for (int axis = 0; axis < 3; axis++) {
        float keys[VRC_MAX_WIDTH + 1];
        for (unsigned i = 0; i < count; i++) {
            const vrc_vec3 middle = twice_middle(trial[i].box);
            keys[i] = axis == 0 ? middle.x : axis == 1 ? middle.y : middle.z;
        }
        sort_by_keys(trial, keys, count);
        const unsigned size = cheaper_cut(trial, count, fewest, &best_cost);
        if (!size) continue;
        best = size;
        memcpy(entries, trial, count * sizeof *trial);
    }
    return best;
}
