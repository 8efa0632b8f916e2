#include "scene/dynamic_bvh.h"

#include "core/memory.h"
#include "scene/dynamic_bvh_insert.h"

#include <string.h>

#define NO_NODE UINT32_MAX

static unsigned fewest_children(const vrc_dynamic_bvh *t) { return (3 * t->bvh.width + 7) / 8; }
static size_t node_size(const vrc_dynamic_bvh *t) { return VRC_NODE_ROWS * sizeof(float) * t->bvh.width; }
static uint32_t link_of(const vrc_dynamic_bvh *t, uint32_t n)
{
    return n * (uint32_t)(node_size(t) / VRC_REF_UNIT);
}
static uint32_t node_of(const vrc_dynamic_bvh *t, uint32_t link) { return link / link_of(t, 1); }
static float *rows_of(const vrc_dynamic_bvh *t, uint32_t n)
{
    return vrc_bvh_node_at(&t->bvh, link_of(t, n));
}
static uint32_t root_of(const vrc_dynamic_bvh *t) { return node_of(t, t->bvh.root); }
static uint32_t item_link(uint32_t item) { return 2 * item + 1; }

static vrc_entry entry_at(const vrc_dynamic_bvh *t, uint32_t n, unsigned lane)
{
    const float *rows = rows_of(t, n);
    return (vrc_entry){vrc_node_aabb(rows, t->bvh.width, lane), vrc_node_refs(rows, t->bvh.width)[lane]};
}

static void set_entry(vrc_dynamic_bvh *t, uint32_t n, unsigned lane, vrc_entry entry)
{
    vrc_node_set(rows_of(t, n), t->bvh.width, lane, entry.box, entry.link);
}

static unsigned lane_of(const vrc_dynamic_bvh *t, uint32_t n, uint32_t link)
{
    const uint32_t *links = vrc_node_refs(rows_of(t, n), t->bvh.width);
    unsigned lane = 0;
    while (links[lane] != link) lane++;
    return lane;
}

/* A node as its parent should hold it. */
static vrc_entry entry_for(const vrc_dynamic_bvh *t, uint32_t n)
{
    vrc_entry whole = {aabb_empty(), link_of(t, n)};
    for (unsigned lane = 0; lane < t->nodes[n].count; lane++)
        whole.box = aabb_union(whole.box, entry_at(t, n, lane).box);
    return whole;
}

static void append(vrc_dynamic_bvh *t, uint32_t n, vrc_entry entry)
{
    set_entry(t, n, t->nodes[n].count++, entry);
    if (vrc_ref_is_leaf(entry.link))
        t->items[entry.link >> 1].node = n;
    else
        t->nodes[node_of(t, entry.link)].parent = n;
}

static void refill(vrc_dynamic_bvh *t, uint32_t n, const vrc_entry *entries, unsigned count)
{
    t->nodes[n].count = 0;
    for (unsigned i = 0; i < count; i++) append(t, n, entries[i]);
    for (unsigned lane = count; lane < t->bvh.width; lane++)
        set_entry(t, n, lane, (vrc_entry){aabb_empty(), 0});
}

static unsigned read_entries(const vrc_dynamic_bvh *t, uint32_t n, vrc_entry *entries)
{
    for (unsigned lane = 0; lane < t->nodes[n].count; lane++) entries[lane] = entry_at(t, n, lane);
    return t->nodes[n].count;
}

static uint32_t make_node(vrc_dynamic_bvh *t, unsigned level, const vrc_entry *entries, unsigned count)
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

