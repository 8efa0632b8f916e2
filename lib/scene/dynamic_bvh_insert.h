/* The choices that shape the tree of instances. Each keeps the boxes' summed area small, since a query
 * enters a box about as often as its area is large. */
#ifndef VRC_SCENE_DYNAMIC_BVH_INSERT_H
#define VRC_SCENE_DYNAMIC_BVH_INSERT_H

#include "bvh/bvh.h"

/* A child of a node. */
typedef struct vrc_entry {
    vrc_aabb box;
    uint32_t link;
} vrc_entry;

/* The link of the node, `depth` levels below the root, that takes a box at the least cost. */
uint32_t vrc_choose_node(const vrc_bvh *bvh, unsigned depth, vrc_aabb box);

/* Orders the entries so that those which stray farthest from the middle of them all come last. */
void vrc_order_by_straying(vrc_entry *entries, unsigned count);

/* Orders the entries into two groups of at least `fewest`, and returns the size of the first. */
unsigned vrc_choose_split(vrc_entry *entries, unsigned count, unsigned fewest);

#endif
