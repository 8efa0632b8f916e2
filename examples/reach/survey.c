/* Maps the floor, and tells floor that cannot be reached from roofs and furniture. */
#include <stdlib.h>
#include <string.h>

#include "reach.h"

#define MIN_AREA 0.4f /* A smaller space is a gap between things. */
#define LOWEST_ROOF 2.25f
#define LANDING_AREA 8.0f
#define FURNITURE_AREA 4.0f    /* A double bed. */
#define FURNITURE_HEIGHT 0.38f /* A low seat. */

static bool is_outside(const building *b, const vrc_floor_cell *cell)
{
    return b->ground && vrc_instance_equal(cell->instance, b->ground_instance) &&
           !(b->lacks_floor && building_is_enclosed(b, cell->position, 1, INFINITY));
}

floor_class class_of(const survey *s, size_t index)
{
    const vrc_floor_cell *cell = vrc_floor_map_cell(s->map, index);
    const floor_class category = s->spaces[cell->region].category;
    if (cell->area == 0) return NOT_FLOOR;
    if (!s->is_outside[index]) return category;
    return category == REACHED || category == ONE_WAY ? OUTSIDE : NOT_FLOOR;
}

static void measure_spaces(survey *s)
{
    s->spaces = allocate(vrc_floor_map_region_count(s->map), sizeof *s->spaces);
    s->is_outside = allocate(vrc_floor_map_cell_count(s->map), sizeof *s->is_outside);
    const vrc_floor_cell *cell;
    for (size_t i = 0; (cell = vrc_floor_map_cell(s->map, i)); i++) {
        space *p = &s->spaces[cell->region];
        s->is_outside[i] = is_outside(s->building, cell);
        p->has_ground |= s->is_outside[i];
        if (s->is_outside[i]) continue;
        p->area += cell->area;
        if (cell->flags & VRC_FLOOR_ROOF) p->roof_area += cell->area;
    }
}

/* Whether a point is on an element that may be floor. A covering with a room below it is a ceiling. */
static bool has_floor_type(const survey *s, vrc_vec3 point)
{
    static const char *const types[] = {
        "IfcSlab",     "IfcStair", "IfcRamp",   "IfcSite",  "IfcBuildingElement",
        "IfcGeograph", "IfcPave",  "IfcCourse", "IfcCivil", "IfcProxy"};
    const vrc_floor_cell *cell = vrc_floor_map_find_cell(s->map, point);
    if (!cell) return false;
    const char *type = building_part_at(s->building, s->building->solid, cell->instance, cell->triangle).type;
    for (size_t i = 0; i < LENGTH_OF(types); i++)
        if (strncmp(type, types[i], strlen(types[i])) == 0) return true;
    if (strcmp(type, "IfcCovering") != 0) return !type[0];
    const vrc_ray below = {cell->position, 0.12f, {0, -1, 0}, 1.5f};
    return vrc_scene_blocks_ray(s->building->solid, &below, NULL);
}

static bool is_climb(const vrc_floor_barrier *barrier)
{
    return barrier->kind == VRC_BARRIER_HIGH && barrier->limit > FURNITURE_HEIGHT;
}

/* What the floor map calls a roof is none if it is level with the lowest floor of the start's region, or is
 * the top of a low solid. An upper storey whose roof is not modelled has walls around it, above a parapet. */
static bool is_roof(const building *b, vrc_vec3 point, float lowest_floor)
{
    const float height = point.y - lowest_floor;
    const bool is_platform =
        height < LOWEST_ROOF && building_is_in_solid(b, (vrc_vec3){point.x, point.y - 1, point.z});
    return fabsf(height) > FURNITURE_HEIGHT && !is_platform &&
           !building_is_enclosed(b, point, LOWEST_ROOF, INFINITY);
}

