/* The tree of instances: wide nodes in the layout that kernels walk, kept balanced through every edit in the
 * manner of an R*-tree (Beckmann, Kriegel, Schneider and Seeger, 1990). All items are at one depth, and
 * every node but the root is at least 3/8 full. */
#ifndef VRC_SCENE_DYNAMIC_BVH_H
#define VRC_SCENE_DYNAMIC_BVH_H

#include "bvh/bvh.h"

/* What the layout has no room for. */
typedef struct vrc_node_info {
    uint32_t parent; /* A node's index. For a free node, the next free one. */
    uint8_t count;   /* Of children. */
    uint8_t level;   /* Zero for a node of items. */
} vrc_node_info;

typedef struct vrc_item_info {
    uint32_t node;
    vrc_aabb reinsert_bounds; /* The item may move this far before it looks for a better node. */
} vrc_item_info;

typedef struct vrc_dynamic_bvh {
    vrc_bvh bvh; /* It has no block until room is reserved. */
    vrc_node_info *nodes;
    vrc_item_info *items;
    uint32_t item_count, item_capacity;
    uint32_t nodes_used, first_free;
    uint32_t seed;
} vrc_dynamic_bvh;

/* Makes room for items numbered below `capacity`, so that no edit allocates. False, with nothing changed,
 * when memory runs out. A tree starts as zeros with its width set. */
bool vrc_dynamic_bvh_reserve(vrc_dynamic_bvh *bvh, uint32_t capacity, const vrc_allocator *allocator);
void vrc_dynamic_bvh_release(vrc_dynamic_bvh *bvh, const vrc_allocator *allocator);

/* Boxes are exact and not empty. The tree adds their margin. */
void vrc_dynamic_bvh_insert(vrc_dynamic_bvh *bvh, uint32_t item, vrc_aabb box);
void vrc_dynamic_bvh_move(vrc_dynamic_bvh *bvh, uint32_t item, vrc_aabb box);
void vrc_dynamic_bvh_remove(vrc_dynamic_bvh *bvh, uint32_t item);

/* The item at the end of the path through the largest boxes. The tree is not empty. */
uint32_t vrc_dynamic_bvh_large_item(const vrc_dynamic_bvh *bvh);

#endif
