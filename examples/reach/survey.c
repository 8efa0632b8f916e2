/* Maps the floor, and tells floor that cannot be reached from roofs and furniture. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "reach.h"

#define MIN_AREA 0.4f          /* A smaller space is a gap between things. */
#define FURNITURE_AREA 4.0f    /* A double bed. */
#define FURNITURE_HEIGHT 0.38f /* A low seat. */

static bool is_on_ground(const survey *s, const vrc_floor_cell *cell)
{
    return s->building->ground && vrc_instance_equal(cell->instance, s->building->ground_instance);
}

floor_class class_of(const survey *s, const vrc_floor_cell *cell)
{
    const floor_class class = s->spaces[cell->region].class;
    if (cell->area == 0) return NOT_FLOOR;
    if (!is_on_ground(s, cell)) return class;
    return class == REACHED || class == ONE_WAY ? OUTSIDE : NOT_FLOOR;
}

static void measure_spaces(survey *s)
{
    const vrc_floor_cell *cell;
    for (size_t i = 0; (cell = vrc_floor_map_cell(s->map, i)); i++) {
        space *p = &s->spaces[cell->region];
        p->has_ground |= is_on_ground(s, cell);
        if (is_on_ground(s, cell)) continue;
        p->area += cell->area;
        if (cell->flags & VRC_FLOOR_ROOF) p->roof_area += cell->area;
        if (cell->flags & VRC_FLOOR_BACK_FACES) p->inside_area += cell->area;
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

/* A roof with a way to it is a terrace. Back faces show the inside of a solid only if the start has few. */
static bool may_be_floor(const survey *s, uint32_t index, const space *start)
{
    const space *p = &s->spaces[index];
    if (p->has_ground) return true;
    if (p->area < MIN_AREA || !has_floor_type(s, vrc_floor_map_region(s->map, index)->start)) return false;
    const float inside_area = start->inside_area > start->area / 2 ? 0 : p->inside_area;
    return p->barrier || p->roof_area + inside_area < p->area / 2;
}

static bool is_furniture(const survey *s, const vrc_floor_region *region)
{
    const space *p = &s->spaces[region->index];
    if (p->class != UNREACHED || p->has_ground || p->area > FURNITURE_AREA || !s->storey_count) return false;
    if (p->barrier && p->barrier->kind != VRC_BARRIER_HIGH) return false;
    if (p->barrier && p->barrier->limit < FURNITURE_HEIGHT) return false;
    return fabsf(region->start.y - s->storeys[storey_at(s, region->start.y)].level) > FURNITURE_HEIGHT;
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
        s->spaces[i].class =
            reach[i] || may_be_floor(s, i, &s->spaces[from]) ? (floor_class)reach[i] : NOT_FLOOR;
    free(reach);

    find_storeys(s);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (is_furniture(s, vrc_floor_map_region(s->map, i))) s->spaces[i].class = NOT_FLOOR;
    for (size_t i = 0; i < s->barrier_count; i++) {
        space *behind = &s->spaces[s->barriers[i].to];
        behind->barrier = NULL;
        if (behind->class != UNREACHED) continue;
        s->barriers[kept] = s->barriers[i];
        behind->barrier = &s->barriers[kept++];
    }
    s->barrier_count = kept;
}

survey survey_building(const building *b, float max_drop)
{
    survey s = {.building = b};
    const vrc_aabb bounds = building_map_bounds(b);
    const vrc_floor_map_desc desc = {.struct_size = sizeof desc,
                                     .cell_size = b->settings.cell_size,
                                     .walker = &b->settings.walker,
                                     .bounds = &bounds,
                                     .max_drop = max_drop};
    vrc_error error;
    if (!b->has_start) return s;
    if (vrc_floor_map_create(b->solid, &desc, &s.map, &error) != VRC_OK) die("reach: %s", error.message);
    s.spaces = allocate(vrc_floor_map_region_count(s.map), sizeof *s.spaces);

    /* A world's own start may be in the air. */
    vrc_walker *walker;
    vrc_vec3 feet = b->start;
    if (vrc_walker_create(desc.walker, &walker, &error) != VRC_OK) die("reach: %s", error.message);
    building_floor_below(b->solid, walker, b->start, &feet);
    vrc_walker_destroy(walker);
    const vrc_floor_cell *cell = vrc_floor_map_find_cell(s.map, feet);
    if (!cell)
        die("reach: the map has no floor at the start, (%.2f, %.2f, %.2f); try --start or --cell-size",
            feet.x, feet.y, feet.z);

    measure_spaces(&s);
    classify(&s, cell->region);
    for (size_t i = 0; (cell = vrc_floor_map_cell(s.map, i)); i++)
        if (class_of(&s, cell) < OUTSIDE)
            s.storeys[storey_at(&s, cell->position.y)].area[class_of(&s, cell)] += cell->area;
    return s;
}

void survey_free(survey *s)
{
    vrc_floor_map_destroy(s->map);
    free(s->spaces);
    free(s->barriers);
    free(s->storeys);
}
