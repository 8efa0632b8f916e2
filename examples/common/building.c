#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "building_internal.h"
#include "model_file.h"
#include "paths.h"
#include "util.h"

static void report(const building *b, const char *stage, float fraction)
{
    if (b->settings.progress) b->settings.progress(b->settings.user, stage, fraction);
}

static bool fail(vrc_error *error, const char *path, const char *cause)
{
    error->status = VRC_ERROR_INVALID_ARGUMENT;
    snprintf(error->message, sizeof error->message, "%.100s: %.150s", path_name(path), cause);
    return false;
}

static bool move_everything(building *b, vrc_mat4 change)
{
    b->placement = vrc_mat4_multiply(&change, &b->placement);
    for (size_t i = 0; i < vrc_world_object_count(b->world); i++) {
        const vrc_world_object *object = vrc_world_object_at(b->world, i);
        const vrc_mat4 moved = vrc_mat4_multiply(&change, &object->local);
        if (!object->parent && vrc_world_teleport(b->world, object, &moved) != VRC_OK) return false;
    }
    return true;
}

static bool place(building *b, const char *path)
{
    vrc_vec3 up = b->settings.up;
    if (path_has_extension(path, ".x")) up.z = -up.z; /* The loader has mirrored the file's z. */
    const vrc_quat rotation =
        vrc_vec3_length(up) > 0 ? vrc_quat_between(up, (vrc_vec3){0, 1, 0}) : vrc_quat_identity();
    const float given = b->settings.scale > 0 ? b->settings.scale : 1;
    if (!move_everything(b, vrc_mat4_compose((vrc_vec3){0, 0, 0}, rotation, (vrc_vec3){given, given, given})))
        return false;
    if (b->settings.scale > 0 || path_has_extension(path, ".world")) return true;

    const double stated = vrc_model_unit(vrc_world_model_at(b->world, 0)->model);
    const float scale = stated > 0 ? (float)stated : building_guess_scale(b->solid);
    if (scale == 1) return true;
    if (stated == 0)
        b->scale_note =
            format_string("the model seems to be in %s, so it is scaled by %g; --scale 1 keeps its size",
                          scale < 0.005f ? "millimetres" : "centimetres", scale);
    return move_everything(b, vrc_mat4_scaling((vrc_vec3){scale, scale, scale}));
}

bool building_floor_below(const vrc_scene *scene, const vrc_walker *walker, vrc_vec3 point, vrc_vec3 *feet)
{
    vrc_hit hit;
    const vrc_vec3 above = {point.x, point.y + 0.05f, point.z}; /* A printed position has been rounded. */
    if (cast_down(scene, above, INFINITY, &hit) && hit.t > 0.5f)
        return vrc_walker_can_stand(walker, scene, point, NULL, feet) ||
               vrc_walker_can_stand(walker, scene, hit.position, NULL, feet);
    return vrc_walker_can_stand(walker, scene, point, NULL, feet);
}

vrc_aabb building_map_bounds(const building *b)
{
    const float side = 1 + 3 * b->settings.walker.radius;
    const vrc_vec3 margin = {side, 1 + b->settings.walker.height, side};
    const vrc_aabb box =
        b->has_start ? vrc_aabb_union(&b->bounds, &(vrc_aabb){b->start, b->start}) : b->bounds;
    return (vrc_aabb){vrc_vec3_subtract(box.min, margin), vrc_vec3_add(box.max, margin)};
}

static void report_mapping(void *user, float fraction)
{
    report(user, "Finding the start", 0.5f + fraction / 2);
}

static bool is_cancelled(void *user)
{
    const vrc_load_desc *load = ((const building *)user)->settings.load;
    return load && load->is_cancelled && load->is_cancelled(load->user);
}

/* The first region, but a walker that cannot take stairs starts on the entrance storey if that has room. */
static const vrc_floor_region *choose_region(const building *b, const vrc_floor_map *map)
{
    const vrc_floor_region *first = vrc_floor_map_region(map, 0), *region;
    if (b->settings.walker.step_height > 0.2f) return first;
    const float level = building_ground_level(b);
    for (size_t i = 0; (region = vrc_floor_map_region(map, i)); i++)
        if (region->area > first->area / 10 && region->bounds.min.y < level + 1.5f &&
            region->bounds.max.y > level - 1.5f)
            return region;
    return first;
}

