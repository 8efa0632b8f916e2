/* Finds storeys as the heights at which there is much level floor. */
#include <stdlib.h>
#include <string.h>

#include "reach.h"

#define TOLERANCE 0.15f /* Floors that differ by less are one level. */
#define MIN_STOREY_HEIGHT 1.95f
#define MAX_SUNKEN_DEPTH 1.0f
#define MAX_STAIR_LENGTH 6.0f

typedef struct level {
    float height, area;
    float stacked_area; /* With a surface above it, or a room below it. */
    const vrc_floor_cell **cells;
    size_t count;
} level;

static int lowest_cell_first(const void *a, const void *b)
{
    const vrc_floor_cell *first = *(const vrc_floor_cell *const *)a,
                         *second = *(const vrc_floor_cell *const *)b;
    if (first->position.y != second->position.y) return first->position.y < second->position.y ? -1 : 1;
    return (first > second) - (first < second);
}

static int largest_first(const void *a, const void *b)
{
    const level *first = a, *second = b;
    if (first->area != second->area) return first->area > second->area ? -1 : 1;
    return first->height < second->height ? -1 : 1;
}

static bool is_stacked(const vrc_floor_cell *cell)
{
    return cell->flags & (VRC_FLOOR_COVERED | VRC_FLOOR_ROOF);
}

/* Leaves out level terrain that happens to be at the height of an indoor floor. */
static vrc_aabb bounds_of(const level *l)
{
    vrc_aabb box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < l->count; i++)
        if (is_stacked(l->cells[i]) || l->stacked_area < l->area / 2)
            box = vrc_aabb_union(&box, &(vrc_aabb){l->cells[i]->position, l->cells[i]->position});
    return box;
}

static bool is_level(const survey *s, const vrc_floor_cell *cell)
{
    const vrc_ray down = {cell->position, -0.01f, {0, -1, 0}, 0.05f};
    vrc_hit hit;
    return vrc_scene_cast_ray(s->building->solid, &down, NULL, &hit) && hit.normal.y > 0.9998f;
}

/* The name that most of a level's floor has. */
static const char *name_of(const survey *s, const level *l)
{
    const char *leader = "";
    for (size_t i = 0, lead = 0; i < l->count; i++) {
        const vrc_floor_cell *cell = l->cells[i];
        const char *name =
            building_part_at(s->building, s->building->solid, cell->instance, cell->triangle).storey;
        if (!name[0]) continue;
        if (!lead) leader = name;
        lead = strcmp(name, leader) == 0 ? lead + 1 : lead - 1;
    }
    return leader;
}

/* `storeys` are the larger levels that have been accepted. */
static bool is_storey(const level *l, const level *storeys, size_t count, float total_area)
{
    const level *below = NULL, *above = NULL;
    for (const level *other = storeys; other < storeys + count; other++) {
        if (fabsf(other->height - l->height) < MIN_STOREY_HEIGHT) return false;
        if (other->height < l->height && (!below || other->height > below->height)) below = other;
        if (other->height > l->height && (!above || other->height < above->height)) above = other;
    }
    const bool is_landing =
        below && above && (l->area < 8 || l->area < 0.05f * fminf(below->area, above->area));
    const bool is_terrain = l->stacked_area < l->area / 2 && l->area < total_area / 10;
    return !count || (l->area > 2 && !is_landing && !is_terrain);
}

static int lowest_storey_first(const void *a, const void *b)
{
    return ((const storey *)a)->level < ((const storey *)b)->level ? -1 : 1;
}

void find_storeys(survey *s)
{
    const vrc_floor_cell **cells = allocate(vrc_floor_map_cell_count(s->map), sizeof(void *)), *cell;
    size_t cell_count = 0, count = 0, capacity = 0;
    double total_area = 0;
    for (size_t i = 0; (cell = vrc_floor_map_cell(s->map, i)); i++) {
        if (class_of(s, i) >= OUTSIDE) continue;
        total_area += cell->area;
        if (is_level(s, cell)) cells[cell_count++] = cell;
    }
    qsort(cells, cell_count, sizeof(void *), lowest_cell_first);

    level *levels = reserve(NULL, &capacity, 1, sizeof *levels);
    for (size_t i = 0; i < cell_count;) {
        level l = {.cells = cells + i};
        for (; i < cell_count && cells[i]->position.y <= l.cells[0]->position.y + TOLERANCE; i++, l.count++)
            l.stacked_area += is_stacked(cells[i]) ? cells[i]->area : 0;
        l.area = (float)l.count * l.cells[0]->area;
        l.height = l.cells[l.count / 2]->position.y;
        levels = reserve(levels, &capacity, count + 1, sizeof l);
        levels[count++] = l;
    }
    if (!count) levels[count++] = (level){.height = s->building->start.y};
    qsort(levels, count, sizeof *levels, largest_first);

    s->storeys = allocate(count, sizeof *s->storeys);
    for (size_t i = 0; i < count; i++) {
        if (!is_storey(&levels[i], levels, s->storey_count, (float)total_area)) continue;
        levels[s->storey_count] = levels[i];
        s->storeys[s->storey_count++] = (storey){
            .level = levels[i].height, .bounds = bounds_of(&levels[i]), .name = name_of(s, &levels[i])};
        s->main_storey += levels[i].height < levels[0].height;
    }
    qsort(s->storeys, s->storey_count, sizeof *s->storeys, lowest_storey_first);
    free(levels);
    free(cells);
}

/* Open ground far from a storey belongs to the main one, whatever its height. */
size_t storey_at(const survey *s, vrc_vec3 p)
{
    size_t index = 0;
    while (index + 1 < s->storey_count && s->storeys[index + 1].level < p.y + MAX_SUNKEN_DEPTH) index++;
    const float distance = distance_outside(&s->storeys[index].bounds, p);
    if (index == s->main_storey || distance < MAX_STAIR_LENGTH) return index;
    const vrc_ray up = {p, 0.1f, {0, 1, 0}, INFINITY};
    const bool is_basement = index < s->main_storey && vrc_scene_blocks_ray(s->building->solid, &up, NULL);
    return is_basement ? index : s->main_storey;
}
