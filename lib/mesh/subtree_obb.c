#include "mesh/subtree_obb.h"

#include "mesh/reader.h"
#include "simd/bits.h"

typedef struct fit {
    const vrc_mesh *mesh;
    vrc_unpacked *room;
    affine axes;
    dvec3 low, high;
    double budget;
} fit;

/* The axes of a subtree's first triangle. */
static affine choose_axes(const vrc_mesh *mesh, uint32_t ref, vrc_unpacked *room)
{
    while (!vrc_is_mesh_leaf(mesh, ref)) {
        const float *node = vrc_read_rows(mesh, ref, room);
        ref = vrc_node_refs(node, mesh->bvh.width)[vrc_lowest_bit(vrc_child_lanes(node, mesh->bvh.width))];
    }
    const float *leaf = vrc_read_rows(mesh, ref, room);
    size_t lane = 0;
    while (vrc_leaf_indices(leaf, mesh->bvh.width)[lane] == VRC_NO_TRIANGLE) lane++;
    const vrc_triangle t = vrc_leaf_triangle(leaf, mesh->bvh.width, lane);
    const dvec3 ab = d3_sub(d3_from(t.b), d3_from(t.a)), ac = d3_sub(d3_from(t.c), d3_from(t.a));
    const dvec3 x = d3_unit_or(d3_dot(ab, ab) > d3_dot(ac, ac) ? ab : ac, d3(1, 0, 0));
    const dvec3 y =
        d3_unit_or(d3_cross(d3_unit_or(d3_cross(ab, ac), d3_perpendicular(x)), x), d3_perpendicular(x));
    return (affine){x, y, d3_cross(x, y), {0, 0, 0}};
}

static void add_vertex(fit *f, vrc_vec3 vertex)
{
    const dvec3 p = affine_unrotate(&f->axes, d3_from(vertex));
    f->low = d3(double_min(f->low.x, p.x), double_min(f->low.y, p.y), double_min(f->low.z, p.z));
    f->high = d3(double_max(f->high.x, p.x), double_max(f->high.y, p.y), double_max(f->high.z, p.z));
}

static bool add_subtree(fit *f, uint32_t ref)
{
    const unsigned width = f->mesh->bvh.width;
    const float *rows = vrc_read_rows(f->mesh, ref, f->room);
    if (vrc_is_mesh_leaf(f->mesh, ref)) {
        for (unsigned lane = 0; lane < width; lane++) {
            if (vrc_leaf_indices(rows, width)[lane] == VRC_NO_TRIANGLE) continue;
            const vrc_triangle t = vrc_leaf_triangle(rows, width, lane);
            add_vertex(f, t.a), add_vertex(f, t.b), add_vertex(f, t.c);
        }
        return (f->budget -= width) >= 0;
    }
    for (unsigned lane = 0; lane < width; lane++)
        if (vrc_node_has_child(rows, lane) && !add_subtree(f, vrc_node_refs(rows, width)[lane])) return false;
    return true;
}

bool vrc_fit_subtree_obb(const vrc_mesh *mesh, uint32_t ref, const affine *map, double *budget,
                         vrc_subtree_obb *obb)
{
    vrc_unpacked room;
    fit f = {mesh,
             &room,
             choose_axes(mesh, ref, &room),
             d3(INFINITY, INFINITY, INFINITY),
             d3(-INFINITY, -INFINITY, -INFINITY),
             *budget};
    const bool is_whole = add_subtree(&f, ref);
    *budget = f.budget;
    obb->half_size = d3_scale(d3_sub(f.high, f.low), 0.5);
    f.axes.origin = affine_direction(&f.axes, d3_add(f.low, obb->half_size));
    obb->frame = map ? affine_then(&f.axes, map) : f.axes;
    return is_whole;
}

static double radius_along(const vrc_subtree_obb *obb, dvec3 axis)
{
    return d3_dot(d3_abs(affine_unrotate(&obb->frame, axis)), obb->half_size);
}

bool vrc_subtree_obbs_are_apart(const vrc_subtree_obb *a, const vrc_subtree_obb *b, double margin)
{
    const affine *p = &a->frame, *q = &b->frame;
    const dvec3 axes[] = {d3_cross(p->x, q->x), d3_cross(p->x, p->y), d3_cross(q->x, q->y),
                          d3_cross(p->x, p->z), d3_cross(q->x, q->z)};
    for (size_t i = 0; i < sizeof axes / sizeof *axes; i++) {
        const double reach =
            radius_along(a, axes[i]) + radius_along(b, axes[i]) + 3 * margin * d3_max_abs(axes[i]);
        if (fabs(d3_dot(axes[i], d3_sub(q->origin, p->origin))) > reach) return true;
    }
    return false;
}
