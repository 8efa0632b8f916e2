/* A world's life. */
#include "core/desc.h"
#include "core/error.h"
#include "core/file.h"
#include "world/world_internal.h"

enum { DEFAULT_MAX_FILE_SIZE = 256 << 20 };

static vrc_status read_options(const vrc_world_desc *user, vrc_loading *loading, vrc_allocator *allocator,
                               vrc_error *error)
{
    vrc_world_desc *desc = &loading->desc;
    vrc_load_desc *models = &loading->model_desc;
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

/* Makes an empty world for the loading to fill. */
static vrc_status begin(vrc_loading *loading, const vrc_world_desc *desc, vrc_world **out, vrc_error *error)
{
    vrc_clear_error(error);
    if (!out) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;
    vrc_allocator allocator;
    vrc_status status = read_options(desc, loading, &allocator, error);
    if (status != VRC_OK) return status;

    loading->world = vrc_allocate_zeroed(&allocator, 1, sizeof *loading->world);
    if (!loading->world) return vrc_fail(error, VRC_ERROR_OUT_OF_MEMORY, "no memory for the world");
    loading->world->allocator = allocator;
    const vrc_scene_desc scene = {sizeof scene, loading->desc.kernel, &allocator};
    for (vrc_role role = 0; role < VRC_ROLES && status == VRC_OK; role++)
        status = vrc_scene_create(&scene, &loading->world->scenes[role], error);
    return status;
}

static vrc_status fill(vrc_loading *loading, const void *bytes, size_t size, vrc_error *error)
{
    if (!bytes && size) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "bytes is NULL");
    if (size > loading->desc.max_file_size)
        return vrc_fail(error, VRC_ERROR_LIMIT, "the world is larger than max_file_size, %lu bytes",
                        (unsigned long)loading->desc.max_file_size);
    vrc_lexer_open(&loading->words, bytes, size, loading->path, error);
    loading->free_strings = loading->world->strings = vrc_allocate(&loading->world->allocator, size, 1);
    vrc_loading_had_memory(loading, loading->free_strings);

    vrc_read_world_version(&loading->words);
    vrc_statement statement;
    while (vrc_read_statement(&loading->words, &statement)) vrc_world_add_statement(loading, &statement);
    if (vrc_loading_goes_on(loading)) vrc_world_link(loading);
    if (vrc_loading_goes_on(loading)) vrc_world_load_files(loading);
    if (vrc_loading_goes_on(loading)) vrc_world_place_objects(loading);
    return loading->words.status;
}

static vrc_status finish(vrc_loading *loading, vrc_status status, vrc_world **out)
{
    if (status == VRC_OK)
        *out = loading->world;
    else
        vrc_world_destroy(loading->world);
    return status;
}

vrc_status vrc_world_load_memory(const void *bytes, size_t size, const char *path, const vrc_world_desc *desc,
                                 vrc_world **out, vrc_error *error)
{
    vrc_loading loading = {.path = path};
    vrc_status status = begin(&loading, desc, out, error);
    if (status == VRC_OK) status = fill(&loading, bytes, size, error);
    return finish(&loading, status, out);
}

static vrc_status fill_from_file(vrc_loading *loading, vrc_error *error)
{
    if (!loading->path) return vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "path is NULL");
    const vrc_allocator *allocator = &loading->world->allocator;
    char *bytes;
    size_t size;
    vrc_status status =
        vrc_read_file(loading->path, allocator, loading->desc.max_file_size, &bytes, &size, error);
    if (status == VRC_OK) status = fill(loading, bytes, size, error);
    vrc_release(allocator, bytes);
    return status;
}

vrc_status vrc_world_load(const char *path, const vrc_world_desc *desc, vrc_world **out, vrc_error *error)
{
    vrc_loading loading = {.path = path};
    vrc_status status = begin(&loading, desc, out, error);
    if (status == VRC_OK) status = fill_from_file(&loading, error);
    return finish(&loading, status, out);
}

void vrc_world_destroy(vrc_world *world)
{
    if (!world) return;
    const vrc_allocator *allocator = &world->allocator;
    for (vrc_role role = 0; role < VRC_ROLES; role++) {
        vrc_scene_destroy(world->scenes[role]);
        vrc_release(allocator, world->placed[role].items);
    }
    const vrc_model_file *files = world->files.items;
    for (size_t i = 0; i < world->files.count; i++) {
        vrc_mesh_destroy(files[i].mesh);
        vrc_model_destroy(files[i].model);
        vrc_release(allocator, files[i].path);
        vrc_release(allocator, files[i].shortest_path);
    }
    const vrc_array arrays[] = {
        world->files,     world->models, world->objects,           world->starts,
        world->waypoints, world->lights, world->model_names.array, world->object_names.array};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++) vrc_release(allocator, arrays[i].items);
    vrc_release(allocator, world->strings);
    vrc_release(allocator, world);
}
