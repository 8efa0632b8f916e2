/* Converts Assimp's scene to a graph. */
#ifndef VRC_IMPORT_CONVERT_H
#define VRC_IMPORT_CONVERT_H

#include "model/graph.h"

#include <assimp/scene.h>

/* Materials and meshes keep their Assimp indices in the graph. The faces' indices must be in range. */
bool vrc_import_materials(graph *g, const struct aiScene *scene);
bool vrc_import_meshes(graph *g, const struct aiScene *scene);

/* Assimp converts most formats that state their axes and units to y up and metres. For FBX, that depends on
 * Assimp's version. This computes the transform that replaces an FBX root node's own. */
bool vrc_import_fbx_root(const struct aiScene *scene, bool keep_coordinates, vrc_mat4 *transform);

static inline const char *copy_string(loader *l, const struct aiString *string)
{
    return vrc_loader_copy_string(l, string->data, string->length);
}

#endif