bool building_is_ledge(const building *b, const vrc_floor_region *region)
{
    for (int i = 0; i < 8 && region->covered_area <= region->area / 2; i++) {
        const vrc_vec3 aside = {0.8f * cosf((float)i * PI / 4), 0.8f, 0.8f * sinf((float)i * PI / 4)};
        if (!cast_down(b->solid, vrc_vec3_add(region->start, aside), 2, NULL)) return true;
    }
    return false;
}

static bool find_start(building *b, vrc_instance ignored, const char *path, vrc_error *error)
{
    const vrc_filter filter = {.struct_size = sizeof filter, .ignore = ignored};
    const vrc_aabb bounds = building_map_bounds(b);
    const vrc_floor_map_desc desc = {.struct_size = sizeof desc,

                                     .walker = &b->settings.walker,
                                     .filter = &filter,
                                     .bounds = &bounds,
                                     .progress = report_mapping,
                                     .is_cancelled = is_cancelled,
                                     .user = b,
                                     .max_columns = 250000};
    vrc_floor_map *map;
    vrc_error cause;
    if (vrc_floor_map_create(b->solid, &desc, &map, &cause) != VRC_OK) {
        fail(error, path, cause.message);
        error->status = cause.status;
        return false;
    }
    const vrc_floor_region *region = choose_region(b, map);
    b->has_start = region && region->area > 0 && !(ignored.generation && building_is_ledge(b, region));
    if (b->has_start) {
        b->start = region->start;
        b->heading = region->heading;
    }
    vrc_floor_map_destroy(map);
    return true;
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

static bool choose_start(building *b, const char *path, vrc_error *error)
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
               fail(error, path, "the walker cannot stand at or below --start, which is in metres with y up");
    }
    if (own) {
        b->has_start = true;
        b->start = vrc_mat4_transform_point(&b->placement, own->position);
        b->heading = own->heading;
        return true;
    }
    /* The added ground is a start only for a model that has no floor. */
    if (!find_start(b, b->ground_instance, path, error)) return false;
    return b->has_start || !b->ground || find_start(b, (vrc_instance){0}, path, error);
}

static bool prepare(building *b, const char *path, vrc_error *error)
{
    report(b, "Reading the model", 0);
    if (load_level(path, b->settings.load, &b->world, error) != VRC_OK) return false;
    b->solid = vrc_world_scene(b->world);
    b->visible = vrc_world_visible_scene(b->world);

    report(b, "Opening the doors", 0.3f);
    if (building_open_doors(b, error) != VRC_OK) return false;
    if (b->settings.doors && !b->door_count) warn("no name in %s matches --doors", path);

    report(b, "Measuring the model", 0.35f);
    if (!place(b, path)) return fail(error, path, "it is too large or too small at that scale");
    b->bounds = building_main_bounds(b->solid);
    const bool has_solid = b->bounds.min.x <= b->bounds.max.x;
    if (!has_solid) b->bounds = vrc_world_bounds(b->world);
    if (b->bounds.min.x > b->bounds.max.x) return fail(error, path, "there is nothing in it to see");

    report(b, "Laying the ground", 0.4f);
    const bool may_add_ground = has_solid && !b->settings.has_no_ground && !vrc_world_start_count(b->world);
    if (may_add_ground && building_add_ground(b, error) != VRC_OK)
        return fail(error, path, "no ground plane can be added to it; try --no-ground");

    report(b, "Finding the start", 0.5f);
    return choose_start(b, path, error);
}

building *building_open(const char *path, const building_settings *settings, vrc_error *error)
{
    building *b = allocate(1, sizeof *b);
    b->settings = *settings;
    b->placement = vrc_mat4_identity();
    if (prepare(b, path, error)) return b;
    building_destroy(b);
    return NULL;
}

void building_destroy(building *b)
{
    if (!b) return;
    for (size_t i = 0; b->solid_parts && i < vrc_world_model_count(b->world); i++) {
        free(b->solid_parts[i].ends);
        free(b->visible_parts[i].ends);
        free(b->solid_parts[i].parts);
        free(b->visible_parts[i].parts);
        vrc_mesh_destroy(b->solid_parts[i].mesh);
        vrc_mesh_destroy(b->visible_parts[i].mesh);
    }
    free(b->solid_parts);
    free(b->visible_parts);
    free(b->scale_note);
    vrc_mesh_destroy(b->ground);
    vrc_world_destroy(b->world);
    free(b);
}
