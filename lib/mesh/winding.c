/* A wall from each boundary edge to z = -infinity closes the mesh. The winding number of the closed surface
 * is the signed count of the triangles that a ray along +z crosses, and the walls' solid angles are then
 * taken off.
 *
 * The point is moved by (e, e^2, 0) for an infinitely small e, so that the ray meets no edge and starts on no
 * wall. Both sums take their signs from that one exact test, so their jumps cancel. */
#include "mesh/winding.h"

#include "math/trig.h"
#include "mesh/split_triangles.h"
#include "shape/predicates.h"

/* Zero only for an edge along z. */
static int side_of_edge(vrc_vec3 a, vrc_vec3 b, vrc_vec3 point)
{
    const int side = vrc_side_of_line(a, b, point);
    if (side) return side;
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (b.x > a.x) - (b.x < a.x);
}

typedef struct crossing_count {
    vrc_collector collector;
    vrc_vec3 point;
    int64_t sum;
} crossing_count;

static bool count_crossing(vrc_collector *collector, const vrc_triangle *t, uint32_t triangle_index,
                           float lower_bound)
{
    (void)triangle_index, (void)lower_bound;
    crossing_count *count = (crossing_count *)collector;
    const int side = side_of_edge(t->a, t->b, count->point);
    if (side != side_of_edge(t->b, t->c, count->point) || side != side_of_edge(t->c, t->a, count->point))
        return true;
    const vrc_exact_plane plane = vrc_exact_plane_through(&t->a, &t->b, &t->c);
    if (vrc_side_of_plane(&plane, &count->point) == -side) count->sum += side;
    return true;
}

/* A vertex as the point sees it: x and y, and its distance less z. Only their ratios matter. */
static dvec3 project(vrc_vec3 vertex, vrc_vec3 point)
{
    const dvec3 v = d3_sub(d3_from(vertex), d3_from(point));
    const double across = v.x * v.x + v.y * v.y, distance = d3_length(v);
    if (v.z < 0) return d3(v.x, v.y, distance - v.z);
    return across > 0 ? d3(v.x, v.y, across / (distance + v.z)) : d3(-1, 0, 0);
}

/* Half the solid angle of the triangle from an edge to z = -infinity (Van Oosterom and Strackee, 1983). */
static double half_solid_angle(const vrc_edge *edge, vrc_vec3 point)
{
    const dvec3 a = project(edge->a, point), b = project(edge->b, point);
    return -side_of_edge(edge->a, edge->b, point) * vrc_atan2(fabs(a.x * b.y - a.y * b.x), d3_dot(a, b));
}

double vrc_winding_number(const vrc_mesh *mesh, const vrc_edge *boundary, size_t boundary_count,
                          vrc_vec3 point)
{
    if (!mesh->triangle_count) return 0;
    crossing_count count = {{.limit = FLT_MAX, .visit_triangle = count_crossing}, point, 0};
    const vrc_ray ray = {point, 0, {0, 0, 1}, FLT_MAX};
    vrc_mesh_ray_triangles(mesh, &ray, VRC_VISIT_ONCE, &count.collector);

    double angle = 0;
    for (size_t i = 0; i < boundary_count; i++)
        angle += boundary[i].excess * half_solid_angle(&boundary[i], point);
    return (double)count.sum + angle / (2 * VRC_PI_DOUBLE);
}

/* The Biot-Savart law, for a current along each boundary edge. */
dvec3 vrc_winding_gradient(const vrc_mesh *mesh, dvec3 point)
{
    dvec3 sum = d3(0, 0, 0);
    for (size_t i = 0; i < mesh->boundary_count; i++) {
        const vrc_edge *edge = &mesh->boundary[i];
        const dvec3 a = d3_sub(d3_from(edge->a), point), b = d3_sub(d3_from(edge->b), point);
        const double to_a = d3_length(a), to_b = d3_length(b);
        const double divisor = to_a * to_b * (to_a * to_b + d3_dot(a, b));
        if (divisor > 0) sum = d3_add_scaled(sum, d3_cross(a, b), edge->excess * (to_a + to_b) / divisor);
    }
    return d3_scale(sum, 1 / (4 * VRC_PI_DOUBLE));
}

bool vrc_mesh_encloses(const vrc_mesh *mesh, vrc_vec3 point)
{
    if (!mesh->boundary_count && !aabb_contains(mesh->bounds, (vrc_aabb){point, point})) return false;
    return fabs(vrc_winding_number(mesh, mesh->boundary, mesh->boundary_count, point)) > 0.5;
}
