#include "core/error.h"
#include "math/aabb.h"
#include "math/vec3.h"
#include "motion/floor_map/floor_map_internal.h"
#include "scene/filter.h"

enum { REPORTS_IN_PHASE = 256 };

/* In radii. Finer cells than this cannot be told apart by a walk. */
static const double MIN_CELL_SIZE = 1.0 / 32;

bool vrc_floor_report(vrc_floor_build *build, double first, double last, size_t done, size_t count)
{
    const vrc_floor_map_desc *desc = build->desc;
    if (done % (1 + count / REPORTS_IN_PHASE) != 0) return true;
    const double fraction = first + (last - first) * (double)done / (double)count;
    build->reported = float_max(build->reported, (float)fraction);
    if (desc->progress) desc->progress(desc->user, build->reported);
    build->is_cancelled = desc->is_cancelled && desc->is_cancelled(desc->user);
    return !build->is_cancelled;
}

static vrc_status read_walker(const vrc_walker_desc *user, vrc_floor_map *map, vrc_error *error)
{
    vrc_walker_desc desc;
    const vrc_walker_params *params = &map->params;
    vrc_status status = vrc_read_desc(user, &desc, sizeof desc, "vrc_walker_desc", error);
    if (status == VRC_OK) status = vrc_params_from_desc(&desc, &map->params, error);
    if (status != VRC_OK) return status;
    map->walker = (vrc_walker_desc){.struct_size = sizeof desc,
                                    .radius = (float)params->radius,
                                    .height = (float)params->height,
                                    .step_height = (float)params->step_height,
                                    .max_slope = desc.max_slope > 0 ? desc.max_slope : VRC_PI / 4,
                                    .flags = desc.flags & VRC_WALKER_NO_STEPS,
                                    .allocator = &map->allocator};
    return VRC_OK;
}

static bool has_nan(vrc_vec3 v) { return isnan(v.x) || isnan(v.y) || isnan(v.z); }

static vrc_status read_rules(const vrc_scene *scene, const vrc_floor_map_desc *desc, vrc_floor_map *map,
                             vrc_error *error)
{
    const double radius = map->params.radius;
    if (desc->cell_size != 0 &&
        !(desc->cell_size >= MIN_CELL_SIZE * radius && desc->cell_size <= VRC_WALKER_MAX_COORDINATE))
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "cell_size is %g: it must be from %g to 1e9",
                        desc->cell_size, MIN_CELL_SIZE * radius);
    if (!(desc->max_drop >= 0))
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "max_drop is negative or not a number");
    if (desc->bounds && (has_nan(desc->bounds->min) || has_nan(desc->bounds->max)))
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "bounds is not a number");

    /* The walker can stand up to one radius beyond an edge. */
    vrc_walk_rules *rules = &map->rules;
    const vrc_aabb all = vrc_scene_bounds(scene);
    const vrc_vec3 margin = d3_round(d3(2 * radius, 2 * radius, 2 * radius));
    const vrc_vec3 limit =
        v3(VRC_WALKER_MAX_COORDINATE, VRC_WALKER_MAX_COORDINATE, VRC_WALKER_MAX_COORDINATE);
    rules->bounds =
        (vrc_aabb){v3_max(v3_sub(all.min, margin), v3_negate(limit)), v3_min(v3_add(all.max, margin), limit)};
    if (desc->bounds)
        rules->bounds = (vrc_aabb){v3_max(rules->bounds.min, desc->bounds->min),
                                   v3_min(rules->bounds.max, desc->bounds->max)};
    rules->max_drop = desc->max_drop > 0 ? desc->max_drop : INFINITY;
    const vrc_status status = vrc_read_filter(desc->filter, &rules->filter, error);
    rules->filter.flags = VRC_FILTER_NO_CHARACTERS;
    return status;
}

static vrc_status build_map(vrc_floor_map *map, const vrc_scene *scene, const vrc_floor_map_desc *desc,
                            vrc_error *error)
{
    vrc_floor_build build = {map, desc, .walk = {scene, &map->rules, NULL}};
    vrc_status status = vrc_walker_create(&map->walker, &build.walk.walker, error);
    if (status != VRC_OK) return status;
    vrc_walk_configure(&build.walk, map->walker);
    status = vrc_floor_add_tiles(&build, error);
    if (status == VRC_OK && !(vrc_floor_sample_columns(&build) && vrc_floor_flood_fill(&build) &&
                              vrc_floor_find_regions(&build) && vrc_floor_sort_cells(&build) &&
                              vrc_floor_choose_starts(map, scene) && vrc_floor_report(&build, 1, 1, 0, 1)))
        status = build.is_cancelled ? VRC_ERROR_CANCELLED : VRC_ERROR_OUT_OF_MEMORY;
    if (status == VRC_ERROR_CANCELLED) vrc_set_error(error, status, "the floor map was cancelled");
    if (status == VRC_ERROR_OUT_OF_MEMORY)
        vrc_set_error(error, status, "no memory for the floor map's cells");

    vrc_walker_destroy(build.walk.walker);
    vrc_release(&map->allocator, build.nodes.items);
    vrc_release(&map->allocator, build.links.items);
    vrc_release(&map->allocator, build.hits.items);
    return status;
}

