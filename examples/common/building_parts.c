/* Which parts are doors, and what a part is called. */
#include <ctype.h>
#include <string.h>

#include "building_internal.h"
#include "paths.h"
#include "util.h"

/* Whether `text` starts with `pattern`, in which * is any text and ? is any byte. */
static bool starts_like(const char *text, const char *pattern)
{
    const char *after_star = NULL, *retry = NULL;
    while (*pattern) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*text &&
                   (*pattern == '?' || tolower((unsigned char)*pattern) == tolower((unsigned char)*text))) {
            pattern++;
            text++;
        } else if (after_star && *retry) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return true;
}

/* "door" is in "Front door" and "FrontDoor2", but not in "outdoor floor". */
static bool has_word_like(const char *name, const char *pattern)
{
    for (const unsigned char *p = (const unsigned char *)name; *p; p++) {
        const bool starts_word =
            (const char *)p == name || !isalpha(p[-1]) || !isalpha(*p) || (islower(p[-1]) && isupper(*p));
        if (starts_word && starts_like((const char *)p, pattern)) return true;
    }
    return false;
}

static bool names_door(const building_settings *s, const char *name)
{
    for (const char **pattern = s->doors; pattern && *pattern; pattern++)
        if (has_word_like(name, *pattern)) return true;
    return !s->has_shut_doors && starts_like(name, "IfcDoor");
}

/* The nearest frame with an IFC type at or above a part, or NULL. */
static const vrc_frame *element_of(const vrc_model *model, const vrc_part *part)
{
    const vrc_frame *frame = vrc_model_frame(model, part->frame);
    while (frame && !frame->type[0]) frame = vrc_model_frame(model, frame->parent);
    return frame;
}

part_role building_part_role(const building *b, const vrc_model *model, const vrc_part *part)
{
    static const char *const volumes[] = {
        "IfcSpace",          "IfcSpatialZone",         "IfcExternalSpatialElement",
        "IfcOpeningElement", "IfcOpeningStandardCase", "IfcVirtualElement"};
    const building_settings *s = &b->settings;
    const vrc_frame *element = element_of(model, part);
    for (size_t i = 0; element && i < LENGTH_OF(volumes); i++)
        if (strcmp(element->type, volumes[i]) == 0) return PART_VOLUME;
    /* Some programs export the door of a curtain wall as one of its panels. */
    if (element && !s->has_shut_doors && starts_like(element->type, "IfcPlate") &&
        has_word_like(element->name, "door"))
        return PART_DOOR;
    for (const vrc_frame *f = vrc_model_frame(model, part->frame); f; f = vrc_model_frame(model, f->parent)) {
        /* The top frame of an OBJ model has the file's name. */
        const bool is_file_name = f->parent == VRC_NO_FRAME && path_has_extension(f->name, ".obj");
        if (starts_like(f->type, "IfcBuildingStorey")) break;
        if (!is_file_name && (names_door(s, f->name) || names_door(s, f->type))) return PART_DOOR;
    }
    return names_door(s, part->name) || names_door(s, part->material->name) ? PART_DOOR : PART_SOLID;
}

static bool is_door_object(const building *b, const vrc_world_object *object)
{
    const vrc_world_model *m = object->model;
    if (m && strcmp(m->name, path_name(m->path)) != 0 && names_door(&b->settings, m->name)) return true;
    while (object && !names_door(&b->settings, object->name)) object = object->parent;
    return object != NULL;
}

/* Lists the parts whose role is at most `last`, and builds their mesh unless they are all. */
static vrc_status select_parts(building *b, const vrc_model *model, part_role last, part_list *list,
                               vrc_error *error)
{
    const size_t count = vrc_model_part_count(model);
    list->parts = allocate(count, sizeof *list->parts);
    list->ends = allocate(count, sizeof *list->ends);
    for (uint32_t i = 0, end = 0; i < count; i++) {
        const part_role role = building_part_role(b, model, vrc_model_part(model, i));
        b->door_count += role == PART_DOOR && last == PART_SOLID;
        if (role > last) continue;
        end += vrc_model_part(model, i)->triangle_count;
        list->ends[list->count] = end;
        list->parts[list->count++] = i;
    }
    if (list->count == count) return VRC_OK;
    return vrc_mesh_from_model_parts(model, list->parts, list->count, NULL, &list->mesh, error);
}

