#include "import/assimp/convert.h"
#include "math/vec3.h"
#include "model/polygon_mesh.h"

static vrc_vec3 vector_from(struct aiVector3D v) { return v3((float)v.x, (float)v.y, (float)v.z); }

static bool copy_positions(polygon_mesh *m, loader *l, const struct aiMesh *source)
{
    if (!list_reset(l, m->positions, source->mNumVertices)) return false;
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        m->positions.items[i] = vector_from(source->mVertices[i]);
        if (!v3_is_finite(m->positions.items[i]))
            return loader_fail(l, VRC_ERROR_FORMAT, NO_LOCATION, "vertex %u of mesh \"%.48s\" is not finite",
                               i, m->name);
    }
    return true;
}

/* Assimp's v grows upwards. */
static void copy_attributes(polygon_mesh *m, loader *l, const struct aiMesh *source)
{
    const unsigned count = source->mNumVertices;
    if (source->mNormals && list_reset(l, m->normals, count))
        for (unsigned i = 0; i < count; i++) m->normals.items[i] = vector_from(source->mNormals[i]);
    if (source->mTextureCoords[0] && list_reset(l, m->texcoords, count)) {
        for (unsigned i = 0; i < count; i++) {
            const vrc_vec3 uv = vector_from(source->mTextureCoords[0][i]);
            m->texcoords.items[i] = (texcoord){{uv.x, 1 - uv.y}};
        }
    }
    if (source->mColors[0] && list_reset(l, m->colors, count)) {
        for (unsigned i = 0; i < count; i++) {
            const struct aiColor4D c = source->mColors[0][i];
            m->colors.items[i] = (color){{c.r, c.g, c.b, c.a}};
        }
    }
}

static bool copy_face(polygon_mesh *m, loader *l, const struct aiFace *face)
{
    if (face->mNumIndices > UINT32_MAX - m->corners.count)
        return loader_fail(l, VRC_ERROR_LIMIT, NO_LOCATION, "mesh \"%.48s\" has over 4 billion corners",
                           m->name);
    for (unsigned i = 0; i < face->mNumIndices; i++)
        if (!list_add(l, m->corners, face->mIndices[i])) return false;
    return list_add(l, m->face_sizes, face->mNumIndices);
}

static bool has_only_points(const struct aiMesh *source)
{
    for (unsigned f = 0; f < source->mNumFaces; f++)
        if (source->mFaces[f].mNumIndices > 1) return false;
    return source->mNumVertices > 0;
}

static bool add_points(polygon_mesh *m, graph *g)
{
    loader *l = g->loader;
    graph_submesh submesh = {.part = {.vertex_count = (uint32_t)m->positions.count, .name = m->name},
                             .slot = m->slot_count ? m->first_slot : GRAPH_NONE};
    vrc_polygon_mesh_repair_attributes(m, l);
    submesh.part.positions = list_to_model(l, m->positions);
    if (m->colors.count) submesh.part.colors = list_to_model(l, m->colors);
    return vrc_graph_add_mesh(g) != GRAPH_NONE && vrc_graph_add_submesh(g, &submesh);
}

static bool add_mesh(polygon_mesh *m, graph *g, const struct aiMesh *source)
{
    loader *l = g->loader;
    vrc_polygon_mesh_begin(m, copy_string(l, &source->mName), NO_LOCATION);
    m->first_slot = source->mMaterialIndex;
    m->slot_count = source->mMaterialIndex < g->materials.count;
    if (!copy_positions(m, l, source)) return false;
    copy_attributes(m, l, source);
    if (has_only_points(source)) return add_points(m, g);
    for (unsigned f = 0; f < source->mNumFaces; f++)
        if (!copy_face(m, l, &source->mFaces[f])) return false;
    if (!source->mNormals && m->corners.count && !vrc_polygon_mesh_add_creased_normals(m, l)) return false;
    return vrc_polygon_mesh_finish(m, g) != GRAPH_NONE;
}

bool vrc_import_meshes(graph *g, const struct aiScene *scene)
{
    polygon_mesh m = {.mirror_flips_winding = true};
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (!add_mesh(&m, g, scene->mMeshes[i])) return false;
    return true;
}
