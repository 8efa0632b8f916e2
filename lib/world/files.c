/* Loading and building each model file once. */
#include "math/aabb.h"
#include "world/path.h"
#include "world/world_internal.h"

/* A reader's message without its leading path. The world's message already has both paths, and repeating a
 * long folder would truncate the cause. */
static const char *cause_of(vrc_error *error, vrc_status status, const char *path)
{
    error->message[sizeof error->message - 1] = '\0';
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *found = strstr(error->message, name);
    if (found && strncmp(found + strlen(name), ": ", 2) == 0) return found + strlen(name) + 2;
    return error->message[0] ? error->message : vrc_status_name(status);
}

static void load_file(vrc_world_loader *loader, vrc_model_file *file, uint32_t line)
{
    const vrc_world_desc *desc = &loader->desc;
    const vrc_build_desc build = {sizeof build, desc->kernel, &loader->world->allocator, desc->tasks, 0};
    vrc_error error = {.status = VRC_OK};
    vrc_model *model = loader->lone_model;
    vrc_status status = VRC_OK;
    if (!model)
        status = desc->read_model
                     ? desc->read_model(desc->user, file->path, &loader->model_desc, &model, &error)
                     : vrc_model_load(file->path, &loader->model_desc, &model, &error);
    if (status == VRC_OK) {
        file->model = model;
        status = vrc_mesh_from_model_with(model, &build, &file->mesh, &error);
        if (status == VRC_OK) file->bounds = vrc_model_bounds(model);
        if (model && status == VRC_ERROR_INVALID_ARGUMENT)
            status = VRC_ERROR_FORMAT; /* A vertex is out of range. */
    }
    if (status != VRC_OK)
        vrc_lexer_fail(&loader->lexer, status, line, "%.80s: %s", file->written,
                       cause_of(&error, status, file->path));
}

/* Returns the first entry with the same normalised path, and loads it if needed and if nothing has failed. */
static const vrc_model_file *find_or_load_file(vrc_world_loader *loader, const vrc_names *paths,
                                               uint32_t index)
{
    vrc_model_file *files = loader->world->files.items;
    vrc_model_file *first = &files[vrc_names_find(paths, files[index].normalized_path)->item];
    if (!first->model && vrc_world_loader_ok(loader)) load_file(loader, first, files[index].line);
    return first;
}

static void load_model(vrc_world_loader *loader, const vrc_names *paths, vrc_model_entry *model)
{
    const vrc_model_file *files = loader->world->files.items;
    model->base.path = files[model->file[VRC_VISIBLE]].path;
    model->bounds = aabb_empty();
    if (!(loader->desc.flags & VRC_WORLD_COLLISION_ONLY)) {
        const vrc_model_file *file = find_or_load_file(loader, paths, model->file[VRC_VISIBLE]);
        model->base.model = file->model;
        model->base.mesh = file->mesh;
        model->bounds = file->bounds;
    }
    if (!model->is_decoration) {
        const vrc_model_file *file = find_or_load_file(loader, paths, model->file[VRC_SOLID]);
        model->base.collision_model = file->model;
        model->base.collision_mesh = file->mesh;
        model->bounds = aabb_union(model->bounds, file->bounds);
    }
}

static void resolve_paths(vrc_world_loader *loader, vrc_names *paths)
{
    vrc_world *world = loader->world;
    vrc_model_file *files = world->files.items;
    for (size_t i = 0; i < world->files.count && vrc_world_loader_ok(loader); i++) {
        files[i].path = vrc_resolve_path(&world->allocator, loader->path, files[i].written);
        if (files[i].path) files[i].normalized_path = vrc_normalize_path(&world->allocator, files[i].path);
        const vrc_name name = {files[i].normalized_path, (uint32_t)i, files[i].line};
        if (vrc_world_check_allocation(loader, name.text))
            vrc_world_append(loader, &paths->array, &name, sizeof name);
    }
    vrc_names_sort(paths);
}

void vrc_world_load_files(vrc_world_loader *loader)
{
    vrc_world *world = loader->world;
    vrc_names paths = {.is_case_sensitive = true};
    resolve_paths(loader, &paths);
    vrc_model_entry *models = world->models.items;
    for (size_t i = 0; i < world->models.count && vrc_world_loader_ok(loader); i++)
        load_model(loader, &paths, &models[i]);
    vrc_release(&world->allocator, paths.array.items);
}
