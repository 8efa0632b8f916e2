/* The scalar traversals that read a mesh's triangles and BVH back. */
#include "mesh/height_bvh.h"
#include "mesh/reader.h"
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

typedef struct search {
    const vrc_mesh *mesh;
    vrc_aabb_test *test;
    vrc_collector *collector;
    vrc_unpacked *room;
} search;

static bool traverse(const search *s, uint32_t ref)
{
    const unsigned width = s->mesh->bvh.width;
    const float *rows = vrc_read_rows(s->mesh, ref, s->room);
    if (vrc_is_mesh_leaf(s->mesh, ref)) return visit_leaf(s->mesh, rows, s->collector);
    for (unsigned lane = 0; lane < width; lane++) {
        if (!vrc_node_has_child(rows, lane)) continue;
        const vrc_aabb box = vrc_node_aabb(rows, width, lane);
        if ((!s->test || s->test(s->collector, &box)) && !traverse(s, vrc_node_refs(rows, width)[lane]))
            return false;
    }
    return true;
}

bool vrc_traverse_mesh(const vrc_mesh *mesh, vrc_aabb_test *test, vrc_collector *collector)
{
    vrc_unpacked room;
    return traverse(&(search){mesh, test, collector, &room}, mesh->unique_bvh.root);
}

bool vrc_visit_every_triangle(const vrc_mesh *mesh, vrc_collector *collector)
{
    /* This is the whole traversal of a sphere or a capsule. */
    if (mesh->leaf_count == 1 && !mesh->bvh.format)
        return visit_leaf(mesh, vrc_bvh_leaf_at(&mesh->bvh, mesh->first_leaf), collector);
    return vrc_traverse_mesh(mesh, NULL, collector);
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
    if (mesh->kind == VRC_MESH_KIND_HEIGHT_FIELD)
        for (uint32_t i = 0; i < c.count; i++) triangles[i] = vrc_height_triangle(vrc_grid_of(&mesh->bvh), i);
    else
        vrc_visit_every_triangle(mesh, &c.collector);
    return c.count;
}

static uint32_t count_in_leaf(const vrc_mesh *mesh, const float *leaf)
{
    uint32_t count = 0;
    for (unsigned lane = 0; lane < mesh->bvh.width; lane++)
        count += vrc_unique_index(mesh, vrc_leaf_indices(leaf, mesh->bvh.width)[lane]) != VRC_NO_TRIANGLE;
    return count;
}

/* False for a subtree that holds only fragments of split triangles. */
static bool has_triangles(const vrc_mesh *mesh, uint32_t ref, vrc_unpacked *room)
{
    if (!mesh->split_bits) return true;
    const float *rows = vrc_read_rows(mesh, ref, room);
    if (vrc_is_mesh_leaf(mesh, ref)) return count_in_leaf(mesh, rows) > 0;
    for (uint32_t lanes = vrc_child_lanes(rows, mesh->bvh.width); lanes; lanes &= lanes - 1)
        if (has_triangles(mesh, vrc_node_refs(rows, mesh->bvh.width)[vrc_lowest_bit(lanes)], room))
            return true;
    return false;
}

typedef struct tree_visitor {
    const vrc_mesh *mesh;
    bool (*visit)(void *user, const vrc_tree_node *node);
    void *user;
    vrc_unpacked *room;
} tree_visitor;

static void visit_subtree(const tree_visitor *v, uint32_t ref, vrc_tree_node info)
{
    const float *rows = vrc_read_rows(v->mesh, ref, v->room);
    if (vrc_is_mesh_leaf(v->mesh, ref)) {
        info.triangle_count = count_in_leaf(v->mesh, rows);
        v->visit(v->user, &info);
        return;
    }
    const unsigned width = v->mesh->bvh.width;
    const uint32_t *refs = vrc_node_refs(rows, width);
    unsigned lanes[VRC_MAX_WIDTH], shown = 0;
    for (unsigned lane = 0; lane < width; lane++)
        if (vrc_node_has_child(rows, lane) && has_triangles(v->mesh, refs[lane], v->room))
            lanes[shown++] = lane;
    info.child_count = shown;
    if (!v->visit(v->user, &info)) return;
    for (unsigned i = 0; i < shown; i++) {
        /* In a tile of a height field, an AABB is rounded outwards and may pass its parent's. */
        const vrc_aabb box = aabb_intersection(vrc_node_aabb(rows, width, lanes[i]), info.bounds);
        visit_subtree(v, refs[lanes[i]], (vrc_tree_node){.bounds = box, .depth = info.depth + 1});
    }
}

void vrc_mesh_visit_tree(const vrc_mesh *mesh, bool (*visit)(void *user, const vrc_tree_node *node),
                         void *user)
{
    if (!mesh || !visit || !mesh->triangle_count) return;
    vrc_unpacked room;
    visit_subtree(&(tree_visitor){mesh, visit, user, &room}, mesh->unique_bvh.root,
                  (vrc_tree_node){.bounds = vrc_aabb_with_margin(mesh->bounds)});
}
