#include "mesh/kdop.h"

#include "mesh/mesh_internal.h"
#include "simd/baseline.h"

enum { MIDDLE = 13, VECTORS = 3, DIAGONALS = 4 * VECTORS };

/* The ten diagonals of support[13] and above, with two repeated. The others are their opposites. */
static const float diagonal_x[DIAGONALS] = {0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
static const float diagonal_y[DIAGONALS] = {1, 1, 0, 0, 1, -1, 1, -1, 1, 1, -1, -1};
static const float diagonal_z[DIAGONALS] = {1, -1, 1, -1, 0, 0, 0, 0, 1, -1, 1, -1};

/* The range of the dot products with the diagonals, over the vertices so far. */
typedef struct search {
    vrc_collector collector;
    vf low[VECTORS], high[VECTORS];
} search;

VRC_INLINE vf term(const float *diagonal, size_t v, float coordinate)
{
    return vf_mul(vf_load(diagonal + 4 * v), vf_splat(coordinate));
}

VRC_INLINE vf dot(size_t v, vrc_vec3 p)
{
    return vf_add(vf_add(term(diagonal_x, v, p.x), term(diagonal_y, v, p.y)), term(diagonal_z, v, p.z));
}

static bool add_triangle(vrc_collector *collector, const vrc_triangle *t, uint32_t triangle_index,
                         float lower_bound)
{
    (void)triangle_index, (void)lower_bound;
    search *s = (search *)collector;
    for (size_t v = 0; v < VECTORS; v++) {
        const vf a = dot(v, t->a), b = dot(v, t->b), c = dot(v, t->c);
        s->low[v] = vf_min(s->low[v], vf_min(vf_min(a, b), c));
        s->high[v] = vf_max(s->high[v], vf_max(vf_max(a, b), c));
    }
    return true;
}

/* The terms are added in the order of dot(). Rounding is monotonic, so no vertex in the box gives more. */
static bool may_extend(const vrc_collector *collector, const vrc_aabb *box)
{
    const search *s = (const search *)collector;
    for (size_t v = 0; v < VECTORS; v++) {
        const vf y0 = term(diagonal_y, v, box->min.y), y1 = term(diagonal_y, v, box->max.y);
        const vf z0 = term(diagonal_z, v, box->min.z), z1 = term(diagonal_z, v, box->max.z);
        const vf low = vf_add(vf_add(term(diagonal_x, v, box->min.x), vf_min(y0, y1)), vf_min(z0, z1));
        const vf high = vf_add(vf_add(term(diagonal_x, v, box->max.x), vf_max(y0, y1)), vf_max(z0, z1));
        if (vm_bits(vm_or(vf_less(low, s->low[v]), vf_less(s->high[v], high)))) return true;
    }
    return false;
}

static void set_range(vrc_kdop26 *kdop, int step, float low, float high)
{
    kdop->support[MIDDLE + step] = high, kdop->support[MIDDLE - step] = -low;
}

void vrc_make_kdop26(const vrc_mesh *mesh, vrc_kdop26 *kdop)
{
    search s = {.collector.visit_triangle = add_triangle};
    for (size_t v = 0; v < VECTORS; v++) s.low[v] = vf_splat(INFINITY), s.high[v] = vf_splat(-INFINITY);
    vrc_traverse_mesh(mesh, may_extend, &s.collector);

    float lows[DIAGONALS], highs[DIAGONALS], largest = 0;
    for (size_t v = 0; v < VECTORS; v++) vf_store(lows + 4 * v, s.low[v]), vf_store(highs + 4 * v, s.high[v]);
    for (size_t i = 0; i < DIAGONALS; i++)
        set_range(kdop, (int)(9 * diagonal_x[i] + 3 * diagonal_y[i] + diagonal_z[i]), lows[i], highs[i]);
    set_range(kdop, 9, mesh->bounds.min.x, mesh->bounds.max.x);
    set_range(kdop, 3, mesh->bounds.min.y, mesh->bounds.max.y);
    set_range(kdop, 1, mesh->bounds.min.z, mesh->bounds.max.z);
    set_range(kdop, 0, 0, 0);

    for (size_t i = 0; i <= 2 * (size_t)MIDDLE; i++) largest = float_max(largest, kdop->support[i]);
    for (size_t i = 0; i <= 2 * (size_t)MIDDLE; i++) kdop->support[i] += 2 * FLT_EPSILON * largest + FLT_MIN;
}

void vrc_kdop26_range(const vrc_kdop26 *kdop, dvec3 direction, double *low, double *high)
{
    /* Any direction is a sum, with positive weights, of the nearest axis, face diagonal and body diagonal. Of
     * the seven in its octant, the other four get no weight. */
    const dvec3 a = d3_abs(direction);
    const int x = direction.x < 0 ? -9 : 9, y = direction.y < 0 ? -3 : 3, z = direction.z < 0 ? -1 : 1;
    const int steps[7] = {x, y, z, x + y, y + z, z + x, x + y + z};
    const double weights[7] = {a.x - double_max(a.y, a.z),           a.y - double_max(a.z, a.x),
                               a.z - double_max(a.x, a.y),           double_min(a.x, a.y) - a.z,
                               double_min(a.y, a.z) - a.x,           double_min(a.z, a.x) - a.y,
                               double_min(double_min(a.x, a.y), a.z)};
    double forwards = 0, backwards = 0;
    for (int i = 0; i < 7; i++) {
        const double weight = (weights[i] + fabs(weights[i])) / 2;
        forwards += weight * kdop->support[MIDDLE + steps[i]];
        backwards += weight * kdop->support[MIDDLE - steps[i]];
    }
    *low = -backwards, *high = forwards;
}
