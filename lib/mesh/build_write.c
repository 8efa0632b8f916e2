/* Writes the wide nodes and the leaves into a mesh's block. */
#include "core/memory.h"
#include "mesh/block.h"
#include "mesh/build_box.h"
#include "mesh/fill_leaf.h"
#include "mesh/split_triangles.h"

typedef struct writer {
    vrc_mesh *mesh;
    vrc_block_writer block;

    /* For the BVH that is being written. */
    const vrc_build *build;
    uint32_t index_tag;
    uint32_t first_leaf, leaf_count;
    uint32_t *leaf_nodes; /* The binary node of each leaf. */
    uint32_t depth;
} writer;

static vrc_aabb aabb_of_node(const vrc_binary_node *node)
{
    return (vrc_aabb){xyz_of(node_box(node).min), xyz_of(node_box(node).max)};
}

/* A fragment gets the margin of its whole triangle, because the errors of the tests on a triangle grow with
 * its corners' coordinates. Each point of a triangle then has the same margin as in an unsplit BVH. */
static vrc_aabb stored_aabb(const vrc_binary_node *node)
{
    const vrc_aabb bounds = aabb_of_node(node);
    return aabb_expanded(bounds, VRC_AABB_MARGIN * float_max(aabb_max_abs(bounds), node->max[3]) + FLT_MIN);
}

static uint32_t add_leaf(writer *w, uint32_t binary_node)
{
    w->leaf_nodes[w->leaf_count++] = binary_node;
    return vrc_add_leaf(&w->block);
}

/* Writes the nodes of a subtree in pre-order, and returns the first. */
static uint32_t write_nodes(writer *w, uint32_t binary_node, uint32_t depth)
{
    const uint32_t ref = vrc_add_node(&w->block);
    if (depth > w->depth) w->depth = depth;
    uint32_t children[VRC_MAX_WIDTH];
    for (unsigned lane = 0, count = vrc_build_children(w->build, binary_node, children); lane < count;
         lane++) {
        const vrc_binary_node *child = &w->build->nodes[children[lane]];
        const uint32_t child_ref =
            !child->height ? add_leaf(w, children[lane]) : write_nodes(w, children[lane], depth + 1);
        vrc_node_set(vrc_bvh_node_at(&w->mesh->bvh, ref), w->build->width, lane, stored_aabb(child),
                     child_ref);
    }
    return ref;
}

static void write_leaves(void *context, uint32_t chunk)
{
    const writer *w = context;
    const size_t width = w->build->width;
    const uint32_t per_chunk = VRC_BUILD_CHUNK / w->build->width;
    for (uint32_t i = chunk * per_chunk; i < (chunk + 1) * per_chunk && i < w->leaf_count; i++) {
        float *leaf =
            vrc_bvh_leaf_at(&w->mesh->bvh, w->first_leaf + i * vrc_units_of(w->mesh, VRC_LEAF_ROWS));
        const vrc_binary_node *node = &w->build->nodes[w->leaf_nodes[i]];
        const vrc_prim_ref *prims = w->build->prims + node->child[0];
        for (size_t lane = 0; lane < width; lane++)
            vrc_leaf_indices(leaf, width)[lane] =
                lane < node->prim_count ? (prims[lane].tagged_index & ~VRC_PRIM_TAG) | w->index_tag
                                        : VRC_NO_TRIANGLE;
        vrc_fill_leaf(leaf, width, w->build->desc);
    }
}

/* Returns the root, and raises w->depth to the BVH's. */
static uint32_t write_bvh(writer *w, const vrc_build *build, uint32_t index_tag)
{
    w->build = build, w->index_tag = index_tag, w->first_leaf = w->block.next_leaf, w->leaf_count = 0;
    const uint32_t root = write_nodes(w, build->root, 1);
    vrc_build_run(build, write_leaves, w, vrc_chunks_of(w->leaf_count, VRC_BUILD_CHUNK / build->width));
    return root;
}

/* Writes what split_triangles.h describes, after the main BVH. */
static void write_unique_bvh(writer *w, const vrc_build *main_build, const vrc_build *whole)
{
    vrc_mesh *mesh = w->mesh;
    const uint32_t root = vrc_add_node(&w->block), whole_root = write_bvh(w, whole, VRC_WHOLE_TAG);
    float *node = vrc_bvh_node_at(&mesh->bvh, root);
    /* Lane 0 wins a tie. The whole triangles get it, because they are large and soon limit a search. */
    vrc_node_set(node, whole->width, 1 - VRC_WHOLE_LANE, stored_aabb(&main_build->nodes[main_build->root]),
                 mesh->bvh.root);
    vrc_node_set(node, whole->width, VRC_WHOLE_LANE, stored_aabb(&whole->nodes[whole->root]), whole_root);
    mesh->unique_bvh.root = root, mesh->unique_bvh.depth = w->depth + 1;

    for (uint32_t i = 0; i < whole->prim_count; i++) {
        const uint32_t index = whole->prims[i].tagged_index & ~VRC_PRIM_TAG;
        w->block.split_bits[index / 32] |= 1u << index % 32;
    }
}

bool vrc_build_write(vrc_mesh *mesh, const vrc_build *main_build, const vrc_build *whole)
{
    const uint64_t node_count =
        (uint64_t)main_build->wide_node_count + (whole->prim_count ? whole->wide_node_count + 1 : 0);
    writer w = {.mesh = mesh};
    if (!vrc_allocate_block(&w.block, mesh, node_count, main_build->leaf_count + whole->leaf_count,
                            whole->prim_count))
        return false;
    w.leaf_nodes = vrc_allocate(&mesh->allocator, mesh->leaf_count, sizeof *w.leaf_nodes);
    if (!w.leaf_nodes) return false;
    mesh->bounds = main_build->prim_count ? aabb_of_node(&main_build->nodes[main_build->root]) : aabb_empty();
    mesh->bvh.root = write_bvh(&w, main_build, 0);
    mesh->bvh.depth = w.depth;
    mesh->unique_bvh = mesh->bvh;
    if (whole->prim_count) write_unique_bvh(&w, main_build, whole);
    vrc_release(&mesh->allocator, w.leaf_nodes);
    return true;
}
