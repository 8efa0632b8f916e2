/* Stores statements in the world's arrays. */
#include "math/affine.h"
#include "math/trig.h"
#include "world/world_internal.h"

bool vrc_world_check_allocation(vrc_world_loader *loader, bool is_allocated)
{
    if (!is_allocated) vrc_lexer_fail(&loader->lexer, VRC_ERROR_OUT_OF_MEMORY, 0, "no memory for the world");
    return is_allocated;
}

void vrc_world_append(vrc_world_loader *loader, vrc_array *array, const void *item, size_t size)
{
    vrc_world_check_allocation(loader, vrc_array_append(array, &loader->world->allocator, item, size));
}

/* The file's size is enough: a token is copied at most once, and its NUL replaces a space or a quote. */
static const char *copy_string(vrc_world_loader *loader, vrc_token token)
{
    if (token.length == 0) return "";
    char *text = loader->free_strings;
    memcpy(text, token.text, token.length);
    text[token.length] = '\0';
    loader->free_strings += token.length + 1;
    return text;
}

static const char *add_name(vrc_world_loader *loader, vrc_token token, vrc_names *names, size_t item)
{
    const vrc_name name = {copy_string(loader, token), (uint32_t)item, token.line};
    if (token.length) vrc_world_append(loader, &names->array, &name, sizeof name);
    return name.text;
}

static uint32_t add_mesh(vrc_world_loader *loader, const vrc_geometry *geometry, vrc_token file)
{
    const vrc_mesh_entry entry = {
        .geometry = *geometry, .written = copy_string(loader, file), .line = file.line};
    const size_t index = loader->world->meshes.count;
    vrc_world_append(loader, &loader->world->meshes, &entry, sizeof entry);
    return (uint32_t)index;
}

static void add_model(vrc_world_loader *loader, const vrc_statement *statement)
{
    vrc_world *world = loader->world;
    vrc_model_entry model = {.base.index = (uint32_t)world->models.count,
                             .is_decoration = statement->is_decoration};
    model.base.name = add_name(loader, statement->name, &world->model_names, world->models.count);
    model.mesh[VRC_SOLID] = model.mesh[VRC_VISIBLE] = add_mesh(loader, &statement->geometry, statement->file);
    if (statement->collision_file.length)
        model.mesh[VRC_SOLID] = add_mesh(loader, &statement->collision_geometry, statement->collision_file);
    vrc_world_append(loader, &world->models, &model, sizeof model);
}

/* Rotates one axis towards another. Multiples of 90 degrees only swap and negate axes, so they are exact. */
static void rotate_axes(dvec3 *from, dvec3 *to, float degrees)
{
    const double angle = fmod(degrees, 360), rest = fmod(angle, 90);
    for (int quarters = (int)((angle - rest) / 90 + 4) % 4; quarters > 0; quarters--) {
        const dvec3 back = d3_sub(d3(0, 0, 0), *from);
        *from = *to;
        *to = back;
    }
    const double sine = vrc_sin(rest * (VRC_PI_DOUBLE / 180)), cosine = vrc_cos(rest * (VRC_PI_DOUBLE / 180));
    const dvec3 rotated = d3_add_scaled(d3_scale(*from, cosine), *to, sine);
    *to = d3_add_scaled(d3_scale(*to, cosine), *from, -sine);
    *from = rotated;
}

static vrc_mat4 compose(const vrc_statement *statement)
{
    affine frame = affine_identity();
    rotate_axes(&frame.z, &frame.x, statement->rotation.x);
    rotate_axes(&frame.y, &frame.z, statement->rotation.y);
    rotate_axes(&frame.x, &frame.y, statement->rotation.z);
    const vrc_vec3 scale = statement->scale;
    const affine transform = {d3_scale(frame.x, scale.x), d3_scale(frame.y, scale.y),
                              d3_scale(frame.z, scale.z), d3_from(statement->position)};
    return affine_round(&transform);
}

static void add_object(vrc_world_loader *loader, const vrc_statement *statement)
{
    vrc_world *world = loader->world;
    vrc_object_entry object = {
        .base.local = statement->has_matrix ? statement->matrix : compose(statement),
        .base.index = (uint32_t)world->objects.count,
        .line = statement->line,
        .layers = statement->layers,
        .flags = statement->instance_flags,
        .has_role = {[VRC_SOLID] = !statement->is_decoration, [VRC_VISIBLE] = !statement->is_hidden}};
    object.base.name = add_name(loader, statement->name, &world->object_names, world->objects.count);
    object.model_name = copy_string(loader, statement->model);
    object.parent_name = copy_string(loader, statement->parent);
    memcpy(object.base.color, statement->color, sizeof object.base.color);
    vrc_world_append(loader, &world->objects, &object, sizeof object);
}

static void add_place(vrc_world_loader *loader, const vrc_statement *statement, vrc_array *array)
{
    dvec3 forwards = {0, 0, -1}, left = {-1, 0, 0};
    rotate_axes(&forwards, &left, statement->heading);
    const vrc_world_place place = {.name = copy_string(loader, statement->name),
                                   .position = statement->position,
                                   .heading = (float)(fmod(statement->heading, 360) * (VRC_PI_DOUBLE / 180)),
                                   .direction = d3_round(forwards)};
    vrc_world_append(loader, array, &place, sizeof place);
}

static void add_light(vrc_world_loader *loader, const vrc_statement *statement, vrc_light_kind kind)
{
    vrc_world_light light = {.name = copy_string(loader, statement->name),
                             .kind = kind,
                             .position = statement->position,
                             .range = statement->range,
                             .direction = vrc_vec3_normalize(statement->direction)};
    for (int i = 0; i < 3; i++) light.color[i] = statement->color[i] * statement->intensity;
    vrc_world_append(loader, &loader->world->lights, &light, sizeof light);
}

static void add_fog(vrc_world_loader *loader, const vrc_statement *statement)
{
    vrc_world *world = loader->world;
    if (world->has_fog)
        vrc_lexer_fail(&loader->lexer, VRC_ERROR_FORMAT, statement->line, "a world has only one fog");
    world->has_fog = true;
    world->fog = (vrc_world_fog){.start = statement->from, .end = statement->to};
    memcpy(world->fog.color, statement->color, sizeof world->fog.color);
}

void vrc_world_add_statement(vrc_world_loader *loader, const vrc_statement *statement)
{
    switch (statement->kind) {
    case VRC_STATEMENT_MODEL: add_model(loader, statement); break;
    case VRC_STATEMENT_OBJECT:
    case VRC_STATEMENT_GROUP: add_object(loader, statement); break;
    case VRC_STATEMENT_START: add_place(loader, statement, &loader->world->starts); break;
    case VRC_STATEMENT_WAYPOINT: add_place(loader, statement, &loader->world->waypoints); break;
    case VRC_STATEMENT_FOG: add_fog(loader, statement); break;
    case VRC_STATEMENT_AMBIENT: add_light(loader, statement, VRC_LIGHT_AMBIENT); break;
    case VRC_STATEMENT_DIRECTIONAL: add_light(loader, statement, VRC_LIGHT_DIRECTIONAL); break;
    case VRC_STATEMENT_POINT: add_light(loader, statement, VRC_LIGHT_POINT); break;
    }
}
