#include "shape/simplex.h"

/* The closest point of one feature of the simplex. */
typedef struct feature {
    dvec3 offset; /* From that point to the target. */
    double squared_distance;
    double weights[4];
} feature;

/* Here the vertices are relative to the target. */
static feature closest_on_edge(const dvec3 *v, unsigned a, unsigned b)
{
    const dvec3 edge = d3_sub(v[b], v[a]);
    const double along = -d3_dot(v[a], edge), squared_length = d3_dot(edge, edge);
    feature f = {0};
    if (along <= 0 || along >= squared_length) {
        const unsigned end = along <= 0 ? a : b;
        f.offset = d3_negate(v[end]);
        f.weights[end] = 1;
    } else {
        f.offset = d3_scale(d3_cross(edge, d3_cross(edge, v[a])), 1 / squared_length);
        f.weights[b] = along / squared_length;
        f.weights[a] = 1 - f.weights[b];
    }
    f.squared_distance = d3_dot(f.offset, f.offset);
    return f;
}

static void keep_closer(feature *best, feature other)
{
    if (other.squared_distance < best->squared_distance) *best = other;
}

static feature closest_on_face(const dvec3 *v, unsigned a, unsigned b, unsigned c)
{
    const dvec3 ab = d3_sub(v[b], v[a]), bc = d3_sub(v[c], v[b]), ca = d3_sub(v[a], v[c]),
                normal = d3_cross(ab, bc);
    const double wa = d3_dot(d3_cross(v[b], bc), normal), wb = d3_dot(d3_cross(v[c], ca), normal),
                 wc = d3_dot(d3_cross(v[a], ab), normal), squared_area = d3_dot(normal, normal);
    /* As for a mesh's triangle, the normal of one narrower than 2^-30 of its length is mostly rounding error.
     */
    const bool has_area = squared_area > 0x1p-60 * d3_dot(ab, ab) * d3_dot(bc, bc);
    feature f = {.squared_distance = INFINITY};
    if (has_area && wa > 0 && wb > 0 && wc > 0) {
        const double scale = 1 / (wa + wb + wc);
        f.offset = d3_scale(normal, -d3_dot(normal, v[a]) / squared_area);
        f.squared_distance = d3_dot(f.offset, f.offset);
        f.weights[a] = wa * scale, f.weights[b] = wb * scale, f.weights[c] = wc * scale;
        return f;
    }
    if (!has_area || wa <= 0) keep_closer(&f, closest_on_edge(v, b, c));
    if (!has_area || wb <= 0) keep_closer(&f, closest_on_edge(v, c, a));
    if (!has_area || wc <= 0) keep_closer(&f, closest_on_edge(v, a, b));
    return f;
}

static feature closest_on_tetrahedron(const dvec3 *v)
{
    static const unsigned opposite[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    double volumes[4], total = 0, rounding_bound = 0;
    for (int i = 0; i < 4; i++) {
        const dvec3 a = v[opposite[i][0]], ab = d3_sub(v[opposite[i][1]], a),
                    ac = d3_sub(v[opposite[i][2]], a);
        volumes[i] = d3_dot(a, d3_cross(ab, ac));
        total += volumes[i];
        rounding_bound += 0x1p-46 * d3_max_abs(a) * d3_max_abs(ab) * d3_max_abs(ac);
    }
    /* The signs of a flat tetrahedron's volumes are rounding error, so all its faces are tried. */
    const bool is_flat = fabs(total) <= rounding_bound;
    feature f = {.squared_distance = INFINITY};
    for (int i = 0; i < 4; i++)
        if (is_flat || volumes[i] * total <= 0)
            keep_closer(&f, closest_on_face(v, opposite[i][0], opposite[i][1], opposite[i][2]));
    if (f.squared_distance < INFINITY) return f;
    return (feature){
        .weights = {volumes[0] / total, volumes[1] / total, volumes[2] / total, volumes[3] / total}};
}

dvec3 vrc_simplex_reduce(vrc_simplex *simplex, dvec3 target)
{
    const unsigned count = simplex->count;
    dvec3 v[4] = {{0, 0, 0}};
    for (unsigned i = 0; i < count; i++) v[i] = d3_sub(simplex->vertices[i].point, target);
    const feature closest = count <= 2   ? closest_on_edge(v, 0, count == 2)
                            : count == 3 ? closest_on_face(v, 0, 1, 2)
                                         : closest_on_tetrahedron(v);
    simplex->count = 0;
    for (unsigned i = 0; i < count; i++) {
        if (!(closest.weights[i] > 0)) continue;
        simplex->vertices[simplex->count] = simplex->vertices[i];
        simplex->weights[simplex->count++] = closest.weights[i];
    }
    return closest.offset;
}
