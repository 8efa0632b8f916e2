#include "model_file.h"

#include <stdlib.h>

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

char *find_texture(const char *own_folder, const char *name)
{
    char *found = find_texture_within(own_folder, name);
    for (const char **folder = folders; !found && folder && *folder; folder++)
        found = find_texture_within(*folder, name);
    return found;
}

char *model_texture_path(const vrc_material *material, const char *path)
{
#ifdef HAS_IMPORT
    (void)path;
    return *material->texture_path ? format_string("%s", material->texture_path) : NULL;
#else
    char *own = path_folder(path), *found = find_texture(own, material->texture);
    free(own);
    return found;
#endif
}
