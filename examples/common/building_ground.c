/* The ground plane of a model that has none. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "building_internal.h"
#include "util.h"

enum { PROBES = 96, MAX_HITS = 256, DIRECTIONS = 16, MAX_CELLS = 1000, MAX_BASEMENTS = 6, MAX_EXITS = 101 };

#define STEP 0.4f /* Floors that differ by less count as one level. */
#define FOOTING_WIDTH 1.0f
#define SINKING 0.004f /* Keeps the plane's rim below the floor that it overlaps. */

/* Whether a line from outside first meets 2 m of surface that has no wall on it and no room below it. */
static bool meets_open_ground(const vrc_scene *scene, const vrc_aabb *box, vrc_vec3 from, vrc_vec3 inwards)
{
    const float length = fabsf(vrc_vec3_dot(vrc_vec3_subtract(box->max, box->min), inwards));
    const vrc_vec3 stride = vrc_vec3_scale(inwards, length / (4 * PROBES));
    vrc_hit top, bottom;
    vrc_vec3 point = vrc_vec3_add(from, vrc_vec3_scale(stride, 0.5f));
    for (int i = 0; i < 4 * PROBES && !cast_down(scene, point, INFINITY, &top); i++)
        point = vrc_vec3_add(point, stride);
    if (!cast_down(scene, vrc_vec3_add(point, vrc_vec3_scale(inwards, 2)), INFINITY, &top)) return false;
    const vrc_ray up = {{top.position.x, box->min.y - 1, top.position.z}, 0, {0, 1, 0}, INFINITY};
    const vrc_ray back = {vrc_vec3_add(top.position, (vrc_vec3){0, 1.5f, 0}), 0, vrc_vec3_scale(inwards, -1),
                          3};
    if (!vrc_scene_cast_ray(scene, &up, NULL, &bottom) || top.position.y - bottom.position.y >= 1.5f)
        return false;
    /* The roof of a house with no floor has walls below it. So has terrain with a skirt, but that is lower.
     */
    const vrc_ray under = {vrc_vec3_add(bottom.position, (vrc_vec3){0, -1.7f, 0}), 0, back.direction, 3};
    vrc_hit wall;
    const bool is_roof =
        under.origin.y > 0 && vrc_scene_cast_ray(scene, &under, NULL, &wall) && fabsf(wall.normal.y) < 0.02f;
    return !is_roof && !vrc_scene_blocks_ray(scene, &back, NULL);
}

static bool has_ground_around(const vrc_scene *scene, const vrc_aabb *box)
{
    int open = 0;
    for (int i = 0; i < PROBES; i++) {
        const vrc_vec3 p = vrc_vec3_lerp(box->min, box->max, ((float)i + 0.5f) / PROBES);
        const float y = box->max.y + 1;
        open += meets_open_ground(scene, box, (vrc_vec3){box->min.x, y, p.z}, (vrc_vec3){1, 0, 0}) +
                meets_open_ground(scene, box, (vrc_vec3){box->max.x, y, p.z}, (vrc_vec3){-1, 0, 0}) +
                meets_open_ground(scene, box, (vrc_vec3){p.x, y, box->min.z}, (vrc_vec3){0, 0, 1}) +
                meets_open_ground(scene, box, (vrc_vec3){p.x, y, box->max.z}, (vrc_vec3){0, 0, -1});
    }
    return open > 3 * PROBES;
}

/* A thin walker with its feet above steps. It is the same for every user, and so is the ground. */
static vrc_capsule body_at(vrc_vec3 p)
{
    return (vrc_capsule){.a = {p.x, p.y + STEP + 0.2f, p.z}, .b = {p.x, p.y + 1.6f, p.z}, .radius = 0.2f};
}

static int lowest_first(const void *a, const void *b)
{
    const float first = ((const vrc_vec3 *)a)->y, second = ((const vrc_vec3 *)b)->y;
    return (first > second) - (first < second);
}

bool building_is_enclosed(const building *b, vrc_vec3 feet, float height, float distance)
{
    for (int i = 0, open = 0; i < DIRECTIONS; i++) {
        const float angle = ((float)i + 0.5f) * 2 * PI / DIRECTIONS;
        const vrc_ray ray = {
            {feet.x, feet.y + height, feet.z}, 0.01f, {cosf(angle), 0, sinf(angle)}, distance};
        open += !vrc_scene_blocks_ray(b->solid, &ray, NULL);
        if (open > DIRECTIONS / 8) return false;
    }
    return true;
}

/* Whether a surface is a level strip at the model's rim, with no wall outside it at the height `y`. */
static bool is_footing(const vrc_scene *scene, const vrc_hit *hit, float y)
{
    const vrc_vec3 from = {hit->position.x, y, hit->position.z};
    for (int i = 0; i < 4; i++) {
        const vrc_vec3 out = {cosf((float)i * PI / 2), 0, sinf((float)i * PI / 2)};
        if (vrc_scene_blocks_ray(scene, &(vrc_ray){from, 0, out, FOOTING_WIDTH}, NULL) ||
            cast_down(scene, vrc_vec3_add(from, vrc_vec3_scale(out, FOOTING_WIDTH)), INFINITY, NULL))
            continue;
        vrc_hit beside;
        return !cast_down(scene, vrc_vec3_add(from, (vrc_vec3){STEP * out.z, 0, STEP * out.x}), INFINITY,
                          &beside) ||
               fabsf(beside.position.y - hit->position.y) < 0.01f;
    }
    return false;
}

