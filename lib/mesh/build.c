#include "mesh/build.h"

#include "core/memory.h"
#include "mesh/source.h"

enum { CHUNK = 16384 /* Triangles in a task that only copies. */, CACHE_LINE = 64 };

typedef struct writer {
    const vrc_build *build;
    vrc_mesh *mesh;
    uint32_t next_node, leaves_written;
    uint32_t *leaf_starts; /* Each leaf's first primitive, then the end of the last leaf. */
} writer;

static uint32_t chunks_of(uint32_t count, uint32_t chunk) { return (count + chunk - 1) / chunk; }
static uint32_t units_of(const vrc_build *build, unsigned rows)
{
    return rows * build->width * 4 / VRC_REF_UNIT;
}

static void make_prim_refs(void *context, uint32_t chunk)
{
    const vrc_build *build = context;
    const vrc_mesh_desc desc = *build->desc;
    for (uint32_t i = chunk * CHUNK; i < (chunk + 1) * CHUNK && i < desc.triangle_count; i++) {
        const vrc_triangle t = vrc_source_triangle(&desc, i);
        const vrc_aabb box = aabb_of_triangle(&t);
        build->prims[i] = (vrc_prim_ref){box.min, i | VRC_PRIM_TAG, box.max, 0};
    }
}

static uint32_t leaf_ref(const writer *w, uint32_t leaf)
{
    return w->mesh->first_leaf + leaf * units_of(w->build, VRC_LEAF_ROWS);
}

/* Records a leaf's primitives, and returns their AABB with its margin. */
static vrc_aabb place_leaf(writer *w, vrc_prim_range range)
{
    w->leaf_starts[w->leaves_written++] = range.begin;
    const vrc_aabb box = vrc_range_aabb(w->build, range);
    w->mesh->bounds = aabb_union(w->mesh->bounds, box);
    return vrc_aabb_with_margin(box);
}

/* Writes a subtree in pre-order, and returns its AABB. */
static vrc_aabb write_node(writer *w, vrc_prim_range range, uint32_t depth)
{
    const unsigned width = w->build->width;
    float *node = vrc_bvh_node_at(&w->mesh->bvh, w->next_node);
    w->next_node += units_of(w->build, VRC_NODE_ROWS);
    if (depth > w->mesh->bvh.depth) w->mesh->bvh.depth = depth;

    vrc_prim_range children[VRC_MAX_WIDTH];
    const unsigned count = vrc_build_children(w->build, range, children);
    vrc_aabb all = aabb_empty();
    for (unsigned lane = 0; lane < count; lane++) {
        const bool is_leaf = vrc_range_is_leaf(w->build, children[lane]);
        const uint32_t ref = is_leaf ? leaf_ref(w, w->leaves_written) : w->next_node;
        const vrc_aabb box =
            is_leaf ? place_leaf(w, children[lane]) : write_node(w, children[lane], depth + 1);
        vrc_node_set(node, width, lane, box, ref);
        all = aabb_union(all, box);
    }
    for (unsigned lane = count; lane < width; lane++) vrc_node_set(node, width, lane, aabb_empty(), 0);
    return all;
}

static void write_leaves(void *context, uint32_t chunk)
{
    const writer *w = context;
    const vrc_mesh_desc desc = *w->build->desc;
    const size_t width = w->build->width;
    const uint32_t per_chunk = CHUNK / w->build->width;
    for (uint32_t i = chunk * per_chunk; i < (chunk + 1) * per_chunk && i < w->mesh->leaf_count; i++) {
        float *leaf = vrc_bvh_leaf_at(&w->mesh->bvh, leaf_ref(w, i));
        const vrc_prim_ref *prims = w->build->prims + w->leaf_starts[i];
        const uint32_t count = w->leaf_starts[i + 1] - w->leaf_starts[i];
        for (size_t lane = 0; lane < width; lane++) {
            const uint32_t triangle_index = prims[lane < count ? lane : 0].tagged_index & ~VRC_PRIM_TAG;
            const vrc_triangle t = vrc_source_triangle(&desc, triangle_index);
            float *x = leaf + lane, *y = x + 3 * width, *z = y + 3 * width;
            x[0] = t.a.x, x[width] = t.b.x, x[2 * width] = t.c.x;
            y[0] = t.a.y, y[width] = t.b.y, y[2 * width] = t.c.y;
            z[0] = t.a.z, z[width] = t.b.z, z[2 * width] = t.c.z;
            vrc_leaf_indices(leaf, width)[lane] = lane < count ? triangle_index : VRC_NO_TRIANGLE;
        }
    }
}

static bool write_bvh(vrc_mesh *mesh, const vrc_build *build, uint32_t node_count)
{
    const uint32_t line = CACHE_LINE / VRC_REF_UNIT;
    mesh->leaf_count = mesh->triangle_count ? build->node_count + 1 : 0;
    const uint64_t node_units =
        ((uint64_t)node_count * units_of(build, VRC_NODE_ROWS) + line - 1) / line * line;
    const uint64_t units = node_units + (uint64_t)mesh->leaf_count * units_of(build, VRC_LEAF_ROWS);
    if (units >= UINT32_MAX) return false;
    mesh->first_leaf = (uint32_t)node_units + 1;
    mesh->block_size = (size_t)units * VRC_REF_UNIT;
    mesh->bvh = (vrc_bvh){.block = vrc_allocate_aligned(&mesh->allocator, (size_t)units, VRC_REF_UNIT),
                          .width = build->width};
    if (!mesh->bvh.block) return false;

    writer w = {build, mesh, 0, 0, vrc_allocate(&mesh->allocator, mesh->leaf_count + 1, sizeof(uint32_t))};
    if (!w.leaf_starts) return false;
    mesh->bounds = aabb_empty();
    write_node(&w, build->root, 1);
    mesh->unique_bvh = mesh->bvh;
    w.leaf_starts[mesh->leaf_count] = mesh->triangle_count;
    vrc_build_run(build, write_leaves, &w, chunks_of(mesh->leaf_count, CHUNK / build->width));
    vrc_release(&mesh->allocator, w.leaf_starts);
    return true;
}

bool vrc_build_bvh(vrc_mesh *mesh, const vrc_mesh_desc *desc)
{
    const vrc_allocator *allocator = &mesh->allocator;
    vrc_build build = {.desc = desc, .width = mesh->kernel->width};
    build.prims = vrc_allocate_aligned(allocator, desc->triangle_count, sizeof *build.prims);
    build.nodes = vrc_allocate(allocator, desc->triangle_count, sizeof *build.nodes);
    if (build.prims && build.nodes) {
        vrc_build_run(&build, make_prim_refs, &build, chunks_of(desc->triangle_count, CHUNK));
        vrc_build_sah(&build);
        build.collapse_table = vrc_allocate(allocator, build.node_count, build.width);
    }
    const bool is_built = build.collapse_table && write_bvh(mesh, &build, vrc_build_collapse(&build));
    vrc_release(allocator, build.collapse_table);
    vrc_release(allocator, build.nodes);
    vrc_release_aligned(allocator, build.prims);
    return is_built;
}
