/* Finds the tiles of the grid that have geometry, so that empty space costs neither time nor memory. */
#include "core/error.h"
#include "motion/floor_map/floor_map_internal.h"

/* In radii. Up to the square root of 2, no cell can have standing positions on both sides of a wall. */
static const double DEFAULT_CELL_SIZE = 5.0 / 6;

static const double CELL_GROWTH = 1.25;

typedef struct tile_search {
    vrc_floor_build *build;
    size_t tiles_left;
    bool only_counts;
} tile_search;

/* Visits the tiles from `low` up to but not including `high`. Returns false to end the search. */
static bool visit_tiles(tile_search *s, vrc_column low, vrc_column high)
{
    vrc_floor_map *map = s->build->map;
    const vrc_aabb *bounds = &map->rules.bounds;
    const double side = VRC_TILE_SIDE * map->grid.cell_size;
    const dvec3 min = d3(low.x * side, bounds->min.y, low.z * side),
                max = d3(high.x * side, bounds->max.y, high.z * side);
    const vrc_obb box = {.center = d3_round(d3_scale(d3_add(min, max), 0.5)),
                         .half_size = d3_round(d3_scale(d3_sub(max, min), 0.5))};
    if (!vrc_scene_overlaps_obb(s->build->walk.scene, &box, &map->rules.filter)) return true;

    const int32_t width = high.x - low.x, depth = high.z - low.z;
    if (width > 1 || depth > 1) {
        vrc_column first_high = high, second_low = low;
        if (width > depth)
            first_high.x = second_low.x = low.x + width / 2;
        else
            first_high.z = second_low.z = low.z + depth / 2;
        return visit_tiles(s, low, first_high) && visit_tiles(s, second_low, high);
    }
    if (s->only_counts) return s->tiles_left-- > 0;
    return vrc_grid_slot(&map->grid, &map->allocator,
                         (vrc_column){low.x * VRC_TILE_SIDE, low.z * VRC_TILE_SIDE});
}

static bool visit_all_tiles(tile_search *s)
{
    const vrc_floor_map *map = s->build->map;
    const vrc_grid tiles = {.cell_size = VRC_TILE_SIDE * map->grid.cell_size};
    const vrc_column last = vrc_grid_column_at(&tiles, map->rules.bounds.max);
    return visit_tiles(s, vrc_grid_column_at(&tiles, map->rules.bounds.min),
                       (vrc_column){last.x + 1, last.z + 1});
}

static bool fits_limit(vrc_floor_build *build, size_t max_columns)
{
    const vrc_aabb *bounds = &build->map->rules.bounds;
    const double furthest =
        double_max(double_max(-bounds->min.x, bounds->max.x), double_max(-bounds->min.z, bounds->max.z));

    /* Geometry around the origin is in four tiles of any size. */
    const size_t tiles = max_columns / VRC_TILE_COLUMNS;
    tile_search s = {build, tiles < 4 ? 4 : tiles, .only_counts = true};
    return furthest <= VRC_MAX_GRID_COORDINATE * build->map->grid.cell_size && visit_all_tiles(&s);
}

vrc_status vrc_floor_add_tiles(vrc_floor_build *build, vrc_error *error)
{
    vrc_floor_map *map = build->map;
    const vrc_floor_map_desc *desc = build->desc;
    const vrc_aabb *bounds = &map->rules.bounds;
    const uint32_t max_columns = desc->max_columns ? desc->max_columns : 4000000;
    map->grid.cell_size =
        desc->cell_size > 0 ? desc->cell_size : (float)(DEFAULT_CELL_SIZE * map->params.radius);
    if (bounds->min.x > bounds->max.x || bounds->min.y > bounds->max.y || bounds->min.z > bounds->max.z)
        return VRC_OK;

    while (!fits_limit(build, max_columns)) {
        if (desc->cell_size > 0)
            return vrc_fail(
                error, VRC_ERROR_LIMIT,
                "with cells of %g, the scene needs more than %lu columns or is too far from the origin",
                desc->cell_size, (unsigned long)max_columns);
        map->grid.cell_size = (float)(CELL_GROWTH * map->grid.cell_size);
    }
    tile_search s = {.build = build};
    return visit_all_tiles(&s) ? VRC_OK : VRC_ERROR_OUT_OF_MEMORY;
}