/* Points with headroom on a grid of columns, lowest first. The top of a column with others is a roof. If the
 * lowest rooms have no floor, it has points at the foot of their walls. */
static vrc_vec3 *find_floors(const building *b, size_t *count, bool *has_bare_rooms)
{
    const vrc_scene *scene = b->solid;
    const vrc_aabb *box = &b->focus;
    size_t capacity = 0, bare_count = 0, low_count = 0;
    vrc_vec3 *floors = NULL, *bare = allocate((size_t)PROBES * PROBES, sizeof *bare);
    for (int i = 0; i < PROBES * PROBES; i++) {
        const int row = i / PROBES, column = i % PROBES;
        const vrc_ray up = {{vrc_vec3_lerp(box->min, box->max, ((float)column + 0.5f) / PROBES).x,
                             box->min.y - 1,
                             vrc_vec3_lerp(box->min, box->max, ((float)row + 0.5f) / PROBES).z},
                            0,
                            {0, 1, 0},
                            box->max.y - box->min.y + 2};
        vrc_hit hits[MAX_HITS];
        const size_t hit_count = vrc_scene_cast_ray_all(scene, &up, NULL, hits, MAX_HITS, NULL);
        const vrc_vec3 foot = {up.origin.x, box->min.y, up.origin.z};
        if ((!hit_count || hits[0].t > 1 + 1.8f) && building_is_enclosed(b, foot, 1, INFINITY))
            bare[bare_count++] = foot;
        for (size_t k = 0; k < hit_count; k++) {
            const bool is_floor = k + 1 < hit_count ? hits[k + 1].t - hits[k].t > 1.8f
                                                    : hits[k].t - hits[0].t < 1.8f && hits[k].t < 1 + 1.8f;
            const vrc_capsule body = body_at(hits[k].position);
            if (!is_floor || fabsf(hits[k].normal.y) < 0.9f || vrc_scene_overlaps_capsule(scene, &body, NULL))
                continue;
            if (k + 1 == hit_count && is_footing(scene, &hits[k], hits[k].position.y + 0.1f)) continue;
            floors = reserve(floors, &capacity, *count + 1, sizeof *floors);
            floors[(*count)++] = hits[k].position;
            low_count += hits[k].t < 1 + 1.8f;
        }
    }
    *has_bare_rooms = bare_count > 2 * low_count;
    floors = reserve(floors, &capacity, *count + bare_count + 1, sizeof *floors);
    for (size_t i = 0; i < bare_count && *has_bare_rooms; i++) floors[(*count)++] = bare[i];
    free(bare);
    qsort(floors, *count, sizeof *floors, lowest_first);
    return floors;
}

/* If a straight way leads from a point out of the model, gives the height of the last floor along it. */
static bool find_exit(const vrc_scene *scene, vrc_vec3 from, float length, float *level)
{
    const vrc_capsule body = body_at(from);
    for (int i = 0; i < DIRECTIONS; i++) {
        const float angle = (float)i * 2 * PI / DIRECTIONS;
        const vrc_vec3 way = {cosf(angle), 0, sinf(angle)};
        if (vrc_scene_sweep_capsule(scene, &body, vrc_vec3_scale(way, length), NULL, NULL)) continue;
        vrc_hit hit = {.position = from};
        for (int k = 0; k < 2000; k++) {
            const vrc_vec3 next = vrc_vec3_add(hit.position, (vrc_vec3){way.x / 10, STEP / 2, way.z / 10});
            if (!cast_down(scene, next, STEP, &hit)) break;
        }
        *level = hit.position.y;
        return true;
    }
    return false;
}

/* The median height of the exits of the lowest main floor that has any. With no exit it is the main floor at
 * a height of zero, or else the lowest. A model with no rooms, such as a table, stands on the ground. */
