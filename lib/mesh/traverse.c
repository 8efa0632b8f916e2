/* The scalar traversals that read a mesh's triangles and BVH back. */
#include "mesh/mesh_internal.h"
#include "mesh/split_triangles.h"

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
