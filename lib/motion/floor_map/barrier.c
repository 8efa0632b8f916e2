#include "motion/floor_map/barrier.h"

#include "math/vec3.h"

/* Of the radius, and of the height. The second is the most that a walker takes. */
static const float THINNEST = 1.0f / 3, HIGHEST_STEP = 0.75f;

/* In radians. A walker with a greater limit would climb steps with its round base. */
static const float STEEPEST = 65 * VRC_PI / 180;

/* In the walker's heights. A lower drop from a cell with VRC_FLOOR_ROOF is that from a platform. */
static const double LOWEST_ROOF = 1.25;

enum { BISECTIONS = 10 };

/* The member that a kind of barrier is about. */
static float *limited_member(vrc_walker_desc *desc, uint32_t kind)
{
    float *members[VRC_BARRIER_KIND_COUNT] = {&desc->radius, &desc->height, &desc->step_height,
                                              &desc->max_slope};
    return members[kind];
}

vrc_walker_desc vrc_trial_walker(const vrc_floor_map *map, vrc_barrier_kind kind)
{
    vrc_walker_desc desc = map->walker;
    if (kind == VRC_BARRIER_LOW) desc.height = 2 * desc.radius;
    if (kind == VRC_BARRIER_LOW || kind == VRC_BARRIER_NARROW)
        desc.radius = float_max(THINNEST * desc.radius, 1e-4f);
    if (kind == VRC_BARRIER_STEEP) desc.max_slope = float_max(desc.max_slope, STEEPEST);
    if (kind == VRC_BARRIER_HIGH) {
        desc.step_height = HIGHEST_STEP * desc.height;
        desc.flags = 0;
    }
    return desc;
}

/* Whether a walker gets to the end of a path. A wider one cannot touch every point, but stays near each. If
 * it fails, it is left where it was stopped, and `stop` is the index of the point that it did not get to. */
static bool follows_path(const vrc_walk *walk, vrc_walker_desc desc, const vrc_stance *path, size_t count,
                         size_t *stop)
{
    vrc_walk_configure(walk, desc);
    *stop = 1;
    if (!vrc_walk_start(walk, path[0])) return false;
    for (; *stop < count; ++*stop) {
        if (vrc_walk_towards(walk, path[*stop].position) == VRC_WALK_LOST) return false;
        const vrc_vec3 offset = v3_sub(path[*stop].position, walk->walker->report.position);
        if (v3_length(v3(offset.x, 0, offset.z)) > 1.5 * desc.radius) return false;
    }
    *stop = count - 1;
    return vrc_walk_is_at(walk, path[count - 1]);
}

/* Names the contact that most opposes the way to `target`. */
static void name_obstacle(const vrc_walker *walker, vrc_vec3 target, vrc_floor_barrier *out)
{
    vrc_contact contacts[VRC_WALKER_MAX_CONTACTS];
    const size_t count = vrc_walker_contacts(walker, contacts, VRC_WALKER_MAX_CONTACTS, NULL);
    const vrc_vec3 way = v3(target.x - out->position.x, 0, target.z - out->position.z);
    float most = 0;
    out->instance = (vrc_instance){0, 0};
    out->triangle = VRC_NO_TRIANGLE;
    for (size_t i = walker->report.grounded; i < count; i++) {
        if (-v3_dot(contacts[i].normal, way) <= most) continue;
        most = -v3_dot(contacts[i].normal, way);
        out->instance = contacts[i].instance;
        out->triangle = contacts[i].triangle;
    }
}

/* Moves one member of a walker that passes towards a value that fails. Returns the last value that passes. */
static float bisect(const vrc_walk *walk, vrc_walker_desc desc, uint32_t kind, float fails,
                    const vrc_stance *path, size_t count)
{
    float *member = limited_member(&desc, kind), passes = *member;
    for (int i = 0; i < BISECTIONS; i++) {
        size_t stop;
        *member = (passes + fails) / 2;
        *(follows_path(walk, desc, path, count, &stop) ? &passes : &fails) = *member;
    }
    return passes;
}

