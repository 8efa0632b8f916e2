#include "model_file.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef HAS_STB
#include <stb_image.h>
#endif

#include "paths.h"
#include "util.h"

#ifdef HAS_IMPORT
#include <vrcollide/import.h>
#define LOAD vrc_model_import
const char model_formats[] = "a .x, .vec, glTF, OBJ, IFC, FBX or other model";
#else
#define LOAD vrc_model_load
const char model_formats[] = "a .x or .vec model";
#endif

static const char **folders;

struct poptOption model_options[] = {{"folder", 0, POPT_ARG_ARGV, &folders, 0,
                                      "also let models name files in this folder; may be repeated", "FOLDER"},
                                     POPT_TABLEEND};

vrc_status load_model(const char *path, const vrc_load_desc *desc, vrc_model **out, vrc_error *error)
{
    for (const char **folder = folders; folder && *folder; folder++)
        if (!path_is_folder(*folder)) die("--folder: %s is not a folder", *folder);
    vrc_load_desc with_folders = desc ? *desc : (vrc_load_desc){.struct_size = sizeof with_folders};
    with_folders.folders = folders;
    return LOAD(path, &with_folders, out, error);
}

static vrc_status read_model(void *user, const char *path, const vrc_load_desc *desc, vrc_model **out,
                             vrc_error *error)
{
    (void)user;
    return load_model(path, desc, out, error);
}

static vrc_status read_file(void *user, const char *path, vrc_world_data *out, vrc_error *error)
{
    (void)user;
    out->release = free;
    const char *cause = read_whole_file(path, &out->bytes, &out->size);
    if (cause) snprintf(error->message, sizeof error->message, "%s", cause);
    return cause ? VRC_ERROR_IO : VRC_OK;
}

#ifdef HAS_STB
static vrc_status read_image(void *user, const char *path, vrc_world_data *out, vrc_error *error)
{
    vrc_world_data file = {0};
    const vrc_status status = read_file(user, path, &file, error);
    if (status != VRC_OK) return status;
    const stbi_uc *bytes = file.bytes;
    /* stb_image takes the samples of a 16-bit PGM file in the wrong byte order. */
    const bool is_misread = stbi_is_16_bit_from_memory(bytes, (int)file.size) && bytes[0] == 'P';
    int columns = 0, rows = 0;
    void *pixels =
        is_misread ? NULL : stbi_load_16_from_memory(bytes, (int)file.size, &columns, &rows, NULL, 1);
    free(file.bytes);
    *out = (vrc_world_data){pixels, 2 * (size_t)columns * (size_t)rows, (uint32_t)columns, (uint32_t)rows,
                            stbi_image_free};
    if (pixels) return VRC_OK;
    snprintf(error->message, sizeof error->message,
             "cannot read the image (%s); save it as PNG, or for a raw file add 'raw' and its type",
             is_misread ? "16-bit PGM" : stbi_failure_reason());
    return VRC_ERROR_FORMAT;
}
#endif

vrc_status load_level(const char *path, const vrc_load_desc *load, vrc_world **out, vrc_error *error)
{
    vrc_world_desc desc = {
        .struct_size = sizeof desc, .read_model = read_model, .load = load, .read_file = read_file};
#ifdef HAS_STB
    desc.read_image = read_image;
#endif
    if (path_has_extension(path, ".world")) return vrc_world_load(path, &desc, out, error);
    vrc_model *model = NULL;
    vrc_status status = load_model(path, load, &model, error);
    if (status == VRC_OK) status = vrc_world_from_model(model, path, NULL, out, error);
    if (status != VRC_OK) vrc_model_destroy(model);
    return status;
}

char *find_texture(const char *file, const char *name)
{
    char *own_folder = path_folder(file), *found = find_texture_within(own_folder, name);
    for (const char **folder = folders; !found && folder && *folder; folder++)
        found = find_texture_within(*folder, name);
    if (!found) warn("%s: the texture %s is missing from the allowed folders", file, name);
    free(own_folder);
    return found;
}

char *model_texture_path(const vrc_material *material, const char *path)
{
#ifdef HAS_IMPORT
    (void)path;
    return *material->texture_path ? format_string("%s", material->texture_path) : NULL;
#else
    return find_texture(path, material->texture);
#endif
}