static bool contains(vrc_aabb outer, vrc_aabb inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

/* Makes the boxes above a node fit again. */
static void refit(vrc_dynamic_bvh *t, uint32_t n)
{
    for (uint32_t parent; (parent = t->nodes[n].parent) != NO_NODE; n = parent) {
        const vrc_entry now = entry_for(t, n);
        const unsigned lane = lane_of(t, parent, now.link);
        const vrc_aabb before = entry_at(t, parent, lane).box;
        if (contains(before, now.box) && contains(now.box, before)) return;
        set_entry(t, parent, lane, now);
    }
}

/* `evicted` has a bit for each level that has already sent entries away during this edit. */
static void add_to(vrc_dynamic_bvh *t, uint32_t n, vrc_entry entry, uint32_t *evicted);

static void insert(vrc_dynamic_bvh *t, vrc_entry entry, unsigned level, uint32_t *evicted)
{
    const unsigned depth = t->nodes[root_of(t)].level - level;
    add_to(t, node_of(t, vrc_choose_node(&t->bvh, depth, entry.box)), entry, evicted);
}

/* Gives a full node's outermost entries another choice. It undoes early choices that later items made poor,
 * which is what keeps a tree that was built one item at a time near to one built at once. */
static void evict(vrc_dynamic_bvh *t, uint32_t n, vrc_entry *entries, unsigned count, uint32_t *evicted)
{
    const unsigned level = t->nodes[n].level, kept = count - t->bvh.width / 2;
    *evicted |= 1u << level;
    vrc_order_by_straying(entries, count);
    refill(t, n, entries, kept);
    refit(t, n);
    for (unsigned i = kept; i < count; i++) insert(t, entries[i], level, evicted);
}

static void split(vrc_dynamic_bvh *t, uint32_t n, vrc_entry *entries, unsigned count, uint32_t *evicted)
{
    const unsigned level = t->nodes[n].level, kept = vrc_choose_split(entries, count, fewest_children(t));
    refill(t, n, entries, kept);
    refit(t, n);
    const vrc_entry halves[2] = {entry_for(t, n),
                                 entry_for(t, make_node(t, level, entries + kept, count - kept))};
    if (t->nodes[n].parent == NO_NODE)
        t->bvh.root = link_of(t, make_node(t, level + 1, halves, 2));
    else
        add_to(t, t->nodes[n].parent, halves[1], evicted);
}

static void add_to(vrc_dynamic_bvh *t, uint32_t n, vrc_entry entry, uint32_t *evicted)
{
    if (t->nodes[n].count < t->bvh.width) {
        append(t, n, entry);
        refit(t, n);
        return;
    }
    vrc_entry entries[VRC_MAX_WIDTH + 1];
    const unsigned count = read_entries(t, n, entries) + 1;
    entries[count - 1] = entry;
    if (t->nodes[n].parent != NO_NODE && !(*evicted >> t->nodes[n].level & 1))
        evict(t, n, entries, count, evicted);
    else
        split(t, n, entries, count, evicted);
}

/* A node left with too few children is dissolved, and they find other nodes. */
static void take_out(vrc_dynamic_bvh *t, uint32_t n, uint32_t link)
{
    const unsigned last = --t->nodes[n].count, level = t->nodes[n].level;
    set_entry(t, n, lane_of(t, n, link), entry_at(t, n, last));
    set_entry(t, n, last, (vrc_entry){aabb_empty(), 0});
    const uint32_t parent = t->nodes[n].parent;
    if (parent == NO_NODE || last >= fewest_children(t)) {
        refit(t, n);
        return;
    }
    vrc_entry orphans[VRC_MAX_WIDTH];
    const unsigned count = read_entries(t, n, orphans);
    free_node(t, n);
    take_out(t, parent, link_of(t, n));
    uint32_t evicted = UINT32_MAX;
    for (unsigned i = 0; i < count; i++) insert(t, orphans[i], level, &evicted);
}

static void drop_spare_roots(vrc_dynamic_bvh *t)
{
    for (uint32_t root; t->nodes[root = root_of(t)].count == 1 && t->nodes[root].level;) {
        t->bvh.root = entry_at(t, root, 0).link;
        t->nodes[root_of(t)].parent = NO_NODE;
        free_node(t, root);
    }
}

static uint32_t draw_bits(vrc_dynamic_bvh *t) { return (t->seed = t->seed * 1664525u + 1013904223u) >> 16; }

/* Lets one node, drawn by lot, look for a better parent. Items that arrive in rows leave long thin boxes high
 * in the tree, which nothing else would revisit. Each level is drawn half as often as the one below. */
static void stir(vrc_dynamic_bvh *t)
{
    const unsigned level = 1 + vrc_lowest_bit(draw_bits(t) | 0x10000);
    uint32_t n = root_of(t), evicted = 0;
    if (level >= t->nodes[n].level) return;
    for (;;) {
        const vrc_entry child = entry_at(t, n, draw_bits(t) % t->nodes[n].count);
        if (t->nodes[n].level == level) {
            take_out(t, n, child.link);
            insert(t, child, level, &evicted);
            drop_spare_roots(t);
            return;
        }
        n = node_of(t, child.link);
    }
}

static void place(vrc_dynamic_bvh *t, uint32_t item, vrc_aabb box)
{
    uint32_t evicted = 0;
    box = vrc_aabb_with_margin(box);
    insert(t, (vrc_entry){box, item_link(item)}, 0, &evicted);

    /* Far enough that most small moves stay in their node, and too short to bloat the node much. */
    const vrc_aabb home = entry_for(t, t->items[item].node).box;
    const float slack =
        float_min(v3_max_abs(v3_sub(home.max, home.min)) / 8, v3_max_abs(v3_sub(box.max, box.min)));
    t->items[item].reinsert_bounds = aabb_expanded(box, slack);
}

void vrc_dynamic_bvh_insert(vrc_dynamic_bvh *t, uint32_t item, vrc_aabb box)
{
    place(t, item, box);
    t->item_count++;
    stir(t);
}

void vrc_dynamic_bvh_remove(vrc_dynamic_bvh *t, uint32_t item)
{
    take_out(t, t->items[item].node, item_link(item));
    t->item_count--;
    drop_spare_roots(t);
}

void vrc_dynamic_bvh_move(vrc_dynamic_bvh *t, uint32_t item, vrc_aabb box)
{
    if (!contains(t->items[item].reinsert_bounds, box)) {
        take_out(t, t->items[item].node, item_link(item));
        drop_spare_roots(t);
        place(t, item, box);
        return;
    }
    const uint32_t n = t->items[item].node;
    set_entry(t, n, lane_of(t, n, item_link(item)), (vrc_entry){vrc_aabb_with_margin(box), item_link(item)});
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
    /* Each level has at most 1/m of the nodes below it, with m the fewest children, and there is a root. */
    const size_t most_nodes = capacity / (fewest_children(t) - 1) + 2;
    vrc_dynamic_bvh grown = *t;
    grown.bvh.block = vrc_allocate_aligned(allocator, most_nodes, node_size(t));
    grown.nodes = vrc_allocate(allocator, most_nodes, sizeof *grown.nodes);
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

uint32_t vrc_dynamic_bvh_large_item(const vrc_dynamic_bvh *bvh)
{
    const unsigned width = bvh->bvh.width;
    uint32_t link = bvh->bvh.root;
    while (!vrc_ref_is_leaf(link)) {
        const float *node = vrc_bvh_node_at(&bvh->bvh, link);
        double largest = -1;
        for (unsigned lane = 0, count = vrc_node_child_count(node, width); lane < count; lane++) {
            const double area = aabb_half_area(vrc_node_aabb(node, width, lane));
            if (area > largest) largest = area, link = vrc_node_refs(node, width)[lane];
        }
    }
    return link >> 1;
}