void building_find_ground_level(building *b)
{
    const vrc_scene *scene = b->solid;
    const vrc_aabb *box = &b->focus;
    size_t count = 0, largest = 0, exit_count = 0;
    bool has_bare_rooms;
    vrc_vec3 *floors = find_floors(b, &count, &has_bare_rooms), exits[MAX_EXITS];
    for (size_t first = 0, end = 0; first < count; first++) {
        while (end < count && floors[end].y < floors[first].y + STEP) end++;
        if (end - first > largest) largest = end - first;
    }
    float level = NAN;
    for (size_t first = 0, end = 0, tried = 0; first < count && !exit_count && tried <= MAX_BASEMENTS;
         first++) {
        while (end < count && floors[end].y < floors[first].y + STEP) end++;
        if ((end - first) * 5 < largest) continue;
        const float height = floors[(first + end) / 2].y;
        if (isnan(level) || fabsf(height) < STEP) level = height;
        /* A prime stride spreads the first points over the floor. */
        for (uint64_t i = 0; i < end - first && exit_count < MAX_EXITS; i++)
            exit_count += find_exit(scene, floors[first + i * 104729 % (end - first)],
                                    vrc_vec3_distance(box->min, box->max), &exits[exit_count].y);
        first = end - 1;
        tried++;
    }
    qsort(exits, exit_count, sizeof *exits, lowest_first);
    if (exit_count) level = exits[exit_count / 2].y;
    bool has_rooms = false;
    for (size_t i = 0; i < count && !has_rooms; i++)
        has_rooms = building_is_enclosed(b, floors[i], 1, INFINITY);
    if (!has_rooms && fabsf(level) > 0.1f && level > box->min.y + STEP) level = box->min.y;
    free(floors);
    b->ground_level = isnan(level) ? box->min.y : level;
    b->lacks_floor = has_bare_rooms && level < box->min.y + STEP;
}

typedef struct plane {
    const building *building;
    float level;
    vrc_triangle *triangles;
    size_t count, capacity;
} plane;

/* Whether the model has no floor at or below the plane. Foundations are no floor. */
static bool is_free(const plane *p, float x, float z)
{
    const building *b = p->building;
    vrc_hit hit;
    if (!cast_down(b->solid, (vrc_vec3){x, p->level + 0.05f, z}, INFINITY, &hit)) return true;
    if (hit.t < 0.1f) return false;
    const char *type = building_part_at(b, b->solid, hit.instance, hit.triangle).type;
    if (!type[0]) return hit.t > STEP && is_footing(b->solid, &hit, p->level - 0.1f);
    return strcmp(type, "IfcFooting") == 0 || strcmp(type, "IfcPile") == 0;
}

static void add_rectangle(plane *p, float x0, float z0, float x1, float z1)
{
    const float y = p->level - SINKING;
    p->triangles = reserve(p->triangles, &p->capacity, p->count + 2, sizeof *p->triangles);
    p->triangles[p->count++] = (vrc_triangle){{x0, y, z0}, {x0, y, z1}, {x1, y, z1}};
    p->triangles[p->count++] = (vrc_triangle){{x0, y, z0}, {x1, y, z1}, {x1, y, z0}};
}

/* A cell is ground if any of its corners is free, so that no crack is left. Equal rows are merged. */
static void fill(plane *p, const vrc_aabb *box)
{
    const vrc_vec3 size = vrc_vec3_subtract(box->max, box->min);
    const float cell = fmaxf(0.04f, fmaxf(size.x, size.z) / MAX_CELLS), margin = fmaxf(40, 500 * cell);
    const int columns = (int)(size.x / cell) + 2, rows = (int)(size.z / cell) + 2;
    const float x0 = box->min.x - cell / 2, x1 = x0 + (float)columns * cell;
    const float z0 = box->min.z - cell / 2, z1 = z0 + (float)rows * cell;
    add_rectangle(p, x0 - margin, z0 - margin, x1 + margin, z0);
    add_rectangle(p, x0 - margin, z1, x1 + margin, z1 + margin);
    add_rectangle(p, x0 - margin, z0, x0, z1);
    add_rectangle(p, x1, z0, x1 + margin, z1);

    bool corners[2][MAX_CELLS + 4] = {{0}}, band[MAX_CELLS + 4] = {0}, row[MAX_CELLS + 4] = {0};
    for (int r = -1, band_start = 0; r <= rows; r++) {
        for (int c = 0; c <= columns; c++)
            corners[(r + 1) % 2][c] = is_free(p, x0 + (float)c * cell, z0 + (float)(r + 1) * cell);
        for (int c = 0; c < columns && r >= 0; c++)
            row[c] = r < rows && (corners[0][c] || corners[0][c + 1] || corners[1][c] || corners[1][c + 1]);
        if (memcmp(row, band, sizeof row) == 0) continue;
        for (int c = 0, first = 0; c < columns; c++) {
            if (!band[c]) first = c + 1;
            if (band[c] && !band[c + 1])
                add_rectangle(p, x0 + (float)first * cell, z0 + (float)band_start * cell,
                              x0 + (float)(c + 1) * cell, z0 + (float)r * cell);
        }
        memcpy(band, row, sizeof row);
        band_start = r;
    }
}

vrc_status building_add_ground(building *b, vrc_error *error)
{
    if (has_ground_around(b->solid, &b->bounds)) return VRC_OK;
    plane p = {.building = b, .level = b->ground_level};
    fill(&p, &b->bounds);
    const vrc_mesh_desc desc = {.struct_size = sizeof desc,
                                .positions = p.triangles,
                                .vertex_count = (uint32_t)(3 * p.count),
                                .triangle_count = (uint32_t)p.count};
    const vrc_status status = vrc_mesh_create(&desc, &b->ground, error);
    free(p.triangles);
    return status == VRC_OK ? vrc_scene_add(b->solid, b->ground, NULL, &b->ground_instance) : status;
}
