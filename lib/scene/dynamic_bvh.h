/* The dynamic BVH of a scene's instances, in the layout of bvh/kernel.h. Every edit keeps it balanced as an
 * R*-tree (Beckmann, Kriegel, Schneider and Seeger, 1990). All items are at one depth, and every node but the
 * root is at least 3/8 full. */
#ifndef VRC_SCENE_DYNAMIC_BVH_H
#define VRC_SCENE_DYNAMIC_BVH_H

#include "bvh/kernel.h"

/* The node data that only edits need. */
typedef struct vrc_node_info {
    uint32_t parent;     /* A node's index. For a free node, the next free one. */
    uint8_t count;       /* The number of children. */
    uint8_t level;       /* Zero for a node of items. */
    uint64_t changed_at; /* The last revision in which anything below it may have changed. */
} vrc_node_info;

typedef struct vrc_item_info {
    uint32_t node;
    vrc_aabb reinsert_bounds; /* The item is reinserted when its AABB leaves these bounds. */
} vrc_item_info;

typedef struct vrc_dynamic_bvh {
    vrc_bvh bvh; /* Its block is NULL until the first reserve. */
    vrc_node_info *nodes;
    vrc_item_info *items;
    uint32_t item_count, item_capacity;
    uint32_t nodes_used, first_free;
    uint32_t seed;
    uint64_t revision; /* The owner raises it before an edit. */
} vrc_dynamic_bvh;

/* Reserves memory for item indices below `capacity`, so that no edit allocates. If out of memory, returns
 * false and changes nothing. A new BVH is all zero except for its width. */
bool vrc_dynamic_bvh_reserve(vrc_dynamic_bvh *t, uint32_t capacity, const vrc_allocator *allocator);
void vrc_dynamic_bvh_release(vrc_dynamic_bvh *t, const vrc_allocator *allocator);

/* `box` must not be empty. These calls add the rounding margin to it. */
void vrc_dynamic_bvh_insert(vrc_dynamic_bvh *t, uint32_t item, vrc_aabb box);
void vrc_dynamic_bvh_move(vrc_dynamic_bvh *t, uint32_t item, vrc_aabb box);
void vrc_dynamic_bvh_remove(vrc_dynamic_bvh *t, uint32_t item);

/* Counts an item as changed in the present revision, as inserting and moving it do. */
void vrc_dynamic_bvh_mark_changed(vrc_dynamic_bvh *bvh, uint32_t item);

typedef bool vrc_item_visitor(void *user, uint32_t item);

/* Visits at least the items that touch a finite AABB and have changed since a revision, until a visit returns
 * false. Returns false if one has. */
bool vrc_dynamic_bvh_visit_changed(const vrc_dynamic_bvh *bvh, const vrc_kernel_table *kernel,
                                   uint64_t revision, const vrc_aabb *aabb, vrc_item_visitor *visit,
                                   void *user);

#endif