vrc_status vrc_floor_map_create(const vrc_scene *scene, const vrc_floor_map_desc *user_desc,
                                vrc_floor_map **out, vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;
    if (!scene) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "scene is NULL");

    vrc_floor_map_desc desc;
    vrc_allocator allocator;
    vrc_status status = vrc_read_desc(user_desc, &desc, sizeof desc, "vrc_floor_map_desc", error);
    if (status == VRC_OK) status = vrc_choose_allocator(desc.allocator, &allocator, error);
    if (status != VRC_OK) return status;
    vrc_floor_map *map = vrc_allocate_zeroed(&allocator, 1, sizeof *map);
    if (!map) return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the floor map");
    map->allocator = allocator;

    status = read_walker(desc.walker, map, error);
    if (status == VRC_OK) status = read_rules(scene, &desc, map, error);
    if (status == VRC_OK) status = build_map(map, scene, &desc, error);
    if (status == VRC_OK)
        *out = map;
    else
        vrc_floor_map_destroy(map);
    return status;
}

void vrc_floor_map_destroy(vrc_floor_map *map)
{
    if (!map) return;
    vrc_grid_free(&map->grid, &map->allocator);
    vrc_release(&map->allocator, map->cells);
    vrc_release(&map->allocator, map->contact_heights);
    vrc_release(&map->allocator, map->regions);
    vrc_release(&map->allocator, map->links);
    vrc_release(&map->allocator, map);
}

float vrc_floor_map_cell_size(const vrc_floor_map *map) { return map ? (float)map->grid.cell_size : 0; }

size_t vrc_floor_map_cell_count(const vrc_floor_map *map) { return map ? map->cell_count : 0; }

const vrc_floor_cell *vrc_floor_map_cell(const vrc_floor_map *map, size_t index)
{
    return index < vrc_floor_map_cell_count(map) ? &map->cells[index] : NULL;
}

size_t vrc_floor_map_region_count(const vrc_floor_map *map) { return map ? map->region_count : 0; }

const vrc_floor_region *vrc_floor_map_region(const vrc_floor_map *map, size_t index)
{
    return index < vrc_floor_map_region_count(map) ? &map->regions[index] : NULL;
}

const vrc_floor_cell *vrc_floor_next_cell(const vrc_floor_map *map, vrc_column column, double y, double range,
                                          const vrc_floor_cell *previous)
{
    size_t i = previous ? (size_t)(previous - map->cells) + 1 : vrc_grid_head(&map->grid, column);
    for (; i < map->cell_count && vrc_same_column(vrc_cell_column(&map->cells[i]), column); i++)
        if (fabs(map->cells[i].position.y - y) <= range) return &map->cells[i];
    return NULL;
}

const vrc_floor_cell *vrc_floor_map_find_cell(const vrc_floor_map *map, vrc_vec3 position)
{
    if (!map || !(fabsf(position.x) + fabsf(position.z) <= 4 * VRC_MAX_GRID_COORDINATE * map->grid.cell_size))
        return NULL;
    const vrc_walker_params *params = &map->params;
    const double range =
        double_max(params->step_height, params->radius) + map->grid.cell_size * params->slope_tan;
    const double reach = double_max(params->radius, map->grid.cell_size);
    const int32_t span = 1 + (int32_t)(reach / map->grid.cell_size), side = 2 * span + 1;
    const vrc_column center = vrc_grid_column_at(&map->grid, position);
    const vrc_floor_cell *nearest = NULL;
    double least = INFINITY;
    for (int32_t i = 0; i < side * side; i++) {
        const vrc_column column = {center.x - span + i % side, center.z - span + i / side};
        for (const vrc_floor_cell *cell = NULL;
             (cell = vrc_floor_next_cell(map, column, position.y, range, cell));) {
            const dvec3 offset = d3_sub(d3_from(cell->position), d3_from(position));
            if (d3_length(d3(offset.x, 0, offset.z)) > reach || d3_length(offset) >= least) continue;
            least = d3_length(offset);
            nearest = cell;
        }
    }
    return nearest;
}

float vrc_floor_map_reach(const vrc_floor_map *map, uint32_t from, uint8_t *reach, size_t capacity)
{
    if (!reach || from >= vrc_floor_map_region_count(map) || capacity < map->region_count) return 0;
    memset(reach, VRC_REACH_NONE, map->region_count);
    reach[from] = VRC_REACH_TWO_WAY;
    for (size_t i = 0; i < map->link_count; i++)
        if (reach[map->links[i].from]) reach[map->links[i].to] = VRC_REACH_ONE_WAY;
    double area = 0;
    for (size_t i = 0; i < map->region_count; i++) area += reach[i] ? map->regions[i].area : 0;
    return (float)area;
}
