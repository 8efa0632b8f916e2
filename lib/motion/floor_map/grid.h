/* A sparse grid in x and z. Each column holds one index: the head of a list that its user keeps. */
#ifndef VRC_MOTION_FLOOR_MAP_GRID_H
#define VRC_MOTION_FLOOR_MAP_GRID_H

#include "core/array.h"
#include "core/hash_table.h"
#include "math/dvec3.h"

enum { VRC_TILE_SIDE = 16, VRC_TILE_COLUMNS = VRC_TILE_SIDE * VRC_TILE_SIDE };

/* Bounds the magnitude of a column's coordinates, so that a float can tell neighbours apart. */
#define VRC_MAX_GRID_COORDINATE 4194304.0

typedef struct vrc_column {
    int32_t x, z;
} vrc_column;

typedef struct vrc_grid_tile {
    vrc_column first;
    uint32_t heads[VRC_TILE_COLUMNS]; /* Row by row. VRC_NO_ITEM for an empty list. */
} vrc_grid_tile;

/* Initialise it with its cell size and zeros. */
typedef struct vrc_grid {
    double cell_size;
    vrc_array tiles; /* Of vrc_grid_tile. */
    vrc_hash_table table;
} vrc_grid;

/* The offsets of a column's neighbours: first the four that share a side, anticlockwise. Offset 4 + i lies
 * between offsets i and i + 1. */
enum { VRC_SIDE_COUNT = 4, VRC_NEIGHBOUR_COUNT = 8 };
vrc_column vrc_column_neighbour(vrc_column column, int direction);

static inline bool vrc_same_column(vrc_column a, vrc_column b) { return a.x == b.x && a.z == b.z; }

/* The point's coordinates must be within VRC_MAX_GRID_COORDINATE cells. */
static inline vrc_column vrc_grid_column_at(const vrc_grid *grid, vrc_vec3 point)
{
    return (vrc_column){(int32_t)floor(point.x / grid->cell_size), (int32_t)floor(point.z / grid->cell_size)};
}

static inline vrc_vec3 vrc_grid_center(const vrc_grid *grid, vrc_column column, float y)
{
    return d3_round(d3((column.x + 0.5) * grid->cell_size, y, (column.z + 0.5) * grid->cell_size));
}

/* VRC_NO_ITEM for an empty list. */
uint32_t vrc_grid_head(const vrc_grid *grid, vrc_column column);

/* Where a column's head is stored, until the next call. Returns NULL when out of memory. */
uint32_t *vrc_grid_slot(vrc_grid *grid, const vrc_allocator *allocator, vrc_column column);

void vrc_grid_free(vrc_grid *grid, const vrc_allocator *allocator);

#endif
