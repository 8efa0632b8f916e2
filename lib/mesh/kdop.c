#include "mesh/kdop.h"

#include "bvh/bvh.h"
#include "mesh/source.h"
#include "simd/baseline.h"

enum { MIDDLE = 13, VECTORS = 4 };

void vrc_make_kdop26(const vrc_mesh_desc *desc, vrc_kdop26 *kdop)
{
    /* The directions of support[13] and above. The others are their opposites. */
    static const float x[4 * VECTORS] = {0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    static const float y[4 * VECTORS] = {0, 0, 1, 1, 1, -1, -1, -1, 0, 0, 0, 1, 1, 1};
    static const float z[4 * VECTORS] = {0, 1, -1, 0, 1, -1, 0, 1, -1, 0, 1, -1, 0, 1};
    vf low[VECTORS], high[VECTORS];
    for (size_t v = 0; v < VECTORS; v++) low[v] = vf_splat(INFINITY), high[v] = vf_splat(-INFINITY);
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        const vrc_vec3 p = vrc_source_vertex(desc, i);
        for (size_t v = 0; v < VECTORS; v++) {
            /* The products are exact, so fusing changes nothing. */
            const vf dot = vf_mul_add(
                vf_load(z + 4 * v), vf_splat(p.z),
                vf_mul_add(vf_load(y + 4 * v), vf_splat(p.y), vf_mul(vf_load(x + 4 * v), vf_splat(p.x))));
            low[v] = vf_min(low[v], dot), high[v] = vf_max(high[v], dot);
        }
    }

    float lows[4 * VECTORS], highs[4 * VECTORS], largest = 0;
    for (size_t v = 0; v < VECTORS; v++) vf_store(lows + 4 * v, low[v]), vf_store(highs + 4 * v, high[v]);
    for (size_t i = 0; i <= MIDDLE; i++) largest = float_max(largest, float_max(highs[i], -lows[i]));
    const float margin = 2 * FLT_EPSILON * largest + FLT_MIN;
    for (size_t i = 0; i <= MIDDLE; i++) {
        kdop->support[MIDDLE + i] = highs[i] + margin;
        kdop->support[MIDDLE - i] = margin - lows[i];
    }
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
