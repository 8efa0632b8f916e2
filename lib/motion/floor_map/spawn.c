/* A region's start is the cell furthest from its edge, unless much more floor is in sight from another open
 * cell. Its heading is towards the most floor in sight. */
#include "math/trig.h"
#include "math/vec3.h"
#include "motion/floor_map/floor_map_internal.h"

/* A region is entered indoors if this share of it is covered, or this many squares of the walker's height. */
static const double MIN_COVERED_SHARE = 0.25, MIN_COVERED_SQUARES = 16;

/* The view is this many directions to either side of the heading, and this many walker heights deep. */
enum { DIRECTION_COUNT = 32, HALF_VIEW = 3 };
static const double VIEW_DEPTH = 16, TURN = 2 * VRC_PI_DOUBLE / DIRECTION_COUNT;

/* About this many cells of a region are tried as its start. One must see this many times the floor to win. */
static const double MAX_SAMPLES = 1024, MIN_GAIN = 1.25;

/* A start on the floor beside a bed is better than one in the middle of the bed. */
enum { UNRAISED_FACTOR = 4 };

static bool starts_indoors(const vrc_floor_map *map, const vrc_floor_region *region)
{
    const double height = map->params.height;
    return region->covered_area >=
           double_min(MIN_COVERED_SHARE * region->area, MIN_COVERED_SQUARES * height * height);
}

static bool is_candidate(const vrc_floor_map *map, const vrc_floor_cell *cell)
{
    return cell->area > 0 &&
           (cell->flags & VRC_FLOOR_COVERED || !starts_indoors(map, &map->regions[cell->region]));
}

/* The candidate in a column that continues the floor of `cell`, or NULL. */
static const vrc_floor_cell *continuation(const vrc_floor_map *map, const vrc_floor_cell *cell,
                                          vrc_column column)
{
    const double range = vrc_walk_max_rise(&map->params, 2 * map->grid.cell_size);
    const vrc_floor_cell *next = NULL;
    while ((next = vrc_floor_next_cell(map, column, cell->position.y, range, next)))
        if (next->region == cell->region && is_candidate(map, next)) break;
    return next;
}

/* One pass of a chamfer distance transform, in which a side counts 3 and a corner 4 (Borgefors, "Distance
 * Transformations in Digital Images", 1986). `sign` is -1 to look at earlier cells, and 1 at later ones. */
static void propagate(const vrc_floor_map *map, uint32_t *distances, int32_t sign)
{
    static const vrc_column OFFSETS[] = {{1, 0}, {0, 1}, {-1, 1}, {1, 1}};
    for (size_t n = 0; n < map->cell_count; n++) {
        const size_t i = sign < 0 ? n : map->cell_count - 1 - n;
        const vrc_floor_cell *cell = &map->cells[i];
        for (int j = 0; j < 4 && distances[i] > 0; j++) {
            const vrc_floor_cell *other = continuation(
                map, cell, (vrc_column){cell->column + sign * OFFSETS[j].x, cell->row + sign * OFFSETS[j].z});
            const bool is_alike = other && !((other->flags ^ cell->flags) & VRC_FLOOR_RAISED);
            const uint32_t distance = (is_alike ? distances[other - map->cells] : 0) + (j < 2 ? 3 : 4);
            if (distance < distances[i]) distances[i] = distance;
        }
    }
}

typedef struct sight_line {
    double floor; /* The length of it that is over the region. */
    double depth; /* To the wall that ends it. With no wall it equals `floor`. */
} sight_line;

static sight_line look(const vrc_floor_map *map, const vrc_scene *scene, const vrc_floor_cell *start,
                       int direction_index)
{
    const double yaw = direction_index * TURN;
    const vrc_walker_params *params = &map->params;
    const vrc_vec3 direction = d3_round(d3(-vrc_sin(yaw), 0, -vrc_cos(yaw)));
    vrc_ray ray = {start->position, 0, direction, (float)(VIEW_DEPTH * params->height)};
    ray.origin.y += (float)params->eye_height;
    vrc_hit wall;
    const bool has_wall = vrc_scene_cast_ray(scene, &ray, &map->rules.filter, &wall);
    const double depth = has_wall ? wall.t : ray.t_max;
    const double spacing = double_max(map->grid.cell_size, params->radius);
    double length = 0;
    const vrc_floor_cell *last = start;
    for (int i = 1; i * spacing < depth; i++) {
        const vrc_vec3 point = v3_add_scaled(start->position, direction, (float)(i * spacing));
        const vrc_floor_cell *next = continuation(map, last, vrc_grid_column_at(&map->grid, point));
        length += next ? spacing : 0;
        last = next ? next : last;
    }
    return (sight_line){length, has_wall ? depth : length};
}