/* A roof with a way to it is a terrace. Back faces show the inside of a solid only if the start has none. */
static bool may_be_floor(const survey *s, uint32_t index, const vrc_floor_region *start)
{
    const building *b = s->building;
    const space *p = &s->spaces[index];
    if (p->has_ground) return true;
    const vrc_floor_region *region = vrc_floor_map_region(s->map, index);
    if (p->area < MIN_AREA || !has_floor_type(s, region->start)) return false;
    if (p->barrier && !is_climb(p->barrier)) return true;
    if (building_is_in_solid(b, region->start) && !building_is_inside_out(b, b->start)) return false;
    if (p->roof_area > p->area / 2 && is_roof(b, region->start, start->bounds.min.y)) return false;
    return !building_is_ledge(b, region);
}

static bool is_between_storeys(const survey *s, uint32_t index)
{
    const vrc_vec3 point = vrc_floor_map_region(s->map, index)->start;
    return fabsf(point.y - s->storeys[storey_at(s, point)].level) > FURNITURE_HEIGHT;
}

/* A small raised floor with walls close around it is a room. */
static bool is_furniture(const survey *s, uint32_t index)
{
    const space *p = &s->spaces[index];
    return p->category == UNREACHED && !p->has_ground && p->area <= FURNITURE_AREA &&
           (!p->barrier || is_climb(p->barrier)) && is_between_storeys(s, index) &&
           !building_is_enclosed(s->building, vrc_floor_map_region(s->map, index)->start, 1,
                                 0.45f + 0.75f * sqrtf(p->area));
}

/* Drops the barriers that lead to no floor, and keeps only the first of a flight of stairs. */
static void select_barriers(survey *s)
{
    for (size_t i = s->barrier_count; i-- > 0;) {
        vrc_floor_barrier *barrier = &s->barriers[i];
        space *before = &s->spaces[barrier->from], *behind = &s->spaces[barrier->to];
        if (behind->category == UNREACHED) behind->area_behind += behind->area;
        before->area_behind += behind->area_behind;
        const bool is_on_stairs =
            before->barrier && before->barrier->kind == VRC_BARRIER_HIGH &&
            barrier->kind == VRC_BARRIER_HIGH && barrier->limit < before->barrier->limit + 0.02f &&
            before->area < LANDING_AREA && (is_between_storeys(s, barrier->from) || before->area < 1);
        if (is_on_stairs || (behind->area_behind == 0 && !behind->has_ground)) behind->barrier = NULL;
    }
    size_t kept = 0;
    for (size_t i = 0; i < s->barrier_count; i++) {
        space *behind = &s->spaces[s->barriers[i].to];
        if (!behind->barrier) continue;
        s->barriers[kept] = s->barriers[i];
        behind->barrier = &s->barriers[kept++];
    }
    s->barrier_count = kept;
}

static void classify(survey *s, uint32_t from)
{
    const size_t count = vrc_floor_map_region_count(s->map);
    uint8_t *reach = allocate(count, 1);
    vrc_floor_map_reach(s->map, from, reach, count);
    s->barriers = allocate(count, sizeof *s->barriers);
    if (vrc_floor_map_find_barriers(s->map, s->building->solid, from, MIN_AREA, s->barriers, count,
                                    &s->barrier_count) != VRC_OK)
        die("out of memory");
    for (size_t i = 0; i < s->barrier_count; i++) s->spaces[s->barriers[i].to].barrier = &s->barriers[i];
    for (uint32_t i = 0; i < count; i++)
        s->spaces[i].category = reach[i] || may_be_floor(s, i, vrc_floor_map_region(s->map, from))
                                    ? (floor_class)reach[i]
                                    : NOT_FLOOR;
    free(reach);

    find_storeys(s);
    for (uint32_t i = 0; i < count; i++)
        if (is_furniture(s, i)) s->spaces[i].category = NOT_FLOOR;
    select_barriers(s);
}

