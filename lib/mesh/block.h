/* Filling a mesh's block: all nodes, then all leaves, then the bits of the split triangles. */
#ifndef VRC_MESH_BLOCK_H
#define VRC_MESH_BLOCK_H

#include "mesh/mesh_internal.h"

/* Hands out the nodes and the leaves in order. */
typedef struct vrc_block_writer {
    vrc_mesh *mesh;
    uint32_t next_node, next_leaf; /* Refs. */
    uint32_t *split_bits;          /* All clear at first. NULL unless the mesh has splits. */
} vrc_block_writer;

/* Allocates the block of a mesh whose kernel and triangle count are set. False without memory. */
bool vrc_allocate_block(vrc_block_writer *w, vrc_mesh *mesh, uint64_t node_count, uint32_t leaf_count,
                        bool has_splits);

/* Returns the ref of a new node with no children. */
uint32_t vrc_add_node(vrc_block_writer *w);

/* The difference between the refs of consecutive nodes or leaves. */
VRC_INLINE uint32_t vrc_units_of(const vrc_mesh *mesh, unsigned rows)
{
    return rows * mesh->kernel->width * 4 / VRC_REF_UNIT;
}

/* Returns the ref of a new leaf, which is not initialised. */
VRC_INLINE uint32_t vrc_add_leaf(vrc_block_writer *w)
{
    const uint32_t ref = w->next_leaf;
    w->next_leaf += vrc_units_of(w->mesh, VRC_LEAF_ROWS);
    return ref;
}

#endif
