/* Loading each model file once, and building each geometry once. */
#include "core/error.h"
#include "math/aabb.h"
#include "world/path.h"
#include "world/world_internal.h"

/* A key starts with two letters for each byte of the geometry. */
enum { KEY_PREFIX = 2 * sizeof(vrc_geometry) };

/* The entries that read a model, by normalised path, and all entries, by key. */
typedef struct entry_index {
    vrc_names paths, keys;
} entry_index;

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

static vrc_status read_model(const vrc_world_loader *loader, vrc_mesh_entry *entry, vrc_error *error)
{
    const vrc_world_desc *desc = &loader->desc;
    vrc_model *model = loader->lone_model;
    vrc_status status = VRC_OK;
    if (!model)
        status = desc->read_model
                     ? desc->read_model(desc->user, entry->path, &loader->model_desc, &model, error)
                     : vrc_model_load(entry->path, &loader->model_desc, &model, error);
    if (status != VRC_OK) return status;
    entry->model = model;
    return model ? VRC_OK : vrc_fail(error, VRC_ERROR_INVALID_ARGUMENT, "model is NULL");
}

/* Gives an entry's mesh and the model that has its triangles, if any. Loads them unless something has failed.
 * Returns their bounds. */
static vrc_aabb find_or_load(vrc_world_loader *loader, const entry_index *index, uint32_t entry_at,
                             const vrc_model **model, const vrc_mesh **mesh)
{
    vrc_mesh_entry *entries = loader->world->meshes.items;
    const vrc_mesh_entry *entry = &entries[entry_at];
    const bool reads_model = vrc_geometry_reads_model(&entry->geometry);
    const bool is_model = vrc_geometry_is_model(&entry->geometry);
    vrc_mesh_entry *owner = &entries[vrc_names_find(&index->keys, entry->key)->item];
    vrc_mesh_entry *file =
        reads_model ? &entries[vrc_names_find(&index->paths, entry->key + KEY_PREFIX)->item] : owner;
    if (!owner->mesh && vrc_world_loader_ok(loader)) {
        vrc_error error = {.status = VRC_OK};
        vrc_status status = reads_model && !file->model ? read_model(loader, file, &error) : VRC_OK;
        if (status == VRC_OK) status = vrc_world_build_mesh(loader, owner, file->model, &error);
        if (status != VRC_OK)
            vrc_lexer_fail(&loader->lexer, status, entry->line, "%.80s: %s", file->written,
                           cause_of(&error, status, file->path));
        owner->bounds = is_model ? vrc_model_bounds(file->model) : vrc_mesh_bounds(owner->mesh);
    }
    *model = is_model ? file->model : NULL;
    *mesh = owner->mesh;
    return owner->bounds;
}

static void load_model(vrc_world_loader *loader, const entry_index *index, vrc_model_entry *model)
{
    const vrc_mesh_entry *visible = (vrc_mesh_entry *)loader->world->meshes.items + model->mesh[VRC_VISIBLE];
    vrc_world_model *base = &model->base;
    base->path = vrc_geometry_has_file(&visible->geometry) ? visible->path : "";
    model->bounds = aabb_empty();
    if (!(loader->desc.flags & VRC_WORLD_COLLISION_ONLY))
        model->bounds = find_or_load(loader, index, model->mesh[VRC_VISIBLE], &base->model, &base->mesh);
    if (!model->is_decoration)
        model->bounds =
            aabb_union(model->bounds, find_or_load(loader, index, model->mesh[VRC_SOLID],
                                                   &base->collision_model, &base->collision_mesh));
}

/* NULL when there is no memory. */
static char *make_key(const vrc_allocator *allocator, const vrc_mesh_entry *entry)
{
    char *path = vrc_normalize_path(allocator, vrc_geometry_has_file(&entry->geometry) ? entry->path : "");
    char *key = path ? vrc_allocate(allocator, KEY_PREFIX + strlen(path) + 1, 1) : NULL;
    if (key) {
        const unsigned char *bytes = (const unsigned char *)&entry->geometry;
        for (size_t i = 0; i < KEY_PREFIX; i++) key[i] = (char)('a' + (bytes[i / 2] >> (i % 2 * 4) & 15));
        memcpy(key + KEY_PREFIX, path, strlen(path) + 1);
    }
    vrc_release(allocator, path);
    return key;
}

static void index_entries(vrc_world_loader *loader, entry_index *index)
{
    vrc_world *world = loader->world;
    for (size_t i = 0; i < world->meshes.count && vrc_world_loader_ok(loader); i++) {
        vrc_mesh_entry *entry = (vrc_mesh_entry *)world->meshes.items + i;
        entry->path = vrc_resolve_path(&world->allocator, loader->path, entry->written);
        if (entry->path) entry->key = make_key(&world->allocator, entry);
        if (!vrc_world_check_allocation(loader, entry->key)) break;
        const vrc_name key = {entry->key, (uint32_t)i, entry->line};
        const vrc_name path = {entry->key + KEY_PREFIX, (uint32_t)i, entry->line};
        vrc_world_append(loader, &index->keys.array, &key, sizeof key);
        if (vrc_geometry_reads_model(&entry->geometry))
            vrc_world_append(loader, &index->paths.array, &path, sizeof path);
    }
    vrc_names_sort(&index->keys);
    vrc_names_sort(&index->paths);
}

void vrc_world_load_files(vrc_world_loader *loader)
{
    vrc_world *world = loader->world;
    entry_index index = {.paths.is_case_sensitive = true, .keys.is_case_sensitive = true};
    index_entries(loader, &index);
    vrc_model_entry *models = world->models.items;
    for (size_t i = 0; i < world->models.count && vrc_world_loader_ok(loader); i++)
        load_model(loader, &index, &models[i]);
    vrc_release(&world->allocator, index.paths.array.items);
    vrc_release(&world->allocator, index.keys.array.items);
}
