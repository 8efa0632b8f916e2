/* Chooses the reader for a file, and finishes the model. */
#include "core/file.h"
#include "import/files.h"
#include "import/origin.h"
#include "model/formats.h"

#include <string.h>
#include <vrcollide/import.h>

typedef bool reader(importer *im);

static bool starts_with(const byte_source *source, const char *signature)
{
    const size_t length = strlen(signature);
    return source->start_size >= length && memcmp(source->start, signature, length) == 0;
}

/* For a text file whose extension is not that of glTF or OBJ. No format of Assimp's starts in these ways. */
static reader *choose_by_first_line(const byte_source *source)
{
    char start[SOURCE_START_SIZE + 1] = {0};
    memcpy(start, source->start,
           source->start_size < SOURCE_START_SIZE ? source->start_size : SOURCE_START_SIZE);
    const char *line = start + strspn(start, "\xef\xbb\xbf \t\r\n");
    if (*line == '{' &&
        (strstr(line, "\"asset\"") || strstr(line, "\"accessors\"") || strstr(line, "\"scenes\"")))
        return vrc_read_gltf;
    while (*line == '#') {
        line += strcspn(line, "\r\n");
        line += strspn(line, " \t\r\n");
    }
    const bool is_statement = *line && strchr("vog", *line) && line[1] == ' ' && line[2] >= ' ';
    return is_statement || strncmp(line, "mtllib ", strlen("mtllib ")) == 0 ? vrc_read_obj
                                                                            : vrc_read_with_assimp;
}

/* NULL for the formats that libvrcollide reads itself. */
static reader *choose_reader(const char *path, const byte_source *source)
{
    if (vrc_has_extension(path, ".x") || vrc_has_extension(path, ".vec") || starts_with(source, "xof "))
        return NULL;
    if (vrc_is_ifc(path, source->start, source->start_size)) return vrc_read_ifc;
    if (vrc_has_extension(path, ".gltf") || vrc_has_extension(path, ".glb") || starts_with(source, "glTF"))
        return vrc_read_gltf;
    return vrc_has_extension(path, ".obj") ? vrc_read_obj : choose_by_first_line(source);
}

/* Says that a distant model was moved, or that it was not and has lost precision. */
static void report_distance(loader *l)
{
    const vrc_model *model = l->model;
    double offset[3];
    vrc_model_offset(model, offset);
    if (offset[0] != 0 || offset[1] != 0 || offset[2] != 0) {
        vrc_loader_warn(l, NO_LOCATION, "it was moved to the origin from (%.0f, %.0f, %.0f)", offset[0],
                        offset[1], offset[2]);
        return;
    }
    /* One vertex rules out nearly every model, which saves computing its bounds. */
    const vrc_part *part = vrc_model_part(model, 0);
    if (!part || !part->vertex_count) return;
    const vrc_vec3 p = vrc_mat4_transform_point(&part->transform, part->positions[0]);
    if (fabsf(p.x) + fabsf(p.y) + fabsf(p.z) < MIN_DISTANT_COORDINATE / 2) return;
    const vrc_aabb box = vrc_model_bounds(model);
    if (is_distant((double[]){box.min.x, box.min.y, box.min.z}, (double[]){box.max.x, box.max.y, box.max.z},
                   offset))
        vrc_loader_warn(
            l, NO_LOCATION,
            "it lies at (%.0f, %.0f, %.0f), where floats lose its detail; export it near the origin",
            offset[0], offset[1], offset[2]);
}

static void read_model(loader *l, const char *path, byte_source *source)
{
    graph g;
    importer im = {l, &g, path, NULL};
    reader *read = choose_reader(path, source);
    if (!read)
        vrc_read_built_in_format(l, path, source);
    else if (vrc_import_check_size(l, source->size) && vrc_graph_begin(&g, l) && read(&im))
        vrc_graph_flatten(&g);
    if (read && read != vrc_read_ifc && loader_ok(l)) report_distance(l);
    vrc_import_find_textures(&im);
    vrc_import_end_lookups(&im);
}

vrc_status vrc_model_import(const char *path, const vrc_load_desc *desc, vrc_model **out, vrc_error *error)
{
    return vrc_load_path(path, read_model, desc, out, error);
}
