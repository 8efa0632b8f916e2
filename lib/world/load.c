/* Loading and destroying a world. */
#include "core/desc.h"
#include "core/error.h"
#include "core/file.h"
#include "world/world_internal.h"

enum { DEFAULT_MAX_FILE_SIZE = 256 << 20 };

static vrc_status read_options(const vrc_world_desc *user, vrc_world_loader *loader, vrc_allocator *allocator,
                               vrc_error *error)
{
    vrc_world_desc *desc = &loader->desc;
    vrc_load_desc *models = &loader->model_desc;
    vrc_status status = vrc_read_desc(user, desc, sizeof *desc, "vrc_world_desc", error);
    if (status == VRC_OK) status = vrc_read_desc(desc->load, models, sizeof *models, "vrc_load_desc", error);
    if (status == VRC_OK) status = vrc_choose_allocator(desc->allocator, allocator, error);
    if (status != VRC_OK) return status;
    if (desc->flags & ~(uint32_t)VRC_WORLD_COLLISION_ONLY)
        return vrc_fail(error, VRC_ERROR_UNSUPPORTED, "vrc_world_desc sets a flag that this version lacks");
    if (desc->tasks && !desc->tasks->run)
        return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "tasks->run is NULL");
    if (!desc->max_file_size) desc->max_file_size = DEFAULT_MAX_FILE_SIZE;
    if (!models->allocator) models->allocator = desc->allocator;
    models->struct_size = sizeof *models;
    return VRC_OK;
}

/* Reads the options and creates an empty world. */
static vrc_status begin(vrc_world_loader *loader, const vrc_world_desc *desc, vrc_world **out,
                        vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;
    vrc_allocator allocator;
    vrc_status status = read_options(desc, loader, &allocator, error);
    if (status != VRC_OK) return status;

    loader->world = vrc_allocate_zeroed(&allocator, 1, sizeof *loader->world);
    if (!loader->world) return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the world");
    loader->world->allocator = allocator;
    const vrc_scene_desc scene = {sizeof scene, loader->desc.kernel, &allocator};
    for (vrc_role role = 0; role < VRC_ROLES && status == VRC_OK; role++)
        status = vrc_scene_create(&scene, &loader->world->scenes[role], error);
    return status;
}

static void allocate_strings(vrc_world_loader *loader, size_t size)
{
    loader->free_strings = loader->world->strings = vrc_allocate(&loader->world->allocator, size, 1);
    vrc_world_check_allocation(loader, loader->free_strings);
}

/* The stages that follow the last statement. */
static vrc_status build(vrc_world_loader *loader)
{
    if (vrc_world_loader_ok(loader)) vrc_world_resolve_names(loader);
    if (vrc_world_loader_ok(loader)) vrc_world_load_files(loader);
    if (vrc_world_loader_ok(loader)) vrc_world_add_instances(loader);
    return loader->lexer.status;
}

static vrc_status fill(vrc_world_loader *loader, const void *bytes, size_t size, vrc_error *error)
{
    if (!bytes && size) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "bytes is NULL");
    if (size > loader->desc.max_file_size)
        return vrc_fail(error, VRC_ERROR_LIMIT, "the world is larger than max_file_size, %lu bytes",
                        (unsigned long)loader->desc.max_file_size);
    vrc_lexer_open(&loader->lexer, bytes, size, loader->path, error);
    allocate_strings(loader, size);

    const uint32_t version = vrc_read_world_version(&loader->lexer);
    vrc_statement statement;
    while (vrc_read_statement(&loader->lexer, version, &statement))
        vrc_world_add_statement(loader, &statement);
    return build(loader);
}

static vrc_status finish(vrc_world_loader *loader, vrc_status status, vrc_world **out)
{
    if (status == VRC_OK)
        *out = loader->world;
    else
        vrc_world_destroy(loader->world);
    return status;
}

vrc_status vrc_world_load_memory(const void *bytes, size_t size, const char *path, const vrc_world_desc *desc,
                                 vrc_world **out, vrc_error *error)
{
    vrc_world_loader loader = {.path = path};
    vrc_status status = begin(&loader, desc, out, error);
    if (status == VRC_OK) status = fill(&loader, bytes, size, error);
    return finish(&loader, status, out);
}

static vrc_status fill_from_file(vrc_world_loader *loader, vrc_error *error)
{
    if (!loader->path) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "path is NULL");
    const vrc_allocator *allocator = &loader->world->allocator;
    char *bytes;
    size_t size;
    vrc_status status =
        vrc_read_file(loader->path, allocator, loader->desc.max_file_size, &bytes, &size, error);
    if (status == VRC_OK) status = fill(loader, bytes, size, error);
    vrc_release(allocator, bytes);
    return status;
}

vrc_status vrc_world_load(const char *path, const vrc_world_desc *desc, vrc_world **out, vrc_error *error)
{
    vrc_world_loader loader = {.path = path};
    vrc_status status = begin(&loader, desc, out, error);
    if (status == VRC_OK) status = fill_from_file(&loader, error);
    return finish(&loader, status, out);
}

static vrc_status fill_from_model(vrc_world_loader *loader, vrc_error *error)
{
    if (!loader->lone_model) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "model is NULL");
    const char *file_name = loader->path ? vrc_file_name(loader->path) : "";
    const vrc_token name = vrc_token_from(*file_name ? file_name : "model");
    vrc_statement model = vrc_default_statement(VRC_STATEMENT_MODEL, 0);
    vrc_statement object = vrc_default_statement(VRC_STATEMENT_OBJECT, 0);
    model.name = model.file = object.model = name;

    vrc_lexer_open(&loader->lexer, "", 0, NULL, error);
    allocate_strings(loader, 3 * (name.length + 1));
    if (vrc_world_loader_ok(loader)) vrc_world_add_statement(loader, &model);
    if (vrc_world_loader_ok(loader)) vrc_world_add_statement(loader, &object);
    const vrc_status status = build(loader);
    vrc_mesh_entry *entry = vrc_array_at(&loader->world->meshes, 0, sizeof *entry);
    if (status != VRC_OK && entry) entry->model = NULL; /* The caller keeps it. */
    return status;
}

vrc_status vrc_world_from_model(vrc_model *model, const char *path, const vrc_world_desc *desc,
                                vrc_world **out, vrc_error *error)
{
    vrc_world_loader loader = {.path = path, .lone_model = model};
    vrc_status status = begin(&loader, desc, out, error);
    if (status == VRC_OK) status = fill_from_model(&loader, error);
    return finish(&loader, status, out);
}

void vrc_world_destroy(vrc_world *world)
{
    if (!world) return;
    const vrc_allocator *allocator = &world->allocator;
    for (vrc_role role = 0; role < VRC_ROLES; role++) {
        vrc_scene_destroy(world->scenes[role]);
        vrc_release(allocator, world->instance_objects[role].items);
    }
    const vrc_mesh_entry *meshes = world->meshes.items;
    for (size_t i = 0; i < world->meshes.count; i++) {
        vrc_mesh_destroy(meshes[i].mesh);
        vrc_model_destroy(meshes[i].model);
        vrc_release(allocator, meshes[i].path);
        vrc_release(allocator, meshes[i].key);
    }
    const vrc_array arrays[] = {
        world->meshes,    world->models, world->objects,           world->starts,
        world->waypoints, world->lights, world->model_names.array, world->object_names.array};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++) vrc_release(allocator, arrays[i].items);
    vrc_release(allocator, world->strings);
    vrc_release(allocator, world);
}
