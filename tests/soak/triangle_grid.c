#include "soak/triangle_grid.h"

#include "support/check.h"

#include <stdlib.h>

enum { SIDE = 40, CELL_COUNT = SIDE * SIDE * SIDE, DETOUR_TRIALS = 4000 };

typedef struct cell_range {
    int low[3], high[3];
} cell_range;

static cell_range cells_between(const triangle_grid *grid, dvec3 low, dvec3 high)
{
    cell_range range;
    for (int axis = 0; axis < 3; axis++) {
        const double origin = d3_component(grid->center, axis) - GRID_REACH, scale = SIDE / (2 * GRID_REACH);
        range.low[axis] = (int)floor(double_clamp((d3_component(low, axis) - origin) * scale, 0, SIDE));
        range.high[axis] =
            (int)floor(double_clamp((d3_component(high, axis) - origin) * scale, -1, SIDE - 1));
    }
    return range;
}

/* Counts each cell's triangles, or once `indices` is there, writes them. */
static void bin_triangles(triangle_grid *grid, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const vrc_triangle *t = &grid->triangles[i];
        const dvec3 a = d3_from(t->a), b = d3_from(t->b), c = d3_from(t->c);
        const cell_range r =
            cells_between(grid, reference_min(reference_min(a, b), c), reference_max(reference_max(a, b), c));
        for (int x = r.low[0]; x <= r.high[0]; x++)
            for (int y = r.low[1]; y <= r.high[1]; y++)
                for (int z = r.low[2]; z <= r.high[2]; z++) {
                    uint32_t *start = &grid->starts[(x * SIDE + y) * SIDE + z];
                    if (grid->indices)
                        grid->indices[--*start] = i;
                    else
                        ++*start;
                }
    }
}

triangle_grid grid_create(const vrc_triangle *triangles, uint32_t count, dvec3 center)
{
    triangle_grid grid = {center, triangles, calloc(CELL_COUNT + 1, sizeof(uint32_t)), NULL};
    if (!grid.starts) abort();
    bin_triangles(&grid, count);
    for (int i = 1; i <= CELL_COUNT; i++) grid.starts[i] += grid.starts[i - 1];
    grid.indices = calloc((size_t)grid.starts[CELL_COUNT] + 1, sizeof(uint32_t));
    if (!grid.indices) abort();
    bin_triangles(&grid, count);
    return grid;
}

void grid_free(triangle_grid *grid)
{
    free(grid->starts);
    free(grid->indices);
}

static bool is_crossed(const triangle_grid *grid, dvec3 from, dvec3 to)
{
    const cell_range r = cells_between(grid, reference_min(from, to), reference_max(from, to));
    for (int x = r.low[0]; x <= r.high[0]; x++)
        for (int y = r.low[1]; y <= r.high[1]; y++)
            for (int z = r.low[2]; z <= r.high[2]; z++) {
                const uint32_t *start = &grid->starts[(x * SIDE + y) * SIDE + z];
                for (uint32_t i = start[0]; i < start[1]; i++) {
                    const dtriangle triangle = reference_triangle(NULL, &grid->triangles[grid->indices[i]]);
                    if (reference_crosses(from, to, &triangle, 0)) return true;
                }
            }
    return false;
}

bool grid_has_path(const triangle_grid *grid, dvec3 from, dvec3 to, double detour)
{
    if (d3_max_abs(d3_sub(to, from)) == 0 || !is_crossed(grid, from, to)) return true;
    rng r = {1};
    for (int i = 0; i < DETOUR_TRIALS; i++) {
        const dvec3 first = d3_add_scaled(from, d3_from(random_point(&r, 1)), detour);
        const dvec3 second = i % 2 ? first : d3_add_scaled(to, d3_from(random_point(&r, 1)), detour);
        if (!is_crossed(grid, from, first) && !is_crossed(grid, second, to) &&
            !is_crossed(grid, first, second))
            return true;
    }
    return false;
}