/* In proportion to the area. */
static double floor_in_sight(const vrc_floor_map *map, const vrc_scene *scene, const vrc_floor_cell *start)
{
    double sum = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        const double length = look(map, scene, start, i).floor;
        sum += length * length;
    }
    return sum;
}

/* The square roots make a wide view count for more than one long line of sight through doorways. */
static float choose_heading(const vrc_floor_map *map, const vrc_scene *scene, const vrc_floor_cell *start)
{
    double floors[DIRECTION_COUNT], most = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        const sight_line line = look(map, scene, start, i);
        floors[i] = sqrt(line.floor) + sqrt(line.depth);
    }
    int best = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        double sum = 0;
        for (int j = -HALF_VIEW; j <= HALF_VIEW; j++)
            sum += (2 * HALF_VIEW - (j < 0 ? -j : j)) * floors[(i + j + DIRECTION_COUNT) % DIRECTION_COUNT];
        if (sum > most) most = sum, best = i;
    }
    return (float)((2 * best > DIRECTION_COUNT ? best - DIRECTION_COUNT : best) * TURN);
}

/* Whether a cell is on a lattice whose spacing is at least half the walker's height. */
static bool is_sample(const vrc_floor_map *map, const vrc_floor_cell *cell)
{
    const double spacing =
        double_max(map->params.height / 2, sqrt(map->regions[cell->region].area / MAX_SAMPLES));
    const int32_t period = 1 + (int32_t)(spacing / map->grid.cell_size);
    return cell->column % period == 0 && cell->row % period == 0;
}

typedef struct start_choice {
    const vrc_floor_cell *cell;
    uint32_t greatest_distance;
    double score;
} start_choice;

/* A long hall is a larger space than a square room that is wider. */
static void prefer_halls(const vrc_floor_map *map, const vrc_scene *scene, const uint32_t *distances,
                         start_choice *starts)
{
    for (size_t i = 0; i < map->cell_count; i++) {
        const vrc_floor_cell *cell = &map->cells[i];
        start_choice *start = &starts[cell->region];
        if (2 * distances[i] <= start->greatest_distance || !is_sample(map, cell)) continue;
        if (start->score == 0) start->score = MIN_GAIN * floor_in_sight(map, scene, start->cell);
        const double score =
            floor_in_sight(map, scene, cell) * sqrt((double)distances[i] / start->greatest_distance);
        if (score > start->score) *start = (start_choice){cell, start->greatest_distance, score};
    }
}

static void choose_starts(vrc_floor_map *map, const vrc_scene *scene, uint32_t *distances,
                          start_choice *starts)
{
    for (size_t i = 0; i < map->cell_count; i++)
        distances[i] = is_candidate(map, &map->cells[i]) ? UINT32_MAX / 2 : 0;
    propagate(map, distances, -1);
    propagate(map, distances, 1);
    for (size_t i = 0; i < map->cell_count; i++) {
        const vrc_floor_cell *cell = &map->cells[i];
        if (!(cell->flags & VRC_FLOOR_RAISED)) distances[i] *= UNRAISED_FACTOR;
        start_choice *start = &starts[cell->region];
        if (!start->cell || distances[i] > start->greatest_distance)
            *start = (start_choice){cell, distances[i], 0};
    }
    prefer_halls(map, scene, distances, starts);
    for (size_t i = 0; i < map->cell_count; i++) {
        const vrc_floor_cell *cell = &map->cells[i];
        vrc_floor_region *region = &map->regions[cell->region];
        if (cell != starts[cell->region].cell) continue;
        region->start = cell->position;
        region->heading = region->area > 0 ? choose_heading(map, scene, cell) : 0;
    }
}

bool vrc_floor_choose_starts(vrc_floor_map *map, const vrc_scene *scene)
{
    uint32_t *distances = vrc_allocate(&map->allocator, map->cell_count, sizeof *distances);
    start_choice *starts =
        distances ? vrc_allocate_zeroed(&map->allocator, map->region_count, sizeof *starts) : NULL;
    const bool has_memory = starts != NULL;
    if (has_memory) choose_starts(map, scene, distances, starts);
    vrc_release(&map->allocator, distances);
    vrc_release(&map->allocator, starts);
    return has_memory;
}
