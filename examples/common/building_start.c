/* Where one starts in a building. */
#include <math.h>

#include "building_internal.h"
#include "landing.h"
#include "util.h"

bool building_floor_below(const vrc_scene *scene, const vrc_walker *walker, vrc_vec3 point, vrc_vec3 *feet)
{
    const vrc_vec3 above = {point.x, point.y + 0.05f, point.z}; /* A printed position has been rounded. */
    return vrc_walker_can_stand(walker, scene, point, NULL, feet) || find_landing(walker, scene, above, feet);
}

vrc_aabb building_map_bounds(const building *b)
{
    const float side = 1 + 3 * b->settings.walker.radius;
    const vrc_vec3 margin = {side, 1 + b->settings.walker.height, side};
    const vrc_aabb box = b->has_start ? vrc_aabb_union(&b->focus, &(vrc_aabb){b->start, b->start}) : b->focus;
    return (vrc_aabb){vrc_vec3_subtract(box.min, margin), vrc_vec3_add(box.max, margin)};
}

static void report_mapping(void *user, float fraction)
{
    building_report(user, "Finding the start", 0.5f + fraction / 2);
}

static bool is_cancelled(void *user)
{
    const vrc_load_desc *load = ((const building *)user)->settings.load;
    return load && load->is_cancelled && load->is_cancelled(load->user);
}

/* Whether the first surface in a direction shows a back face. Where two solids touch, it shows both kinds. */
static bool sees_back_face(const building *b, vrc_vec3 feet, float x, float y, float z)
{
    const vrc_ray ray = {{feet.x, feet.y + b->settings.walker.radius, feet.z}, 0, {x, y, z}, INFINITY};
    const vrc_filter front_faces = {.struct_size = sizeof front_faces, .flags = VRC_FILTER_FRONT_FACES};
    vrc_hit hit;
    if (!vrc_scene_cast_ray(b->solid, &ray, NULL, &hit)) return false;
    const vrc_ray from_behind = {hit.position, -0.001f, {-x, -y, -z}, 0.001f};
    return hit.back_face || vrc_scene_blocks_ray(b->solid, &from_behind, &front_faces);
}

bool building_is_inside_out(const building *b, vrc_vec3 feet)
{
    return sees_back_face(b, feet, 0, 1, 0) && sees_back_face(b, feet, 0, -1, 0);
}

bool building_is_in_solid(const building *b, vrc_vec3 feet)
{
    return sees_back_face(b, feet, 0, 1, 0) && sees_back_face(b, feet, 1, 0, 0) &&
           sees_back_face(b, feet, -1, 0, 0) && sees_back_face(b, feet, 0, 0, 1) &&
           sees_back_face(b, feet, 0, 0, -1);
}

/* The floor map ranks the inside of a box above its top, and rooms with back faces low. But a box whose top
 * is at a height of zero is the ground, and back faces mean nothing if the best room has them too. */
static const vrc_floor_region *largest_space(const building *b, const vrc_floor_map *map)
{
    const vrc_floor_region *first = vrc_floor_map_region(map, 0), *best = first, *region;
    if (!building_is_inside_out(b, first->start)) return first;
    const bool is_underground = b->bounds.max.y < 0.4f && building_is_in_solid(b, first->start);
    for (size_t i = 1; (region = vrc_floor_map_region(map, i)); i++) {
        const bool is_top = is_underground && fabsf(region->start.y) < 0.1f;
        if (is_top ? region->area > best->area : region->covered_area > best->area) best = region;
    }
    return best;
}

/* The entrance storey wins a near tie. For a walker that cannot take stairs, it wins if it has any room. */
static const vrc_floor_region *choose_region(const building *b, const vrc_floor_map *map)
{
    if (!vrc_floor_map_region_count(map)) return NULL;
    const vrc_floor_region *largest = largest_space(b, map), *region;
    const float share = b->settings.walker.step_height > 0.2f ? 0.9f : 0.1f;
    if (largest->index > 0) return largest;
    const float level = b->ground_level;
    for (size_t i = 0; (region = vrc_floor_map_region(map, i)); i++)
        if (region->area > share * largest->area && region->bounds.min.y < level + 1.5f &&
            region->bounds.max.y > level - 1.5f)
            return region;
    return largest;
}

