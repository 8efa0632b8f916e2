/* What Assimp leaves undone in the nodes of an FBX scene. */
#ifndef VRC_IMPORT_ASSIMP_FBX_HPP
#define VRC_IMPORT_ASSIMP_FBX_HPP

#include <assimp/scene.h>
#include <string>

/* Applies each node's InheritType, and the file's axes and unit. `bytes` is the file. A scene of another
 * format stays as it is. Returns the metres in one unit of the result, or zero if the file does not say. */
double correct_fbx_nodes(aiScene &scene, const std::string &bytes, bool keeps_coordinates);

#endif
