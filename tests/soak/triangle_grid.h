/* The level's triangles around a site, in a uniform grid. It judges paths with none of the library's queries.
 */
#ifndef TESTS_SOAK_TRIANGLE_GRID_H
#define TESTS_SOAK_TRIANGLE_GRID_H

#include "support/random.h"
#include "support/reference.h"

/* The grid is a cube of this half size, in metres. */
#define GRID_REACH 7.0

typedef struct triangle_grid {
    dvec3 center;
    const vrc_triangle *triangles;
    uint32_t *starts, *indices;
} triangle_grid;

triangle_grid grid_create(const vrc_triangle *triangles, uint32_t count, dvec3 center);
void grid_free(triangle_grid *grid);

/* Whether a point can have come from another without crossing a triangle. If the straight line crosses one,
 * it searches for a path with one or two corners that are within `detour` of that line. */
bool grid_has_path(const triangle_grid *grid, dvec3 from, dvec3 to, double detour);

#endif
