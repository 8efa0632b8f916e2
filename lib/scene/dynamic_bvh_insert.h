/* The insertion and split heuristics of the dynamic BVH. They minimise total surface area, because the
 * probability that a query enters an AABB is about proportional to its area. */
#ifndef VRC_SCENE_DYNAMIC_BVH_INSERT_H
#define VRC_SCENE_DYNAMIC_BVH_INSERT_H

#include "bvh/bvh.h"

/* A child of a node. */
typedef struct vrc_bvh_entry {
    vrc_aabb box;
    uint32_t ref;
} vrc_bvh_entry;

/* Returns the ref of the node, `depth` levels below the root, where inserting the AABB costs least. */
uint32_t vrc_choose_node(const vrc_bvh *bvh, unsigned depth, vrc_aabb box);

/* Sorts the entries by the distance of their farthest corner from the mean of their centres, ascending. */
void vrc_sort_by_distance_from_center(vrc_bvh_entry *entries, unsigned count);

/* Partitions the entries into two groups of at least min_count, and returns the size of the first. */
unsigned vrc_choose_split(vrc_bvh_entry *entries, unsigned count, unsigned min_count);

#endif