bool building_is_ledge(const building *b, const vrc_floor_region *region)
{
    for (int i = 0; i < 8 && region->covered_area <= region->area / 2; i++) {
        const vrc_vec3 aside = {0.8f * cosf((float)i * PI / 4), 0.8f, 0.8f * sinf((float)i * PI / 4)};
        if (!cast_down(b->solid, vrc_vec3_add(region->start, aside), 2, NULL)) return true;
    }
    return false;
}

/* If the start would be in a basement with stairs up, it is chosen again above the height `lowest`. */
static bool find_start(building *b, vrc_instance ignored, float lowest, const char *path, vrc_error *error)
{
    const vrc_filter filter = {.struct_size = sizeof filter, .ignore = ignored};
    vrc_aabb bounds = building_map_bounds(b);
    if (b->lacks_floor)
        bounds = (vrc_aabb){{b->focus.min.x, bounds.min.y, b->focus.min.z},
                            {b->focus.max.x, bounds.max.y, b->focus.max.z}};
    bounds.min.y = fmaxf(bounds.min.y, lowest);
    /* On a wide model the cells miss doors in any case, and a few of them are enough to find open floor. */
    const bool is_wide = (bounds.max.x - bounds.min.x) * (bounds.max.z - bounds.min.z) > 300 * 300;
    const float max_drop = 2 * b->settings.walker.height; /* Slides down cliffs take long to follow. */
    const vrc_floor_map_desc desc = {.struct_size = sizeof desc,
                                     .walker = &b->settings.walker,
                                     .filter = &filter,
                                     .bounds = &bounds,
                                     .progress = report_mapping,
                                     .is_cancelled = is_cancelled,
                                     .user = b,
                                     .max_drop = max_drop,
                                     .max_columns = is_wide ? 20000 : 250000};
    vrc_floor_map *map;
    vrc_error cause;
    if (vrc_floor_map_create(b->solid, &desc, &map, &cause) != VRC_OK) {
        building_fail(error, path, cause.message);
        error->status = cause.status;
        return false;
    }
    const vrc_floor_region *region = choose_region(b, map);
    b->has_start = region && region->area > 0 && !(ignored.generation && building_is_ledge(b, region));
    if (b->has_start) {
        b->start = region->start;
        b->heading = region->heading;
    }
    const float level = b->ground_level;
    const bool is_in_basement =
        b->has_start && b->start.y < fminf(level, 0) - 2 && region->bounds.max.y > level - 0.5f;
    vrc_floor_map_destroy(map);
    return !is_in_basement || find_start(b, ignored, level - 1, path, error);
}

/* Towards the farthest wall, since the open sky may be the level's edge. */
static float open_heading(const vrc_scene *scene, vrc_vec3 feet)
{
    float best = 0, farthest = 0;
    for (int i = 0; i < 24; i++) {
        const float yaw = (float)i * 15 * DEGREES;
        const vrc_ray view = {{feet.x, feet.y + 1.2f, feet.z}, 0, {-sinf(yaw), 0, -cosf(yaw)}, INFINITY};
        vrc_hit hit;
        if (!vrc_scene_cast_ray(scene, &view, NULL, &hit) || hit.t <= farthest) continue;
        best = yaw;
        farthest = hit.t;
    }
    return best;
}

bool building_choose_start(building *b, const char *path, vrc_error *error)
{
    const building_settings *s = &b->settings;
    const vrc_world_place *own = vrc_world_start_at(b->world, 0);
    if (s->has_start) {
        vrc_walker *walker;
        if (vrc_walker_create(&s->walker, &walker, error) != VRC_OK) return false;
        b->has_start = building_floor_below(b->solid, walker, s->start, &b->start);
        b->heading = s->has_heading ? s->heading : open_heading(b->solid, b->start);
        vrc_walker_destroy(walker);
        return b->has_start ||
               building_fail(
                   error, path,
                   "the walker cannot stand at, below or near --start, which is in metres with y up");
    }
    if (own) {
        b->has_start = true;
        b->start = vrc_mat4_transform_point(&b->placement, own->position);
        b->heading = own->heading;
        return true;
    }
    /* The added ground is a start only for a model that has no floor. */
    if (!b->lacks_floor && !find_start(b, b->ground_instance, -INFINITY, path, error)) return false;
    return b->has_start || !b->ground || find_start(b, (vrc_instance){0}, -INFINITY, path, error);
}
