/* Loading and building each model file once. */
#include "world/path.h"
#include "world/world_internal.h"

/* A reader's message without the path at its start. Ours gives the world's path and the file's, as written,
 * and a long folder said twice would leave no room for the cause. */
static const char *cause_of(vrc_error *error, vrc_status status, const char *path)
{
    error->message[sizeof error->message - 1] = '\0';
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *found = strstr(error->message, name);
    if (found && strncmp(found + strlen(name), ": ", 2) == 0) return found + strlen(name) + 2;
    return error->message[0] ? error->message : vrc_status_name(status);
}

static void load_file(vrc_loading *loading, vrc_model_file *file, uint32_t line)
{
    const vrc_world_desc *desc = &loading->desc;
    const vrc_build_desc build = {sizeof build, desc->kernel, &loading->world->allocator, desc->tasks};
    vrc_error error = {.status = VRC_OK};
    vrc_model *model = NULL;
    vrc_status status = desc->read_model
                            ? desc->read_model(desc->user, file->path, &loading->model_desc, &model, &error)
                            : vrc_model_load(file->path, &loading->model_desc, &model, &error);
    if (status == VRC_OK) {
        file->model = model;
        status = vrc_mesh_from_model_with(model, &build, &file->mesh, &error);
        if (model && status == VRC_ERROR_INVALID_ARGUMENT)
            status = VRC_ERROR_FORMAT; /* A corner too far out. */
    }
    if (status != VRC_OK)
        vrc_lexer_fail(&loading->words, status, line, "%.80s: %s", file->written,
                       cause_of(&error, status, file->path));
}

/* The first mention of the same path, loaded unless the load has failed. */
static const vrc_model_file *need_file(vrc_loading *loading, const vrc_names *paths, uint32_t mention)
{
    vrc_model_file *files = loading->world->files.items;
    vrc_model_file *first = &files[vrc_names_find(paths, files[mention].shortest_path)->item];
    if (!first->model && vrc_loading_goes_on(loading)) load_file(loading, first, files[mention].line);
    return first;
}

static void load_model(vrc_loading *loading, const vrc_names *paths, vrc_model_entry *model)
{
    const vrc_model_file *files = loading->world->files.items;
    model->shown.path = files[model->file[VRC_VISIBLE]].path;
    if (!(loading->desc.flags & VRC_WORLD_COLLISION_ONLY)) {
        const vrc_model_file *file = need_file(loading, paths, model->file[VRC_VISIBLE]);
        model->shown.model = file->model;
        model->shown.mesh = file->mesh;
    }
    if (!model->is_decoration) {
        const vrc_model_file *file = need_file(loading, paths, model->file[VRC_SOLID]);
        model->shown.collision_model = file->model;
        model->shown.collision_mesh = file->mesh;
    }
}

static void resolve_paths(vrc_loading *loading, vrc_names *paths)
{
    vrc_world *world = loading->world;
    vrc_model_file *files = world->files.items;
    for (size_t i = 0; i < world->files.count && vrc_loading_goes_on(loading); i++) {
        files[i].path = vrc_resolve_path(&world->allocator, loading->path, files[i].written);
        if (files[i].path) files[i].shortest_path = vrc_shortest_path(&world->allocator, files[i].path);
        const vrc_name name = {files[i].shortest_path, (uint32_t)i, files[i].line};
        if (vrc_loading_had_memory(loading, name.text))
            vrc_loading_append(loading, &paths->array, &name, sizeof name);
    }
    vrc_names_sort(paths);
}

void vrc_world_load_files(vrc_loading *loading)
{
    vrc_world *world = loading->world;
    vrc_names paths = {.heeds_case = true};
    resolve_paths(loading, &paths);
    vrc_model_entry *models = world->models.items;
    for (size_t i = 0; i < world->models.count && vrc_loading_goes_on(loading); i++)
        load_model(loading, &paths, &models[i]);
    vrc_release(&world->allocator, paths.array.items);
}
