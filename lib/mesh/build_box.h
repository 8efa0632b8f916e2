/* The builder's AABBs, as two SIMD vectors. */
#ifndef VRC_MESH_BUILD_BOX_H
#define VRC_MESH_BUILD_BOX_H

#include "mesh/build.h"
#include "simd/baseline.h"

typedef struct box {
    vf min, max;
} box;

VRC_INLINE box empty_box(void) { return (box){vf_splat(INFINITY), vf_splat(-INFINITY)}; }
VRC_INLINE box box_union(box a, box b) { return (box){vf_min(a.min, b.min), vf_max(a.max, b.max)}; }
VRC_INLINE box box_intersection(box a, box b) { return (box){vf_max(a.min, b.min), vf_min(a.max, b.max)}; }
VRC_INLINE bool box_is_empty(box b) { return (vm_bits(vf_less_equal(b.min, b.max)) & 7) != 7; }

VRC_INLINE box prim_box(const vrc_prim_ref *prim)
{
    return (box){vf_load((const float *)prim), vf_load((const float *)prim + 4)};
}

VRC_INLINE box node_box(const vrc_binary_node *node) { return (box){vf_load(node->min), vf_load(node->max)}; }

VRC_INLINE float lane_of(vf a, int lane)
{
    float lanes[4];
    vf_store(lanes, a);
    return lanes[lane];
}

VRC_INLINE vrc_vec3 xyz_of(vf a) { return v3(lane_of(a, 0), lane_of(a, 1), lane_of(a, 2)); }

/* The factor that brings a box's longest side to 1. */
VRC_INLINE float unit_scale(box b)
{
    return 1 / float_max(v3_max_abs(xyz_of(vf_sub(b.max, b.min))), FLT_MIN);
}

/* `scale` brings the sides near 1, so that the area neither overflows nor underflows. */
VRC_INLINE float half_area(box b, float scale)
{
    const vrc_vec3 side = xyz_of(vf_mul(vf_sub(b.max, b.min), vf_set_three(scale, scale, scale)));
    return side.x * (side.y + side.z) + side.y * side.z;
}

VRC_INLINE float core_area(const vrc_build *build, float scale)
{
    const vrc_vec3 side = v3_scale(v3_sub(build->core.max, build->core.min), scale);
    return half_area((box){vf_splat(0), vf_set_three(side.x, side.y, side.z)}, 1);
}

VRC_INLINE void set_node_box(vrc_binary_node *node, box b, float scale)
{
    vf_store(node->min, b.min), vf_store(node->max, b.max);
    node->area = half_area(b, scale);
}

/* Computes an inner node from its children. */
VRC_INLINE void fit_node(const vrc_build *build, vrc_binary_node *node)
{
    const vrc_binary_node *a = &build->nodes[node->child[0]], *b = &build->nodes[node->child[1]];
    set_node_box(node, box_union(node_box(a), node_box(b)), build->scale);
    node->height = 1 + (a->height > b->height ? a->height : b->height);
}

static inline void fit_upwards(const vrc_build *build, uint32_t index)
{
    for (; index != VRC_NO_NODE; index = build->nodes[index].parent) fit_node(build, &build->nodes[index]);
}

static inline uint32_t add_leaf_node(vrc_build *build, uint32_t first, uint32_t count, uint32_t parent)
{
    box bounds = empty_box();
    for (uint32_t i = first; i < first + count; i++) bounds = box_union(bounds, prim_box(&build->prims[i]));
    vrc_binary_node *node = &build->nodes[build->node_count];
    *node = (vrc_binary_node){.parent = parent, .child = {first}, .prim_count = count};
    set_node_box(node, bounds, build->scale);
    return build->node_count++;
}

#endif
