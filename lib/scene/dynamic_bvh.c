#include "scene/dynamic_bvh.h"

#include "core/memory.h"
#include "scene/dynamic_bvh_insert.h"

#include <string.h>

#define NO_NODE UINT32_MAX

static unsigned min_children(const vrc_dynamic_bvh *t) { return (3 * t->bvh.width + 7) / 8; }
static size_t node_size(const vrc_dynamic_bvh *t) { return VRC_NODE_ROWS * sizeof(float) * t->bvh.width; }
static uint32_t ref_of(const vrc_dynamic_bvh *t, uint32_t n)
{
    return n * (uint32_t)(node_size(t) / VRC_REF_UNIT);
}
static uint32_t node_of(const vrc_dynamic_bvh *t, uint32_t ref) { return ref / ref_of(t, 1); }
static float *rows_of(const vrc_dynamic_bvh *t, uint32_t n) { return vrc_bvh_node_at(&t->bvh, ref_of(t, n)); }
static uint32_t root_of(const vrc_dynamic_bvh *t) { return node_of(t, t->bvh.root); }
static uint32_t item_ref(uint32_t item) { return 2 * item + 1; }

static vrc_bvh_entry entry_at(const vrc_dynamic_bvh *t, uint32_t n, unsigned lane)
{
    const float *rows = rows_of(t, n);
    return (vrc_bvh_entry){vrc_node_aabb(rows, t->bvh.width, lane), vrc_node_refs(rows, t->bvh.width)[lane]};
}

static void mark_changed(vrc_dynamic_bvh *t, uint32_t n)
{
    for (; n != NO_NODE && t->nodes[n].changed_at != t->revision; n = t->nodes[n].parent)
        t->nodes[n].changed_at = t->revision;
}

static void set_entry(vrc_dynamic_bvh *t, uint32_t n, unsigned lane, vrc_bvh_entry entry)
{
    vrc_node_set(rows_of(t, n), t->bvh.width, lane, entry.box, entry.ref);
    mark_changed(t, n);
}

static unsigned lane_of(const vrc_dynamic_bvh *t, uint32_t n, uint32_t ref)
{
    const uint32_t *refs = vrc_node_refs(rows_of(t, n), t->bvh.width);
    unsigned lane = 0;
    while (refs[lane] != ref) lane++;
    return lane;
}

/* The entry for a node in its parent. */
static vrc_bvh_entry entry_for(const vrc_dynamic_bvh *t, uint32_t n)
{
    vrc_bvh_entry whole = {aabb_empty(), ref_of(t, n)};
    for (unsigned lane = 0; lane < t->nodes[n].count; lane++)
        whole.box = aabb_union(whole.box, entry_at(t, n, lane).box);
    return whole;
}

static void append(vrc_dynamic_bvh *t, uint32_t n, vrc_bvh_entry entry)
{
    set_entry(t, n, t->nodes[n].count++, entry);
    if (vrc_ref_is_leaf(entry.ref))
        t->items[entry.ref >> 1].node = n;
    else
        t->nodes[node_of(t, entry.ref)].parent = n;
}

static void refill(vrc_dynamic_bvh *t, uint32_t n, const vrc_bvh_entry *entries, unsigned count)
{
    t->nodes[n].count = 0;
    for (unsigned i = 0; i < count; i++) append(t, n, entries[i]);
    for (unsigned lane = count; lane < t->bvh.width; lane++)
        set_entry(t, n, lane, (vrc_bvh_entry){aabb_empty(), 0});
}

static unsigned read_entries(const vrc_dynamic_bvh *t, uint32_t n, vrc_bvh_entry *entries)
{
    for (unsigned lane = 0; lane < t->nodes[n].count; lane++) entries[lane] = entry_at(t, n, lane);
    return t->nodes[n].count;
}

static uint32_t make_node(vrc_dynamic_bvh *t, unsigned level, const vrc_bvh_entry *entries, unsigned count)
{
    uint32_t n = t->first_free;
    if (n == NO_NODE)
        n = t->nodes_used++;
    else
        t->first_free = t->nodes[n].parent;
    t->nodes[n] = (vrc_node_info){.parent = NO_NODE, .level = (uint8_t)level};
    refill(t, n, entries, count);
    return n;
}

static void free_node(vrc_dynamic_bvh *t, uint32_t n)
{
    t->nodes[n].parent = t->first_free;
    t->first_free = n;
}

/* Refits the AABBs of a node's ancestors. */
static void refit(vrc_dynamic_bvh *t, uint32_t n)
{
    for (uint32_t parent; (parent = t->nodes[n].parent) != NO_NODE; n = parent) {
        const vrc_bvh_entry now = entry_for(t, n);
        const unsigned lane = lane_of(t, parent, now.ref);
        const vrc_aabb before = entry_at(t, parent, lane).box;
        if (aabb_contains(before, now.box) && aabb_contains(now.box, before)) return;
        set_entry(t, parent, lane, now);
    }
}

