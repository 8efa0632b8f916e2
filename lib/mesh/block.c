#include "mesh/block.h"

#include "core/memory.h"

#include <string.h>

enum { CACHE_LINE = 64 };

bool vrc_allocate_block(vrc_block_writer *w, vrc_mesh *mesh, uint64_t node_count, uint32_t leaf_count,
                        bool has_splits)
{
    const uint32_t line = CACHE_LINE / VRC_REF_UNIT, bits_in_unit = 8 * VRC_REF_UNIT;
    const uint64_t node_units = (node_count * vrc_units_of(mesh, VRC_NODE_ROWS) + line - 1) / line * line;
    const uint64_t bvh_units = node_units + (uint64_t)leaf_count * vrc_units_of(mesh, VRC_LEAF_ROWS);
    const size_t bit_units = has_splits ? (mesh->triangle_count + bits_in_unit - 1) / bits_in_unit : 0;
    const uint64_t units = bvh_units + bit_units;
    if (units >= UINT32_MAX) return false;
    mesh->bvh = (vrc_bvh){.block = vrc_allocate_aligned(&mesh->allocator, (size_t)units, VRC_REF_UNIT),
                          .width = mesh->kernel->width};
    if (!mesh->bvh.block) return false;
    mesh->first_leaf = (uint32_t)node_units + 1;
    mesh->leaf_count = leaf_count;
    mesh->block_size = (size_t)units * VRC_REF_UNIT;

    uint32_t *bits = (uint32_t *)vrc_bvh_node_at(&mesh->bvh, (uint32_t)bvh_units);
    memset(bits, 0, bit_units * VRC_REF_UNIT);
    *w = (vrc_block_writer){
        .mesh = mesh, .next_leaf = mesh->first_leaf, .split_bits = has_splits ? bits : NULL};
    mesh->split_bits = w->split_bits;
    return true;
}

uint32_t vrc_add_node(vrc_block_writer *w)
{
    const uint32_t ref = w->next_node;
    const unsigned width = w->mesh->bvh.width;
    w->next_node += vrc_units_of(w->mesh, VRC_NODE_ROWS);
    for (unsigned lane = 0; lane < width; lane++)
        vrc_node_set(vrc_bvh_node_at(&w->mesh->bvh, ref), width, lane, aabb_empty(), 0);
    return ref;
}