bool vrc_measure_barrier(const vrc_floor_map *map, const vrc_walk *walk, const vrc_stance *path, size_t count,
                         vrc_floor_barrier *out)
{
    size_t stop;
    vrc_walker_desc own = map->walker, trial = vrc_trial_walker(map, (vrc_barrier_kind)out->kind);
    if (follows_path(walk, own, path, count, &stop)) return false;
    const vrc_walker_report *report = &walk->walker->report;
    out->position = report->grounded ? report->position : path[stop - 1].position;
    name_obstacle(walk->walker, path[stop].position, out);
    if (out->kind <= VRC_BARRIER_LOW && out->triangle == VRC_NO_TRIANGLE) return false;

    /* The height is measured with the walker's own radius, if that passes. */
    if (out->kind == VRC_BARRIER_LOW) {
        vrc_walker_desc wide = trial;
        wide.radius = own.radius;
        if (follows_path(walk, wide, path, count, &stop)) trial = wide;
    }
    out->limit = bisect(walk, trial, out->kind, *limited_member(&own, out->kind), path, count);
    if (out->kind == VRC_BARRIER_NARROW) out->limit *= 2;
    return true;
}

/* Walks off one side of a cell. Returns the cell that the walker falls onto, or NULL. */
static const vrc_floor_cell *walk_off(const vrc_floor_map *map, const vrc_walk *walk,
                                      const vrc_floor_cell *cell, int side)
{
    const vrc_column column = vrc_cell_column(cell), next = vrc_column_neighbour(column, side);
    const vrc_floor_cell *beside = vrc_floor_next_cell(map, next, cell->position.y, map->params.radius, NULL);
    if (cell->area == 0 || (beside && beside->area > 0)) return NULL;
    const vrc_vec3 out = v3((float)(next.x - column.x), 0, (float)(next.z - column.z));
    const float length = (float)(map->grid.cell_size + 1.5 * map->params.radius);
    const vrc_ray down = {v3_add_scaled(cell->position, out, length), (float)-map->params.radius,
                          v3(0, -1, 0), (float)walk->rules->max_drop};
    vrc_hit hit; /* A raycast saves the walk at most edges. */
    if (!vrc_scene_cast_ray(walk->scene, &down, &walk->rules->filter, &hit) ||
        hit.t < map->params.step_height || !vrc_walk_start(walk, vrc_cell_stance(map, cell)) ||
        vrc_walk_towards(walk, down.origin) == VRC_WALK_LOST)
        return NULL;
    return vrc_floor_map_find_cell(map, walk->walker->report.position);
}

bool vrc_find_drop(const vrc_floor_map *map, const vrc_walk *walk, const uint8_t *is_known,
                   uint32_t first_cell, const uint32_t *next_cell, vrc_floor_barrier *out)
{
    vrc_walk_rules rules = *walk->rules;
    const vrc_walk falling = {walk->scene, &rules, walk->walker};
    vrc_walk_configure(walk, map->walker);
    float largest = 0;
    for (uint32_t i = first_cell; i != VRC_NO_ITEM; i = next_cell[i]) {
        const vrc_floor_cell *top = &map->cells[i];
        rules.max_drop = top->flags & VRC_FLOOR_ROOF ? LOWEST_ROOF * map->params.height : INFINITY;
        for (int side = 0; side < VRC_SIDE_COUNT; side++) {
            const vrc_floor_cell *foot = walk_off(map, &falling, top, side);
            if (!foot || !is_known[foot->region]) continue;
            const float area = map->regions[foot->region].area;
            const float drop = map->contact_heights[i] - vrc_walk_stance(walk).contact_y;
            if (drop <= map->params.step_height || drop > rules.max_drop || area == 0 || area < largest ||
                (area == largest && drop > out->limit - map->params.skin))
                continue;
            largest = area;
            *out = (vrc_floor_barrier){foot->position, VRC_BARRIER_HIGH, drop,         foot->region,
                                       top->region,    top->instance,    top->triangle};
        }
    }
    return largest > 0;
}
