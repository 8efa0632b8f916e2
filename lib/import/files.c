#include "import/files.h"

#include "core/file.h"

#include <string.h>

enum { MAX_NAME_SHOWN = 100 };

/* The end of a long name, which tells most about it. */
static const char *shortened(const char *name)
{
    const size_t length = strlen(name);
    if (length <= MAX_NAME_SHOWN) return name;
    name += length - MAX_NAME_SHOWN;
    while (((unsigned char)*name & 0xc0) == 0x80) name++; /* Skips UTF-8 continuation bytes. */
    return name;
}

const char *vrc_import_describe(lookup_result result)
{
    switch (result) {
    case FILE_OUTSIDE: return "is outside the model's folder and any further folders, and was not read";
    case FILE_NOT_REGULAR: return "is a folder, a pipe or a device, and was not read";
    default: return "was not found";
    }
}

static void warn_of(importer *im, const char *name, const char *role, lookup_result result)
{
    vrc_loader_warn(im->loader, NO_LOCATION, "the %s \"%s\" %s", role, shortened(name),
                    vrc_import_describe(result));
}

const char *vrc_import_find_optional(importer *im, const char *name, const char *role)
{
    const file_lookup found = vrc_import_find(im, name);
    if (!found.path) warn_of(im, name, role, found.result);
    return found.path;
}

const char *vrc_import_find_required(importer *im, const char *name, const char *role)
{
    const file_lookup found = vrc_import_find(im, name);
    if (!found.path)
        vrc_loader_stop(im->loader, VRC_ERROR_IO, NO_LOCATION, "the %s \"%s\" %s", role, shortened(name),
                        vrc_import_describe(found.result));
    return found.path;
}

bool vrc_import_check_size(loader *l, uint64_t size)
{
    return size <= l->desc.max_file_size ||
           loader_fail(l, VRC_ERROR_LIMIT, NO_LOCATION, "the file has %llu bytes, and the limit is %llu",
                       (unsigned long long)size, (unsigned long long)l->desc.max_file_size);
}

bool vrc_import_read(importer *im, const char *path, file_content *out)
{
    loader *l = im->loader;
    *out = (file_content){0};
    if (!loader_ok(l)) return false;
    FILE *file;
    uint64_t size;
    l->status = vrc_open_file(path, &l->allocator, &file, &size, l->error);
    if (!file) return false;
    char *bytes = vrc_import_check_size(l, size) ? vrc_loader_alloc_scratch(l, size + 1, 1) : NULL;
    if (bytes && fread(bytes, 1, (size_t)size, file) == size) {
        bytes[size] = '\0';
        *out = (file_content){bytes, (size_t)size};
    } else {
        vrc_loader_stop(l, VRC_ERROR_IO, NO_LOCATION, "cannot be read to its end");
        if (path != im->path) vrc_error_prefix_path(l->error, path);
    }
    fclose(file);
    return loader_ok(l);
}

/* A program may open vrc_material::texture itself, so a name that leads to a forbidden file is removed. */
void vrc_import_find_textures(importer *im)
{
    loader *l = im->loader;
    for (size_t i = 0; i < l->model->material_count && loader_ok(l); i++) {
        vrc_material *material = (vrc_material *)l->model->materials[i];
        if (material->texture_data || !*material->texture) continue;
        const file_lookup found = vrc_import_find(im, material->texture);
        if (found.path)
            material->texture_path = vrc_loader_copy_string(l, found.path, strlen(found.path));
        else
            warn_of(im, material->texture, "texture", found.result);
        if (found.names_forbidden_file) material->texture = "";
    }
}
