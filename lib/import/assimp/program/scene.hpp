/* Sends Assimp's scene to the library. */
#ifndef VRC_IMPORT_ASSIMP_SCENE_HPP
#define VRC_IMPORT_ASSIMP_SCENE_HPP

#include <assimp/scene.h>

/* Each keeps Assimp's order, so that indices stay valid. */
void send_materials(const aiScene &scene);
void send_meshes(const aiScene &scene);
void send_nodes(const aiScene &scene);

#endif
