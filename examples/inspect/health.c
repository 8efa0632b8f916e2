/* Edges are matched by the exact positions of their ends, so seams in normals or materials do not count. */
#include <stdlib.h>

#include "inspect.h"
#include "util.h"

typedef struct edge {
    vrc_vec3 low, high;
} edge;

static int compare_points(vrc_vec3 a, vrc_vec3 b)
{
    if (a.x != b.x) return a.x < b.x ? -1 : 1;
    if (a.y != b.y) return a.y < b.y ? -1 : 1;
    return (a.z > b.z) - (a.z < b.z);
}

static int compare_edges(const void *first, const void *second)
{
    const edge *a = first, *b = second;
    const int by_low = compare_points(a->low, b->low);
    return by_low ? by_low : compare_points(a->high, b->high);
}

static bool is_degenerate(const vrc_triangle *t)
{
    const double ux = (double)t->b.x - t->a.x, uy = (double)t->b.y - t->a.y, uz = (double)t->b.z - t->a.z;
    const double vx = (double)t->c.x - t->a.x, vy = (double)t->c.y - t->a.y, vz = (double)t->c.z - t->a.z;
    return uy * vz == uz * vy && uz * vx == ux * vz && ux * vy == uy * vx;
}

/* A triangle with two corners in one place has no edges, but one that lies along a line can close a seam. */
static size_t add_edges(const vrc_triangle *t, edge *edges)
{
    const vrc_vec3 corners[] = {t->a, t->b, t->c, t->a};
    for (int i = 0; i < 3; i++) {
        const int order = compare_points(corners[i], corners[i + 1]);
        if (order == 0) return 0;
        edges[i] = order < 0 ? (edge){corners[i], corners[i + 1]} : (edge){corners[i + 1], corners[i]};
    }
    return 3;
}

void print_health(const vrc_mesh *mesh)
{
    const size_t count = vrc_mesh_triangle_count(mesh);
    vrc_triangle *triangles = allocate(count, sizeof *triangles);
    edge *edges = allocate(count, 3 * sizeof *edges);
    vrc_mesh_copy_triangles(mesh, triangles, count);
    size_t edge_count = 0, degenerate = 0, open = 0, non_manifold = 0;
    for (size_t i = 0; i < count; i++) {
        degenerate += is_degenerate(&triangles[i]);
        edge_count += add_edges(&triangles[i], edges + edge_count);
    }
    free(triangles);

    qsort(edges, edge_count, sizeof *edges, compare_edges);
    for (size_t first = 0, end = 0; first < edge_count; first = end) {
        while (end < edge_count && compare_edges(&edges[first], &edges[end]) == 0) end++;
        open += end - first == 1;
        non_manifold += end - first > 2;
    }
    free(edges);

    say("degenerate triangles: %zu", degenerate);
    say("open edges: %zu", open);
    say("edges of more than two triangles: %zu", non_manifold);
}
