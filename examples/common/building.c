#include <stdio.h>
#include <stdlib.h>

#include "building_internal.h"
#include "model_file.h"
#include "paths.h"
#include "util.h"

void building_report(const building *b, const char *stage, float fraction)
{
    if (b->settings.progress) b->settings.progress(b->settings.user, stage, fraction);
}

bool building_fail(vrc_error *error, const char *path, const char *cause)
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

static bool prepare(building *b, const char *path, vrc_error *error)
{
    building_report(b, "Reading the model", 0);
    if (load_level(path, b->settings.load, &b->world, error) != VRC_OK) return false;
    b->solid = vrc_world_scene(b->world);
    b->visible = vrc_world_visible_scene(b->world);

    building_report(b, "Opening the doors", 0.3f);
    if (building_open_doors(b, error) != VRC_OK) return false;
    if (b->settings.doors && !b->door_count) warn("no name in %s matches --doors", path);

    building_report(b, "Measuring the model", 0.35f);
    if (!place(b, path)) return building_fail(error, path, "it is too large or too small at that scale");
    b->bounds = building_main_bounds(b->solid);
    const bool has_solid = b->bounds.min.x <= b->bounds.max.x;
    if (!has_solid) b->bounds = vrc_world_bounds(b->world);
    if (b->bounds.min.x > b->bounds.max.x) return building_fail(error, path, "there is nothing in it to see");
    b->focus = building_find_focus(b->solid, &b->bounds);

    building_report(b, "Laying the ground", 0.4f);
    building_find_ground_level(b);
    const bool may_add_ground = has_solid && !b->settings.has_no_ground && !vrc_world_start_count(b->world);
    if (may_add_ground && building_add_ground(b, error) != VRC_OK)
        return building_fail(error, path, "no ground plane can be added to it; try --no-ground");
    b->lacks_floor &= b->ground != NULL;

    building_report(b, "Finding the start", 0.5f);
    return building_choose_start(b, path, error);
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
