/* Samples the floor with one ray down the centre of each column. */
#include "math/vec3.h"
#include "motion/floor_map/floor_map_internal.h"

/* Fills build->hits with the surfaces above and below a position, from the top down. */
static bool cast_column(vrc_floor_build *build, vrc_vec3 position)
{
    const vrc_floor_map *map = build->map;
    const float top = vrc_scene_bounds(build->walk.scene).max.y;
    const vrc_ray ray = {v3(position.x, top + (float)map->params.radius, position.z), 0, v3(0, -1, 0),
                         INFINITY};
    vrc_array *hits = &build->hits;
    for (;;) {
        size_t total;
        hits->count = vrc_scene_cast_ray_all(build->walk.scene, &ray, &map->rules.filter, hits->items,
                                             hits->capacity, &total);
        if (total == hits->count) return true;
        void *larger = vrc_grow(&map->allocator, hits->items, &hits->capacity, total, sizeof(vrc_hit));
        if (!larger) return false;
        hits->items = larger;
    }
}

/* The hits that lie in one surface, such as the faces of a slab and of the carpet on it. */
typedef struct surface {
    size_t first, end;
    bool has_front, has_back; /* As seen from above. */
} surface;

static surface surface_at(const vrc_floor_build *build, size_t first)
{
    const vrc_hit *hits = build->hits.items;
    surface s = {first, first, false, false};
    for (; s.end < build->hits.count && hits[s.end].t - hits[first].t <= build->map->params.skin; s.end++) {
        s.has_front |= !hits[s.end].back_face;
        s.has_back |= hits[s.end].back_face;
    }
    return s;
}

/* The top of a thick closed mesh is no roof if something else is higher: it is then a plinth or terrain. */
static bool is_roof(const vrc_floor_build *build, const surface *top)
{
    const vrc_walker_params *params = &build->map->params;
    const vrc_hit *hits = build->hits.items;
    if (hits[build->hits.count - 1].t - hits[0].t < params->height) return false;
    const bool is_thick = top->has_front && hits[top->end].t - hits[0].t >= params->height &&
                          !surface_at(build, top->end).has_front;
    return !is_thick || vrc_scene_bounds(build->walk.scene).max.y < hits[0].position.y + params->radius;
}

/* A floor finish is thinner than half a radius, and the storey below is deeper than the walker's height. */
static bool is_raised(const vrc_floor_build *build, const surface *floor)
{
    const vrc_walker_params *params = &build->map->params;
    const vrc_hit *hits = build->hits.items;
    for (size_t i = floor->end; i < build->hits.count; i++) {
        const double depth = hits[i].t - hits[floor->first].t;
        if (depth > params->radius / 2 && depth < params->height && !hits[i].back_face) return true;
    }
    return false;
}

/* In a model of mixed winding, a room's floor and ceiling alone would often be taken for a closed mesh. */
static bool sees_only_back_faces(const vrc_floor_build *build, vrc_vec3 feet)
{
    static const vrc_vec3 DIRECTIONS[] = {{12, 0, 5}, {-5, 0, 12}, {-12, 0, -5}, {5, 0, -12}};
    const vrc_vec3 center = v3(feet.x, (float)(feet.y + build->map->params.height / 2), feet.z);
    for (size_t i = 0; i < sizeof DIRECTIONS / sizeof *DIRECTIONS; i++) {
        const vrc_ray ray = {center, 0, DIRECTIONS[i], INFINITY};
        vrc_hit hit;
        if (vrc_scene_cast_ray(build->walk.scene, &ray, &build->map->rules.filter, &hit) && !hit.back_face)
            return false;
    }
    return true;
}

/* `above` is NULL for the highest surface. */
static void describe(const vrc_floor_build *build, const surface *above, const surface *floor,
                     vrc_floor_cell *cell)
{
    const double side = build->map->grid.cell_size;
    cell->area = (float)(side * side);
    cell->flags = above ? VRC_FLOOR_COVERED : is_roof(build, floor) ? VRC_FLOOR_ROOF : 0;
    if (above && !floor->has_front && !above->has_back && sees_only_back_faces(build, cell->position))
        cell->flags |= VRC_FLOOR_BACK_FACES;
    if (floor->has_front && is_raised(build, floor)) cell->flags |= VRC_FLOOR_RAISED;
}

static bool is_floor(const vrc_floor_build *build, const vrc_hit *hit)
{
    return hit->normal.y >= build->map->params.slope_cos &&
           !(hit->back_face && vrc_scene_flags(build->walk.scene, hit->instance) & VRC_INSTANCE_ONE_WAY);
}

static bool sample_column(vrc_floor_build *build, vrc_column column)
{
    const vrc_walker_params *params = &build->map->params;
    const vrc_aabb *bounds = &build->map->rules.bounds;
    vrc_vec3 position = vrc_grid_center(&build->map->grid, column, 0);
    if (position.x < bounds->min.x || position.x > bounds->max.x || position.z < bounds->min.z ||
        position.z > bounds->max.z)
        return true;
    if (!cast_column(build, position)) return false;

    const vrc_hit *hits = build->hits.items;
    for (surface above = {0}, s; above.end < build->hits.count; above = s) {
        s = surface_at(build, above.end);
        const vrc_hit *hit = &hits[s.first];
        if (!is_floor(build, hit) || (s.first > 0 && hit->t - hits[s.first - 1].t < params->height)) continue;
        const double radius = params->radius + params->skin;
        position.y = (float)(hit->position.y + radius / hit->normal.y - params->radius);
        if (position.y < bounds->min.y || position.y > bounds->max.y ||
            !vrc_walk_fits(&build->walk, position))
            continue;

        vrc_floor_cell cell = {.position = position,
                               .column = column.x,
                               .row = column.z,
                               .instance = hit->instance,
                               .triangle = hit->triangle};
        describe(build, s.first > 0 ? &above : NULL, &s, &cell);
        const double contact_y = position.y + params->radius - radius * hit->normal.y;
        uint32_t index;
        if (!vrc_floor_add_node(build, cell, (float)contact_y, &index)) return false;
    }
    return true;
}

bool vrc_floor_sample_columns(vrc_floor_build *build)
{
    const vrc_array *tiles = &build->map->grid.tiles;
    for (size_t i = 0; i < tiles->count; i++) {
        const vrc_column first = ((const vrc_grid_tile *)tiles->items)[i].first;
        for (int j = 0; j < VRC_TILE_COLUMNS; j++)
            if (!sample_column(build, (vrc_column){first.x + j % VRC_TILE_SIDE, first.z + j / VRC_TILE_SIDE}))
                return false;
        if (!vrc_floor_report(build, 0, 0.15, i, tiles->count)) return false;
    }
    return true;
}

bool vrc_floor_measure_cell(vrc_floor_build *build, vrc_floor_cell *cell)
{
    if (!cast_column(build, cell->position)) return false;
    const vrc_walker_params *params = &build->map->params;
    const vrc_hit *hits = build->hits.items;
    for (surface above = {0}, s; above.end < build->hits.count; above = s) {
        s = surface_at(build, above.end);
        const double depth = cell->position.y - hits[s.first].position.y;
        if (depth < -params->radius) continue;
        if (depth > vrc_walk_max_rise(params, params->radius) || hits[s.first].normal.y < params->slope_cos)
            break;
        describe(build, s.first > 0 ? &above : NULL, &s, cell);
        if (depth > params->radius / 2) cell->flags |= VRC_FLOOR_RAISED; /* The walker stands on an edge. */
        break;
    }
    return true;
}