/* `reinserted` has a bit for each level that has had a forced reinsertion during this edit. */
static void add_to(vrc_dynamic_bvh *t, uint32_t n, vrc_bvh_entry entry, uint32_t *reinserted);

static void insert(vrc_dynamic_bvh *t, vrc_bvh_entry entry, unsigned level, uint32_t *reinserted)
{
    const unsigned depth = t->nodes[root_of(t)].level - level;
    add_to(t, node_of(t, vrc_choose_node(&t->bvh, depth, entry.box)), entry, reinserted);
}

/* The R*-tree's forced reinsertion of a full node's outermost entries. It corrects early placements that
 * later items made poor, and keeps the quality of an incremental build close to that of a top-down build. */
static void force_reinsert(vrc_dynamic_bvh *t, uint32_t n, vrc_bvh_entry *entries, unsigned count,
                           uint32_t *reinserted)
{
    const unsigned level = t->nodes[n].level, kept = count - t->bvh.width / 2;
    *reinserted |= 1u << level;
    vrc_sort_by_distance_from_center(entries, count);
    refill(t, n, entries, kept);
    refit(t, n);
    for (unsigned i = kept; i < count; i++) insert(t, entries[i], level, reinserted);
}

static void split(vrc_dynamic_bvh *t, uint32_t n, vrc_bvh_entry *entries, unsigned count,
                  uint32_t *reinserted)
{
    const unsigned level = t->nodes[n].level, kept = vrc_choose_split(entries, count, min_children(t));
    refill(t, n, entries, kept);
    refit(t, n);
    const vrc_bvh_entry halves[2] = {entry_for(t, n),
                                     entry_for(t, make_node(t, level, entries + kept, count - kept))};
    if (t->nodes[n].parent == NO_NODE)
        t->bvh.root = ref_of(t, make_node(t, level + 1, halves, 2));
    else
        add_to(t, t->nodes[n].parent, halves[1], reinserted);
}

static void add_to(vrc_dynamic_bvh *t, uint32_t n, vrc_bvh_entry entry, uint32_t *reinserted)
{
    if (t->nodes[n].count < t->bvh.width) {
        append(t, n, entry);
        refit(t, n);
        return;
    }
    vrc_bvh_entry entries[VRC_MAX_WIDTH + 1];
    const unsigned count = read_entries(t, n, entries) + 1;
    entries[count - 1] = entry;
    if (t->nodes[n].parent != NO_NODE && !(*reinserted >> t->nodes[n].level & 1))
        force_reinsert(t, n, entries, count, reinserted);
    else
        split(t, n, entries, count, reinserted);
}

/* A node left with too few children is freed, and its children are reinserted. */
static void remove_child(vrc_dynamic_bvh *t, uint32_t n, uint32_t ref)
{
    const unsigned last = --t->nodes[n].count, level = t->nodes[n].level;
    set_entry(t, n, lane_of(t, n, ref), entry_at(t, n, last));
    set_entry(t, n, last, (vrc_bvh_entry){aabb_empty(), 0});
    const uint32_t parent = t->nodes[n].parent;
    if (parent == NO_NODE || last >= min_children(t)) {
        refit(t, n);
        return;
    }
    vrc_bvh_entry orphans[VRC_MAX_WIDTH];
    const unsigned count = read_entries(t, n, orphans);
    free_node(t, n);
    remove_child(t, parent, ref_of(t, n));
    uint32_t reinserted = UINT32_MAX;
    for (unsigned i = 0; i < count; i++) insert(t, orphans[i], level, &reinserted);
}

static void collapse_root(vrc_dynamic_bvh *t)
{
    for (uint32_t root; t->nodes[root = root_of(t)].count == 1 && t->nodes[root].level;) {
        t->bvh.root = entry_at(t, root, 0).ref;
        t->nodes[root_of(t)].parent = NO_NODE;
        free_node(t, root);
    }
}

static uint32_t random_bits(vrc_dynamic_bvh *t) { return (t->seed = t->seed * 1664525u + 1013904223u) >> 16; }

/* Reinserts one random node. Items inserted in rows leave long thin AABBs near the root, which no other step
 * corrects. Each level is chosen half as often as the level below it. */
static void reinsert_random_node(vrc_dynamic_bvh *t)
{
    const unsigned level = 1 + vrc_lowest_bit(random_bits(t) | 0x10000);
    uint32_t n = root_of(t), reinserted = 0;
    if (level >= t->nodes[n].level) return;
    for (;;) {
        const vrc_bvh_entry child = entry_at(t, n, random_bits(t) % t->nodes[n].count);
        if (t->nodes[n].level == level) {
            remove_child(t, n, child.ref);
            insert(t, child, level, &reinserted);
            collapse_root(t);
            return;
        }
        n = node_of(t, child.ref);
    }
}

