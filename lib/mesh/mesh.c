/* Creating and destroying a mesh, and reading its triangles and BVH back. */
#include "mesh/mesh_internal.h"

#include "core/error.h"
#include "core/memory.h"
#include "mesh/build.h"
#include "mesh/source.h"
#include "mesh/split_triangles.h"

vrc_status vrc_mesh_create(const vrc_mesh_desc *desc, vrc_mesh **out, vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;

    vrc_mesh_desc full;
    vrc_allocator allocator;
    vrc_status status = vrc_read_mesh_desc(desc, &full, error);
    if (status == VRC_OK) status = vrc_choose_allocator(full.allocator, &allocator, error);
    if (status != VRC_OK) return status;

    vrc_mesh *mesh = vrc_allocate(&allocator, 1, sizeof *mesh);
    if (mesh)
        *mesh = (vrc_mesh){.kernel = vrc_kernel_table_for(full.kernel),
                           .triangle_count = full.triangle_count,
                           .allocator = allocator,
                           .ref_count = 1};
    if (!mesh || !vrc_build_bvh(mesh, &full, true)) {
        vrc_mesh_destroy(mesh);
        return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for a mesh of %lu triangles",
                        (unsigned long)full.triangle_count);
    }
    if (full.triangle_count) vrc_make_kdop26(&full, &mesh->kdop);
    *out = mesh;
    return VRC_OK;
}

vrc_mesh *vrc_mesh_retain(const vrc_mesh *mesh)
{
    vrc_mesh *retained = (vrc_mesh *)mesh; /* The reference count is mutable in a const mesh. */
    vrc_atomic_add(&retained->ref_count, 1);
    return retained;
}

void vrc_mesh_destroy(vrc_mesh *mesh)
{
    if (!mesh || vrc_atomic_add(&mesh->ref_count, -1) > 0) return;
    vrc_release_aligned(&mesh->allocator, mesh->bvh.block);
    vrc_release(&mesh->allocator, mesh);
}

uint32_t vrc_mesh_triangle_count(const vrc_mesh *mesh) { return mesh ? mesh->triangle_count : 0; }
vrc_aabb vrc_mesh_bounds(const vrc_mesh *mesh) { return mesh ? mesh->bounds : aabb_empty(); }
size_t vrc_mesh_memory(const vrc_mesh *mesh) { return mesh ? sizeof *mesh + mesh->block_size : 0; }
vrc_kernel vrc_mesh_kernel(const vrc_mesh *mesh) { return mesh ? mesh->kernel->id : VRC_KERNEL_BEST; }

static bool visit_leaf(const vrc_mesh *mesh, const float *leaf, vrc_collector *collector)
{
    const size_t width = mesh->bvh.width;
    for (size_t lane = 0; lane < width; lane++) {
        const uint32_t triangle_index = vrc_unique_index(mesh, vrc_leaf_indices(leaf, width)[lane]);
        const vrc_triangle corners = vrc_leaf_triangle(leaf, width, lane);
        if (triangle_index != VRC_NO_TRIANGLE &&
            !collector->visit_triangle(collector, &corners, triangle_index, 0))
            return false;
    }
    return true;
}

bool vrc_visit_every_triangle(const vrc_mesh *mesh, vrc_collector *collector)
{
    const size_t width = mesh->bvh.width;
    const float *leaf = vrc_bvh_leaf_at(&mesh->bvh, mesh->first_leaf);
    for (uint32_t i = 0; i < mesh->leaf_count; i++, leaf += VRC_LEAF_ROWS * width)
        if (!visit_leaf(mesh, leaf, collector)) return false;
    return true;
}

static bool traverse(const vrc_mesh *mesh, uint32_t ref, vrc_aabb_test *test, vrc_collector *collector)
{
    const vrc_bvh *bvh = &mesh->unique_bvh;
    const unsigned width = bvh->width;
    if (vrc_ref_is_leaf(ref)) return visit_leaf(mesh, vrc_bvh_leaf_at(bvh, ref), collector);
    const float *node = vrc_bvh_node_at(bvh, ref);
    for (unsigned lane = 0, count = vrc_node_child_count(node, width); lane < count; lane++) {
        const vrc_aabb box = vrc_node_aabb(node, width, lane);
        if (test(collector, &box) && !traverse(mesh, vrc_node_refs(node, width)[lane], test, collector))
            return false;
    }
    return true;
}

