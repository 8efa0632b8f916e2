/* Writes a mesh's block: all nodes, then all leaves, then the bits of the split triangles. */
#include "core/memory.h"
#include "mesh/build_box.h"
#include "mesh/source.h"
#include "mesh/split_triangles.h"

enum { CACHE_LINE = 64 };

typedef struct writer {
    vrc_mesh *mesh;
    uint32_t next_node, next_leaf; /* Refs. */

    /* For the BVH that is being written. */
    const vrc_build *build;
    uint32_t index_tag;
    uint32_t first_leaf, leaf_count;
    uint32_t *leaf_nodes; /* The binary node of each leaf. */
    uint32_t depth;
} writer;

static uint32_t units_of(const vrc_mesh *mesh, unsigned rows)
{
    return rows * mesh->kernel->width * 4 / VRC_REF_UNIT;
}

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

/* Returns the ref of a new node with no children. */
static uint32_t add_node(writer *w)
{
    const uint32_t ref = w->next_node;
    const unsigned width = w->mesh->bvh.width;
    w->next_node += units_of(w->mesh, VRC_NODE_ROWS);
    for (unsigned lane = 0; lane < width; lane++)
        vrc_node_set(vrc_bvh_node_at(&w->mesh->bvh, ref), width, lane, aabb_empty(), 0);
    return ref;
}

static uint32_t add_leaf(writer *w, uint32_t binary_node)
{
    const uint32_t ref = w->next_leaf;
    w->next_leaf += units_of(w->mesh, VRC_LEAF_ROWS);
    w->leaf_nodes[w->leaf_count++] = binary_node;
    return ref;
}

/* Writes the nodes of a subtree in pre-order, and returns the first. */
static uint32_t write_nodes(writer *w, uint32_t binary_node, uint32_t depth)
{
    const uint32_t ref = add_node(w);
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
    const vrc_mesh_desc desc = *w->build->desc;
    const size_t width = w->build->width;
    const uint32_t per_chunk = VRC_BUILD_CHUNK / w->build->width;
    for (uint32_t i = chunk * per_chunk; i < (chunk + 1) * per_chunk && i < w->leaf_count; i++) {
        float *leaf = vrc_bvh_leaf_at(&w->mesh->bvh, w->first_leaf + i * units_of(w->mesh, VRC_LEAF_ROWS));
        const vrc_binary_node *node = &w->build->nodes[w->leaf_nodes[i]];
        const vrc_prim_ref *prims = w->build->prims + node->child[0];
        for (size_t lane = 0; lane < width; lane++) {
            const bool is_used = lane < node->prim_count;
            const uint32_t index = prims[is_used ? lane : 0].tagged_index & ~VRC_PRIM_TAG;
            const vrc_triangle t = vrc_source_triangle(&desc, index);
            float *x = leaf + lane, *y = x + 3 * width, *z = y + 3 * width;
            x[0] = t.a.x, x[width] = t.b.x, x[2 * width] = t.c.x;
            y[0] = t.a.y, y[width] = t.b.y, y[2 * width] = t.c.y;
            z[0] = t.a.z, z[width] = t.b.z, z[2 * width] = t.c.z;
            vrc_leaf_indices(leaf, width)[lane] = is_used ? index | w->index_tag : VRC_NO_TRIANGLE;
        }
    }
}

/* Returns the root, and raises w->depth to the BVH's. */
static uint32_t write_bvh(writer *w, const vrc_build *build, uint32_t index_tag)
{
    w->build = build, w->index_tag = index_tag, w->first_leaf = w->next_leaf, w->leaf_count = 0;
    const uint32_t root = write_nodes(w, build->root, 1);
    vrc_build_run(build, write_leaves, w, vrc_chunks_of(w->leaf_count, VRC_BUILD_CHUNK / build->width));
    return root;
}

/* Writes what split_triangles.h describes, after the main BVH. */
static void write_unique_bvh(writer *w, const vrc_build *main_build, const vrc_build *whole)
{
    vrc_mesh *mesh = w->mesh;
    const uint32_t root = add_node(w), whole_root = write_bvh(w, whole, VRC_WHOLE_TAG);
    float *node = vrc_bvh_node_at(&mesh->bvh, root);
    /* Lane 0 wins a tie. The whole triangles get it, because they are large and soon limit a search. */
    vrc_node_set(node, whole->width, 1 - VRC_WHOLE_LANE, stored_aabb(&main_build->nodes[main_build->root]),
                 mesh->bvh.root);
    vrc_node_set(node, whole->width, VRC_WHOLE_LANE, stored_aabb(&whole->nodes[whole->root]), whole_root);
    mesh->unique_bvh.root = root, mesh->unique_bvh.depth = w->depth + 1;

    uint32_t *bits = (uint32_t *)vrc_bvh_leaf_at(&mesh->bvh, w->next_leaf);
    memset(bits, 0, vrc_chunks_of(mesh->triangle_count, 32) * sizeof *bits);
    for (uint32_t i = 0; i < whole->prim_count; i++) {
        const uint32_t index = whole->prims[i].tagged_index & ~VRC_PRIM_TAG;
        bits[index / 32] |= 1u << index % 32;
    }
    mesh->split_bits = bits;
}

static bool allocate_block(vrc_mesh *mesh, const vrc_build *main_build, const vrc_build *whole)
{
    const uint32_t line = CACHE_LINE / VRC_REF_UNIT;
    const uint64_t node_count =
        (uint64_t)main_build->wide_node_count + (whole->prim_count ? whole->wide_node_count + 1 : 0);
    const uint64_t node_units = (node_count * units_of(mesh, VRC_NODE_ROWS) + line - 1) / line * line;
    mesh->leaf_count = main_build->leaf_count + whole->leaf_count;
    const uint64_t units = node_units + (uint64_t)mesh->leaf_count * units_of(mesh, VRC_LEAF_ROWS) +
                           (whole->prim_count ? vrc_chunks_of(mesh->triangle_count, 8 * VRC_REF_UNIT) : 0);
    if (units >= UINT32_MAX) return false;
    mesh->first_leaf = (uint32_t)node_units + 1;
    mesh->block_size = (size_t)units * VRC_REF_UNIT;
    mesh->bvh = (vrc_bvh){.block = vrc_allocate_aligned(&mesh->allocator, (size_t)units, VRC_REF_UNIT),
                          .width = main_build->width};
    return mesh->bvh.block != NULL;
}

bool vrc_build_write(vrc_mesh *mesh, const vrc_build *main_build, const vrc_build *whole)
{
    if (!allocate_block(mesh, main_build, whole)) return false;
    writer w = {.mesh = mesh,
                .next_leaf = mesh->first_leaf,
                .leaf_nodes = vrc_allocate(&mesh->allocator, mesh->leaf_count, sizeof(uint32_t))};
    if (!w.leaf_nodes) return false;
    mesh->bounds = main_build->prim_count ? aabb_of_node(&main_build->nodes[main_build->root]) : aabb_empty();
    mesh->bvh.root = write_bvh(&w, main_build, 0);
    mesh->bvh.depth = w.depth;
    mesh->unique_bvh = mesh->bvh;
    if (whole->prim_count) write_unique_bvh(&w, main_build, whole);
    vrc_release(&mesh->allocator, w.leaf_nodes);
    return true;
}