/* A small building can afford a finer grid than the floor map's default, which is selected by zero. */
static float default_cell_size(const building *b)
{
    const vrc_vec3 size = vrc_vec3_subtract(b->focus.max, b->focus.min);
    const bool is_small = (size.x + 4) * (size.z + 4) * fmaxf(size.y, 3) < 2500;
    return is_small && b->settings.walker.radius > 0.15f && b->settings.walker.radius < 1 ? 0.125f : 0;
}

static vrc_floor_map *map_floor(const building *b, vrc_floor_map_desc desc)
{
    desc.struct_size = sizeof desc;
    desc.walker = &b->settings.walker;
    vrc_floor_map *map;
    vrc_error error;
    if (vrc_floor_map_create(b->solid, &desc, &map, &error) != VRC_OK) die("reach: %s", error.message);
    return map;
}

/* The rest of a wide site has no walls, so a coarse map tells how much of it can be reached. */
static double reach_beyond(const survey *s, const vrc_aabb *box, float max_drop)
{
    const building *b = s->building;
    const vrc_aabb site = vrc_aabb_union(box, &b->bounds);
    if (vrc_vec3_distance(site.min, site.max) == vrc_vec3_distance(box->min, box->max)) return 0;
    vrc_floor_map *map =
        map_floor(b, (vrc_floor_map_desc){.bounds = &site, .max_drop = max_drop, .max_columns = 60000});
    const size_t count = vrc_floor_map_region_count(map);
    uint8_t *reach = allocate(count, 1);
    const vrc_floor_cell *cell, *way_out = NULL;
    for (size_t i = 0; !way_out && (cell = vrc_floor_map_cell(s->map, i)); i++)
        if (s->spaces[cell->region].category == REACHED && distance_outside(box, cell->position) > -1)
            way_out = vrc_floor_map_find_cell(map, cell->position);
    if (way_out) vrc_floor_map_reach(map, way_out->region, reach, count);
    double area = 0;
    for (size_t i = 0; (cell = vrc_floor_map_cell(map, i)); i++)
        if (reach[cell->region] && distance_outside(box, cell->position) > 0 && !is_outside(b, cell))
            area += cell->area;
    free(reach);
    vrc_floor_map_destroy(map);
    return area;
}

survey survey_building(const building *b, float cell_size, float max_drop)
{
    survey s = {.building = b};
    if (!b->has_start) return s;
    const vrc_aabb bounds = building_map_bounds(b);
    s.map = map_floor(b, (vrc_floor_map_desc){.cell_size = cell_size > 0 ? cell_size : default_cell_size(b),
                                              .bounds = &bounds,
                                              .max_drop = max_drop,
                                              .max_columns = cell_size > 0 ? 0 : 600000});
    if (vrc_floor_map_cell_size(s.map) > 2 * b->settings.walker.radius)
        warn("cells of %.2f m are wider than the walker, so narrow ways may be missed",
             vrc_floor_map_cell_size(s.map));

    /* A world's own start may be in the air. */
    vrc_walker *walker;
    vrc_vec3 feet = b->start;
    if (vrc_walker_create(&b->settings.walker, &walker, NULL) != VRC_OK) die("out of memory");
    building_floor_below(b->solid, walker, b->start, &feet);
    vrc_walker_destroy(walker);
    const vrc_floor_cell *cell = vrc_floor_map_find_cell(s.map, feet);
    if (!cell)
        die("reach: the map has no floor at the start, (%.2f, %.2f, %.2f); try --start or --cell-size",
            feet.x, feet.y, feet.z);

    measure_spaces(&s);
    classify(&s, cell->region);
    for (size_t i = 0; (cell = vrc_floor_map_cell(s.map, i)); i++)
        if (class_of(&s, i) < OUTSIDE)
            s.storeys[storey_at(&s, cell->position)].area[class_of(&s, i)] += cell->area;
    s.area_beyond = reach_beyond(&s, &bounds, max_drop);
    return s;
}

void survey_free(survey *s)
{
    vrc_floor_map_destroy(s->map);
    free(s->spaces);
    free(s->is_outside);
    free(s->barriers);
    free(s->storeys);
}