static void insert_item(vrc_dynamic_bvh *t, uint32_t item, vrc_aabb box)
{
    uint32_t reinserted = 0;
    box = vrc_aabb_with_margin(box);
    insert(t, (vrc_bvh_entry){box, item_ref(item)}, 0, &reinserted);

    /* The margin lets most small moves stay in their node, and enlarges the node only a little. */
    const vrc_aabb node_box = entry_for(t, t->items[item].node).box;
    const float margin =
        float_min(v3_max_abs(v3_sub(node_box.max, node_box.min)) / 8, v3_max_abs(v3_sub(box.max, box.min)));
    t->items[item].reinsert_bounds = aabb_expanded(box, margin);
}

void vrc_dynamic_bvh_insert(vrc_dynamic_bvh *t, uint32_t item, vrc_aabb box)
{
    insert_item(t, item, box);
    t->item_count++;
    reinsert_random_node(t);
}

void vrc_dynamic_bvh_remove(vrc_dynamic_bvh *t, uint32_t item)
{
    remove_child(t, t->items[item].node, item_ref(item));
    t->item_count--;
    collapse_root(t);
}

void vrc_dynamic_bvh_move(vrc_dynamic_bvh *t, uint32_t item, vrc_aabb box)
{
    if (!aabb_contains(t->items[item].reinsert_bounds, box)) {
        remove_child(t, t->items[item].node, item_ref(item));
        collapse_root(t);
        insert_item(t, item, box);
        return;
    }
    const uint32_t n = t->items[item].node;
    set_entry(t, n, lane_of(t, n, item_ref(item)),
              (vrc_bvh_entry){vrc_aabb_with_margin(box), item_ref(item)});
    refit(t, n);
}

void vrc_dynamic_bvh_release(vrc_dynamic_bvh *t, const vrc_allocator *allocator)
{
    vrc_release_aligned(allocator, t->bvh.block);
    vrc_release(allocator, t->nodes);
    vrc_release(allocator, t->items);
}

bool vrc_dynamic_bvh_reserve(vrc_dynamic_bvh *t, uint32_t capacity, const vrc_allocator *allocator)
{
    if (capacity <= t->item_capacity) return true;
    /* Each level has at most 1/min_children as many nodes as the level below, and there is a root. */
    const size_t max_nodes = capacity / (min_children(t) - 1) + 2;
    vrc_dynamic_bvh grown = *t;
    grown.bvh.block = vrc_allocate_aligned(allocator, max_nodes, node_size(t));
    grown.nodes = vrc_allocate(allocator, max_nodes, sizeof *grown.nodes);
    grown.items = vrc_allocate(allocator, capacity, sizeof *grown.items);
    grown.item_capacity = capacity;
    if (!grown.bvh.block || !grown.nodes || !grown.items) {
        vrc_dynamic_bvh_release(&grown, allocator);
        return false;
    }
    if (t->bvh.block) {
        memcpy(grown.bvh.block, t->bvh.block, t->nodes_used * node_size(t));
        memcpy(grown.nodes, t->nodes, t->nodes_used * sizeof *t->nodes);
        memcpy(grown.items, t->items, t->item_capacity * sizeof *t->items);
    } else {
        grown.first_free = NO_NODE;
        make_node(&grown, 0, NULL, 0);
    }
    vrc_dynamic_bvh_release(t, allocator);
    *t = grown;
    return true;
}

void vrc_dynamic_bvh_mark_changed(vrc_dynamic_bvh *bvh, uint32_t item)
{
    mark_changed(bvh, bvh->items[item].node);
}

typedef struct change_query {
    const vrc_dynamic_bvh *bvh;
    const vrc_kernel_table *kernel;
    uint64_t revision;
    const vrc_aabb *aabb;
    vrc_item_visitor *visit;
    void *user;
} change_query;

static bool visit_changed(const change_query *q, uint32_t ref)
{
    if (vrc_ref_is_leaf(ref)) return q->visit(q->user, ref >> 1);
    const vrc_dynamic_bvh *t = q->bvh;
    if (t->nodes[node_of(t, ref)].changed_at <= q->revision) return true;
    const float *node = vrc_bvh_node_at(&t->bvh, ref);
    for (uint32_t lanes = q->kernel->children_in_aabb(node, q->aabb); lanes; lanes &= lanes - 1)
        if (!visit_changed(q, vrc_node_refs(node, t->bvh.width)[vrc_lowest_bit(lanes)])) return false;
    return true;
}

bool vrc_dynamic_bvh_visit_changed(const vrc_dynamic_bvh *t, const vrc_kernel_table *kernel,
                                   uint64_t revision, const vrc_aabb *aabb, vrc_item_visitor *visit,
                                   void *user)
{
    const change_query q = {t, kernel, revision, aabb, visit, user};
    return !t->item_count || visit_changed(&q, t->bvh.root);
}
