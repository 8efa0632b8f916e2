#include "mesh/edges.h"

#include "core/memory.h"
#include "shape/triangle_ray.h"

#include <stdlib.h>

typedef struct edge_list {
    vrc_collector collector;
    vrc_edge *edges;
    size_t count;
} edge_list;

static int compare_points(vrc_vec3 a, vrc_vec3 b)
{
    if (a.x != b.x) return a.x < b.x ? -1 : 1;
    if (a.y != b.y) return a.y < b.y ? -1 : 1;
    return (a.z > b.z) - (a.z < b.z);
}

static int compare_edges(const void *first, const void *second)
{
    const vrc_edge *p = first, *q = second;
    const int by_start = compare_points(p->a, q->a);
    return by_start ? by_start : compare_points(p->b, q->b);
}

/* A triangle with two vertices in one place has no edges, but one that lies along a line can close a
 * T-junction. */
static bool add_edges(vrc_collector *collector, const vrc_triangle *t, uint32_t triangle_index,
                      float lower_bound)
{
    (void)triangle_index, (void)lower_bound;
    edge_list *list = (edge_list *)collector;
    const vrc_vec3 v[] = {t->a, t->b, t->c, t->a};
    for (int i = 0; i < 3; i++) {
        const int order = compare_points(v[i], v[i + 1]);
        if (order == 0) return true;
        list->edges[list->count + i] =
            order < 0 ? (vrc_edge){v[i], v[i + 1], 1, 1} : (vrc_edge){v[i + 1], v[i], 1, -1};
    }
    list->count += 3;
    return true;
}

vrc_edge *vrc_list_edges(const vrc_mesh *mesh, size_t *count)
{
    edge_list list = {{.visit_triangle = add_edges},
                      vrc_allocate(&mesh->allocator, mesh->triangle_count, 3 * sizeof(vrc_edge)),
                      0};
    *count = 0;
    if (!list.edges || !mesh->triangle_count) return list.edges;
    vrc_visit_every_triangle(mesh, &list.collector);
    qsort(list.edges, list.count, sizeof *list.edges, compare_edges);
    for (size_t i = 0; i < list.count; i++) {
        const vrc_edge edge = list.edges[i];
        if (*count == 0 || compare_edges(&list.edges[*count - 1], &edge) != 0) {
            list.edges[(*count)++] = edge;
        } else {
            list.edges[*count - 1].uses++;
            list.edges[*count - 1].excess += edge.excess;
        }
    }
    return list.edges;
}

bool vrc_find_boundary(vrc_mesh *mesh)
{
    size_t count, kept = 0;
    vrc_edge *edges = vrc_list_edges(mesh, &count);
    if (!edges) return false;
    for (size_t i = 0; i < count; i++)
        if (edges[i].excess) edges[kept++] = edges[i];
    mesh->boundary = kept ? vrc_allocate(&mesh->allocator, kept, sizeof *edges) : NULL;
    mesh->boundary_count = mesh->boundary ? kept : 0;
    for (size_t i = 0; i < mesh->boundary_count; i++) mesh->boundary[i] = edges[i];
    vrc_release(&mesh->allocator, edges);
    return mesh->boundary_count == kept;
}

typedef struct health_check {
    vrc_collector collector;
    vrc_mesh_health health;
} health_check;

static bool count_degenerate(vrc_collector *collector, const vrc_triangle *t, uint32_t triangle_index,
                             float lower_bound)
{
    (void)triangle_index, (void)lower_bound;
    ((health_check *)collector)->health.degenerate_triangles += d3_max_abs(vrc_area_normal(t)) == 0;
    return true;
}

vrc_status vrc_mesh_check_health(const vrc_mesh *mesh, vrc_mesh_health *out)
{
    if (out) *out = (vrc_mesh_health){0};
    if (!mesh || !out) return VRC_ERROR_INVALID_ARGUMENT;
    if (vrc_mesh_is_round(mesh) || !mesh->triangle_count) return VRC_OK;
    size_t count;
    vrc_edge *edges = vrc_list_edges(mesh, &count);
    if (!edges) return VRC_ERROR_OUT_OF_MEMORY;
    health_check check = {.collector.visit_triangle = count_degenerate};
    vrc_visit_every_triangle(mesh, &check.collector);
    for (size_t i = 0; i < count; i++) {
        check.health.open_edges += edges[i].uses == 1;
        check.health.non_manifold_edges += edges[i].uses > 2;
        check.health.unbalanced_edges += edges[i].uses > 1 && edges[i].excess;
    }
    vrc_release(&mesh->allocator, edges);
    *out = check.health;
    return VRC_OK;
}
