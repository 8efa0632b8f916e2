#include "import/assimp/convert.h"
#include "import/reader.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <math.h>
#include <string.h>

typedef struct queued_node {
    const struct aiNode *node;
    uint32_t parent;
} queued_node;

static void set_transform(graph_node *node, const struct aiMatrix4x4 *m)
{
    const vrc_mat4 transform = {
        {m->a1, m->b1, m->c1, 0, m->a2, m->b2, m->c2, 0, m->a3, m->b3, m->c3, 0, m->a4, m->b4, m->c4, 1}};
    for (int i = 0; i < 16; i++) node->is_broken |= !isfinite(transform.m[i]);
    if (!node->is_broken) node->transform = transform;
}

static uint32_t add_node(graph *g, const struct aiScene *scene, queued_node queued)
{
    const struct aiNode *from = queued.node;
    const uint32_t index = vrc_graph_add_node(g, copy_string(g->loader, &from->mName), NO_LOCATION);
    if (vrc_graph_add_edge(g, queued.parent, EDGE_TO_NODE, index) == GRAPH_NONE) return GRAPH_NONE;
    graph_node *node = &g->nodes.items[index];
    if (from != scene->mRootNode ||
        !vrc_import_fbx_root(scene, loader_keeps_coordinates(g->loader), &node->transform))
        set_transform(node, &from->mTransformation);
    for (unsigned i = 0; i < from->mNumMeshes; i++)
        if (from->mMeshes[i] < scene->mNumMeshes)
            vrc_graph_add_edge(g, index, EDGE_TO_MESH, from->mMeshes[i]);
    return index;
}

static bool import_nodes(graph *g, const struct aiScene *scene)
{
    LIST(queued_node) queue = {0};
    if (scene->mRootNode && !list_add(g->loader, queue, (queued_node){scene->mRootNode, GRAPH_ROOT}))
        return false;
    for (size_t next = 0; next < queue.count && loader_ok(g->loader); next++) {
        const struct aiNode *node = queue.items[next].node;
        const uint32_t index = add_node(g, scene, queue.items[next]);
        for (unsigned i = 0; i < node->mNumChildren; i++)
            if (node->mChildren[i] && !list_add(g->loader, queue, (queued_node){node->mChildren[i], index}))
                return false;
    }
    return loader_ok(g->loader);
}

static bool has_valid_indices(const struct aiMesh *mesh)
{
    if (!mesh->mFaces) return mesh->mNumFaces == 0;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
        for (unsigned i = 0; i < face->mNumIndices; i++)
            if (face->mIndices[i] >= mesh->mNumVertices) return false;
    return true;
}

/* Assimp's validation is off, because it refuses point clouds and empty meshes. Its triangulation is off, so
 * that faces are triangulated in the same way as those of a .x file. */
static const struct aiScene *read_scene(loader *l, const char *path)
{
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene = aiImportFileExWithProperties(path, 0, NULL, settings);
    aiReleasePropertyStore(settings);
    for (unsigned i = 0; scene && i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        if (mesh && (mesh->mVertices || !mesh->mNumVertices) && has_valid_indices(mesh)) continue;
        vrc_loader_stop(l, VRC_ERROR_FORMAT, NO_LOCATION, "mesh %u uses vertices that it lacks", i);
        aiReleaseImport(scene);
        return NULL;
    }
    if (scene) scene = aiApplyPostProcessing(scene, aiProcess_JoinIdenticalVertices);
    if (!scene)
        vrc_loader_stop(l, VRC_ERROR_FORMAT, NO_LOCATION, "Assimp cannot read it: %s", aiGetErrorString());
    return scene;
}

bool vrc_read_with_assimp(importer *im)
{
    const struct aiScene *scene = read_scene(im->loader, im->path);
    if (!scene) return false;
    graph *g = im->graph;
    const bool is_converted =
        vrc_import_materials(g, scene) && vrc_import_meshes(g, scene) && import_nodes(g, scene);
    aiReleaseImport(scene);
    return is_converted;
}