vrc_status building_open_doors(building *b, vrc_error *error)
{
    const size_t count = vrc_world_model_count(b->world);
    b->solid_parts = allocate(count, sizeof *b->solid_parts);
    b->visible_parts = allocate(count, sizeof *b->visible_parts);
    for (size_t i = 0; i < count; i++) {
        const vrc_world_model *m = vrc_world_model_at(b->world, i);
        vrc_status status = select_parts(b, m->collision_model, PART_SOLID, &b->solid_parts[i], error);
        if (status == VRC_OK) status = select_parts(b, m->model, PART_DOOR, &b->visible_parts[i], error);
        if (status != VRC_OK) return status;
    }
    /* A scene ignores the null instance of an object that it does not have. */
    for (size_t i = 0; i < vrc_world_object_count(b->world); i++) {
        const vrc_world_object *object = vrc_world_object_at(b->world, i);
        if (!object->model) continue;
        const vrc_mesh *solid = b->solid_parts[object->model->index].mesh;
        const vrc_mesh *visible = b->visible_parts[object->model->index].mesh;
        if (solid) vrc_scene_set_mesh(b->solid, object->instance, solid);
        if (visible) vrc_scene_set_mesh(b->visible, object->visible_instance, visible);
        if (is_door_object(b, object))
            b->door_count += vrc_scene_set_layers(b->solid, object->instance, 0) == VRC_OK;
    }
    return VRC_OK;
}

/* vrc_model_triangle_part_among() takes linear time, which is too slow for each triangle of a plan. */
static uint32_t find_part(const part_list *list, uint32_t triangle)
{
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (list->ends[middle] <= triangle)
            low = middle + 1;
        else
            high = middle;
    }
    return low < list->count ? list->parts[low] : UINT32_MAX;
}

/* Loaders make up names for what has none. */
static bool is_given_name(const char *name)
{
    return name[0] && !starts_like(name, "nodes[") && !starts_like(name, "meshes[") &&
           !starts_like(name, "default");
}

building_part building_part_at(const building *b, const vrc_scene *scene, vrc_instance instance,
                               uint32_t triangle)
{
    building_part found = {"", "", "", "", "", 0, PART_SOLID};
    const vrc_world_object *object = vrc_world_instance_object(b->world, scene, instance);
    if (!object) {
        if (b->ground && scene == b->solid && vrc_instance_equal(instance, b->ground_instance))
            found.name = found.object = "added ground";
        return found;
    }
    const vrc_model *model = scene == b->solid ? object->model->collision_model : object->model->model;
    const part_list *list = &(scene == b->solid ? b->solid_parts : b->visible_parts)[object->model->index];
    found.index = find_part(list, triangle);
    const vrc_part *part = vrc_model_part(model, found.index);
    found.name = found.object = object->name[0] ? object->name : object->model->name;
    if (part) {
        const vrc_frame *element = element_of(model, part), *frame = vrc_model_frame(model, part->frame);
        const char *names[] = {part->material->name, part->name, frame ? frame->name : "",
                               element ? element->name : ""};
        for (size_t i = 0; i < LENGTH_OF(names); i++)
            if (is_given_name(names[i])) found.name = names[i];
        found.type = element ? element->type : "";
        found.material = part->material->name;
        found.role = building_part_role(b, model, part);
        while (frame && !starts_like(frame->type, "IfcBuildingStorey"))
            frame = vrc_model_frame(model, frame->parent);
        if (frame) found.storey = frame->name;
    }
    if (is_door_object(b, object)) found.role = PART_DOOR;
    return found;
}
