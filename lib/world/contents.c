/* From statements to the world's arrays. */
#include "math/affine.h"
#include "math/trig.h"
#include "world/world_internal.h"

bool vrc_loading_had_memory(vrc_loading *loading, bool had_memory)
{
    if (!had_memory) vrc_lexer_fail(&loading->words, VRC_ERROR_OUT_OF_MEMORY, 0, "no memory for the world");
    return had_memory;
}

bool vrc_loading_append(vrc_loading *loading, vrc_array *array, const void *item, size_t size)
{
    return vrc_loading_had_memory(loading, vrc_array_append(array, &loading->world->allocator, item, size));
}

/* No word is kept twice and each follows a space or a quote, so the size of the file is room enough. */
static const char *keep(vrc_loading *loading, vrc_token word)
{
    if (word.length == 0) return "";
    char *text = loading->free_strings;
    memcpy(text, word.text, word.length);
    text[word.length] = '\0';
    loading->free_strings += word.length + 1;
    return text;
}

static const char *keep_name(vrc_loading *loading, vrc_token word, vrc_names *names, size_t item)
{
    const vrc_name name = {keep(loading, word), (uint32_t)item, word.line};
    if (word.length) vrc_loading_append(loading, &names->array, &name, sizeof name);
    return name.text;
}

static uint32_t add_file(vrc_loading *loading, vrc_token word)
{
    const vrc_model_file file = {.written = keep(loading, word), .line = word.line};
    const size_t index = loading->world->files.count;
    vrc_loading_append(loading, &loading->world->files, &file, sizeof file);
    return (uint32_t)index;
}

static void add_model(vrc_loading *loading, const vrc_statement *statement)
{
    vrc_world *world = loading->world;
    vrc_model_entry model = {.shown.index = (uint32_t)world->models.count,
                             .is_decoration = statement->is_decoration};
    model.shown.name = keep_name(loading, statement->name, &world->model_names, world->models.count);
    model.file[VRC_SOLID] = model.file[VRC_VISIBLE] = add_file(loading, statement->file);
    if (statement->collision_file.length)
        model.file[VRC_SOLID] = add_file(loading, statement->collision_file);
    vrc_loading_append(loading, &world->models, &model, sizeof model);
}

/* Turns one axis towards another. Whole quarter turns only swap them, and so are exact. */
static void turn(dvec3 *from, dvec3 *to, float degrees)
{
    const double angle = fmod(degrees, 360), rest = fmod(angle, 90);
    for (int quarters = (int)((angle - rest) / 90 + 4) % 4; quarters > 0; quarters--) {
        const dvec3 back = d3_sub(d3(0, 0, 0), *from);
        *from = *to;
        *to = back;
    }
    const double sine = vrc_sin(rest * (VRC_PI_DOUBLE / 180)), cosine = vrc_cos(rest * (VRC_PI_DOUBLE / 180));
    const dvec3 turned = d3_add_scaled(d3_scale(*from, cosine), *to, sine);
    *to = d3_add_scaled(d3_scale(*to, cosine), *from, -sine);
    *from = turned;
}

static vrc_mat4 compose(const vrc_statement *statement)
{
    affine frame = affine_identity();
    turn(&frame.z, &frame.x, statement->rotation.x);
    turn(&frame.y, &frame.z, statement->rotation.y);
    turn(&frame.x, &frame.y, statement->rotation.z);
    const vrc_vec3 scale = statement->scale;
    const affine placed = {d3_scale(frame.x, scale.x), d3_scale(frame.y, scale.y), d3_scale(frame.z, scale.z),
                           d3_from(statement->position)};
    return affine_round(&placed);
}

static void add_object(vrc_loading *loading, const vrc_statement *statement)
{
    vrc_world *world = loading->world;
    vrc_object_entry object = {
        .shown.local = statement->has_matrix ? statement->matrix : compose(statement),
        .shown.index = (uint32_t)world->objects.count,
        .line = statement->line,
        .layers = statement->layers,
        .has_role = {[VRC_SOLID] = !statement->is_decoration, [VRC_VISIBLE] = !statement->is_hidden}};
    object.shown.name = keep_name(loading, statement->name, &world->object_names, world->objects.count);
    object.model_name = keep(loading, statement->model);
    object.parent_name = keep(loading, statement->parent);
    memcpy(object.shown.color, statement->color, sizeof object.shown.color);
    vrc_loading_append(loading, &world->objects, &object, sizeof object);
}

static void add_place(vrc_loading *loading, const vrc_statement *statement, vrc_array *array)
{
    dvec3 forwards = {0, 0, -1}, left = {-1, 0, 0};
    turn(&forwards, &left, statement->heading);
    const vrc_world_place place = {.name = keep(loading, statement->name),
                                   .position = statement->position,
                                   .heading = (float)(fmod(statement->heading, 360) * (VRC_PI_DOUBLE / 180)),
                                   .direction = d3_round(forwards)};
    vrc_loading_append(loading, array, &place, sizeof place);
}

static void add_light(vrc_loading *loading, const vrc_statement *statement, vrc_light_kind kind)
{
    vrc_world_light light = {.name = keep(loading, statement->name),
                             .kind = kind,
                             .position = statement->position,
                             .range = statement->range,
                             .direction = vrc_vec3_normalize(statement->direction)};
    for (int i = 0; i < 3; i++) light.color[i] = statement->color[i] * statement->intensity;
    vrc_loading_append(loading, &loading->world->lights, &light, sizeof light);
}

static void add_fog(vrc_loading *loading, const vrc_statement *statement)
{
    vrc_world *world = loading->world;
    if (world->has_fog)
        vrc_lexer_fail(&loading->words, VRC_ERROR_FORMAT, statement->line, "a world has only one fog");
    world->has_fog = true;
    world->fog = (vrc_world_fog){.start = statement->from, .end = statement->to};
    memcpy(world->fog.color, statement->color, sizeof world->fog.color);
}

void vrc_world_add_statement(vrc_loading *loading, const vrc_statement *statement)
{
    switch (statement->kind) {
    case VRC_STATEMENT_MODEL: add_model(loading, statement); break;
    case VRC_STATEMENT_OBJECT:
    case VRC_STATEMENT_GROUP: add_object(loading, statement); break;
    case VRC_STATEMENT_START: add_place(loading, statement, &loading->world->starts); break;
    case VRC_STATEMENT_WAYPOINT: add_place(loading, statement, &loading->world->waypoints); break;
    case VRC_STATEMENT_FOG: add_fog(loading, statement); break;
    case VRC_STATEMENT_AMBIENT: add_light(loading, statement, VRC_LIGHT_AMBIENT); break;
    case VRC_STATEMENT_DIRECTIONAL: add_light(loading, statement, VRC_LIGHT_DIRECTIONAL); break;
    case VRC_STATEMENT_POINT: add_light(loading, statement, VRC_LIGHT_POINT); break;
    }
}