bool vrc_traverse_mesh(const vrc_mesh *mesh, vrc_aabb_test *test, vrc_collector *collector)
{
    return traverse(mesh, mesh->unique_bvh.root, test, collector);
}

typedef struct copier {
    vrc_collector collector;
    vrc_triangle *triangles;
    size_t count;
} copier;

static bool copy_triangle(vrc_collector *collector, const vrc_triangle *corners, uint32_t triangle_index,
                          float lower_bound)
{
    (void)lower_bound;
    const copier *c = (copier *)collector;
    if (triangle_index < c->count) c->triangles[triangle_index] = *corners;
    return true;
}

size_t vrc_mesh_copy_triangles(const vrc_mesh *mesh, vrc_triangle *triangles, size_t capacity)
{
    if (!mesh || !triangles) return 0;
    copier c = {{.visit_triangle = copy_triangle},
                triangles,
                capacity < mesh->triangle_count ? capacity : mesh->triangle_count};
    vrc_visit_every_triangle(mesh, &c.collector);
    return c.count;
}

static uint32_t count_in_leaf(const vrc_mesh *mesh, uint32_t ref)
{
    const uint32_t *indices = vrc_leaf_indices(vrc_bvh_leaf_at(&mesh->bvh, ref), mesh->bvh.width);
    uint32_t count = 0;
    for (unsigned lane = 0; lane < mesh->bvh.width; lane++)
        count += vrc_unique_index(mesh, indices[lane]) != VRC_NO_TRIANGLE;
    return count;
}

/* False for a subtree that holds only fragments of split triangles. */
static bool has_triangles(const vrc_mesh *mesh, uint32_t ref)
{
    if (vrc_ref_is_leaf(ref)) return count_in_leaf(mesh, ref) > 0;
    const float *node = vrc_bvh_node_at(&mesh->bvh, ref);
    for (unsigned lane = 0, count = vrc_node_child_count(node, mesh->bvh.width); lane < count; lane++)
        if (has_triangles(mesh, vrc_node_refs(node, mesh->bvh.width)[lane])) return true;
    return false;
}

static void visit_subtree(const vrc_mesh *mesh, uint32_t ref, vrc_tree_node info,
                          bool (*visit)(void *, const vrc_tree_node *), void *user)
{
    if (vrc_ref_is_leaf(ref)) {
        info.triangle_count = count_in_leaf(mesh, ref);
        visit(user, &info);
        return;
    }
    const unsigned width = mesh->bvh.width;
    const float *node = vrc_bvh_node_at(&mesh->bvh, ref);
    const uint32_t *refs = vrc_node_refs(node, width);
    unsigned lanes[VRC_MAX_WIDTH], shown = 0;
    for (unsigned lane = 0, count = vrc_node_child_count(node, width); lane < count; lane++)
        if (has_triangles(mesh, refs[lane])) lanes[shown++] = lane;
    info.child_count = shown;
    if (!visit(user, &info)) return;
    for (unsigned i = 0; i < shown; i++) {
        const vrc_tree_node child = {.bounds = vrc_node_aabb(node, width, lanes[i]), .depth = info.depth + 1};
        visit_subtree(mesh, refs[lanes[i]], child, visit, user);
    }
}

void vrc_mesh_visit_tree(const vrc_mesh *mesh, bool (*visit)(void *user, const vrc_tree_node *node),
                         void *user)
{
    if (!mesh || !visit || !mesh->triangle_count) return;
    visit_subtree(mesh, mesh->unique_bvh.root, (vrc_tree_node){.bounds = vrc_aabb_with_margin(mesh->bounds)},
                  visit, user);
}
