#include "shape/penetration.h"

enum { MAX_VERTICES = 128, MAX_FACES = 2 * MAX_VERTICES };

typedef struct face {
    dvec3 normal; /* Unit length, outwards. */
    double distance;
    uint8_t vertices[3];
} face;

typedef struct polytope {
    const vrc_dhull *a, *b;
    double tolerance;
    vrc_closest_points best; /* The shortest separating translation so far. */
    vrc_difference_point vertices[MAX_VERTICES];
    face faces[MAX_FACES];
    unsigned vertex_count, face_count;
} polytope;

/* Every support point bounds the depth, and gives a translation that separates. */
static vrc_difference_point probe(polytope *p, dvec3 direction)
{
    const vrc_difference_point support = vrc_difference_support(p->a, p->b, direction);
    const double depth = double_max(d3_dot(support.point, direction), 0);
    if (depth < -p->best.distance - p->tolerance) p->best.distance = -depth, p->best.direction = direction;
    return support;
}

/* Adds a vertex off the point, line or plane of the present ones. False if the difference is flat. */
static bool add_dimension(polytope *p)
{
    const dvec3 origin = p->vertices[0].point;
    dvec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (p->vertex_count > 1) {
        const dvec3 edge = d3_sub(p->vertices[1].point, origin);
        axes[0] = p->vertex_count == 2 ? d3_perpendicular(edge)
                                       : d3_unit_or(d3_cross(edge, d3_sub(p->vertices[2].point, origin)),
                                                    d3_perpendicular(edge));
        axes[1] = d3_unit_or(d3_cross(edge, axes[0]), axes[0]);
    }
    double widest = 16 * p->tolerance;
    for (unsigned i = 0; i < 2 * (4 - p->vertex_count); i++) {
        const dvec3 direction = i % 2 ? d3_negate(axes[i / 2]) : axes[i / 2];
        const vrc_difference_point support = probe(p, direction);
        const double width = d3_dot(d3_sub(support.point, origin), direction);
        if (width > widest) widest = width, p->vertices[p->vertex_count] = support;
    }
    if (widest == 16 * p->tolerance) return false;
    p->vertex_count++;
    return true;
}

static bool add_face(polytope *p, unsigned a, unsigned b, unsigned c)
{
    const dvec3 origin = p->vertices[a].point;
    const dvec3 normal = d3_cross(d3_sub(p->vertices[b].point, origin), d3_sub(p->vertices[c].point, origin));
    const double length = d3_length(normal);
    if (p->face_count == MAX_FACES || !(length > 0)) return false;
    p->faces[p->face_count++] = (face){
        d3_scale(normal, 1 / length), d3_dot(normal, origin) / length, {(uint8_t)a, (uint8_t)b, (uint8_t)c}};
    return true;
}

static bool make_tetrahedron(polytope *p)
{
    while (p->vertex_count < 4)
        if (!add_dimension(p)) return false;
    const dvec3 a = p->vertices[0].point;
    const dvec3 normal = d3_cross(d3_sub(p->vertices[1].point, a), d3_sub(p->vertices[2].point, a));
    const unsigned b = d3_dot(normal, d3_sub(p->vertices[3].point, a)) < 0 ? 1 : 2, c = 3 - b;
    return add_face(p, 0, b, c) && add_face(p, 0, 3, b) && add_face(p, b, 3, c) && add_face(p, c, 3, 0);
}

/* Replaces the faces that a new vertex sees by a fan from their boundary. */
static bool expand(polytope *p, vrc_difference_point vertex)
{
    uint8_t edges[3 * MAX_FACES][2];
    unsigned edge_count = 0;
    for (unsigned i = p->face_count; i-- > 0;) {
        const face *f = &p->faces[i];
        if (d3_dot(f->normal, vertex.point) - f->distance <= p->tolerance / 16) continue;
        for (int k = 0; k < 3; k++) {
            const uint8_t from = f->vertices[k], to = f->vertices[(k + 1) % 3];
            unsigned twin = 0;
            while (twin < edge_count && !(edges[twin][0] == to && edges[twin][1] == from)) twin++;
            if (twin == edge_count)
                edges[edge_count][0] = from, edges[edge_count++][1] = to;
            else
                edge_count--, edges[twin][0] = edges[edge_count][0], edges[twin][1] = edges[edge_count][1];
        }
        p->faces[i] = p->faces[--p->face_count];
    }
    p->vertices[p->vertex_count++] = vertex;
    for (unsigned i = 0; i < edge_count; i++)
        if (!add_face(p, edges[i][0], edges[i][1], p->vertex_count - 1)) return false;
    return edge_count > 0;
}

static void find_shortest(polytope *p, double max_depth)
{
    while (p->vertex_count < MAX_VERTICES) {
        const face *nearest = p->faces;
        for (unsigned i = 1; i < p->face_count; i++)
            if (p->faces[i].distance < nearest->distance) nearest = &p->faces[i];
        if (nearest->distance > max_depth) return;
        const vrc_difference_point support = probe(p, nearest->normal);
        if (-p->best.distance - nearest->distance <= 2 * p->tolerance || !expand(p, support)) return;
    }
}

dvec3 vrc_penetration_point(const vrc_dhull *a, const vrc_dhull *b, const vrc_closest_points *penetration)
{
    const double tolerance = vrc_dhull_tolerance(a, b);
    vrc_simplex simplex = {.count = 0};
    const dvec3 outside = d3_scale(penetration->direction, 1024 * tolerance - penetration->distance);
    dvec3 offset = penetration->direction;
    for (int i = 0; i < MAX_VERTICES && simplex.count < 4; i++) {
        const vrc_difference_point support = vrc_difference_support(a, b, offset);
        const double distance = d3_length(offset);
        if (i > 0 && d3_dot(offset, d3_sub(outside, support.point)) >= distance * (distance - tolerance))
            break;
        simplex.vertices[simplex.count++] = support;
        offset = vrc_simplex_reduce(&simplex, outside);
    }
    return vrc_simplex_point_on_b(&simplex);
}

vrc_closest_points vrc_find_penetration(const vrc_dhull *a, const vrc_dhull *b, const vrc_simplex *simplex,
                                        dvec3 preferred, double max_depth)
{
    polytope p;
    p.a = a, p.b = b, p.tolerance = vrc_dhull_tolerance(a, b);
    p.best = (vrc_closest_points){.distance = -INFINITY};
    p.vertex_count = simplex->count, p.face_count = 0;
    for (unsigned i = 0; i < simplex->count; i++) p.vertices[i] = simplex->vertices[i];
    probe(&p, preferred);
    if (-p.best.distance > p.tolerance && make_tetrahedron(&p)) find_shortest(&p, max_depth);
    return p.best;
}
