/* Chooses the reader for a file, and finishes the model. */
#include "core/file.h"
#include "import/files.h"
#include "model/formats.h"

#include <string.h>
#include <vrcollide/import.h>

typedef bool reader(importer *im);

static bool starts_with(const byte_source *source, const char *signature)
{
    const size_t length = strlen(signature);
    return source->start_size >= length && memcmp(source->start, signature, length) == 0;
}

/* NULL for the formats that libvrcollide reads itself. */
static reader *choose_reader(const char *path, const byte_source *source)
{
    if (vrc_has_extension(path, ".x") || vrc_has_extension(path, ".vec") || starts_with(source, "xof "))
        return NULL;
    if (vrc_is_ifc(path, source->start, source->start_size)) return vrc_read_ifc;
    if (vrc_has_extension(path, ".gltf") || vrc_has_extension(path, ".glb") || starts_with(source, "glTF"))
        return vrc_read_gltf;
    if (vrc_has_extension(path, ".obj")) return vrc_read_obj;
    return vrc_read_with_assimp;
}

static void read_model(loader *l, const char *path, byte_source *source)
{
    graph g;
    importer im = {l, &g, path};
    reader *read = choose_reader(path, source);
    if (!read)
        vrc_read_built_in_format(l, path, source);
    else if (vrc_import_check_size(l, source->size) && vrc_graph_begin(&g, l) && read(&im))
        vrc_graph_flatten(&g);
    vrc_import_find_textures(&im);
}

vrc_status vrc_model_import(const char *path, const vrc_load_desc *desc, vrc_model **out, vrc_error *error)
{
    return vrc_load_path(path, read_model, desc, out, error);
}
