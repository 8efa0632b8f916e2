#include "channel.hpp"
#include "scene.hpp"

#include <array>
#include <unordered_map>

namespace
{
/* A position, a normal, texture coordinates and a colour. What a mesh lacks is zero. */
using vertex = std::array<float, 12>;
enum { position_at = 0, normal_at = 3, texcoord_at = 6, color_at = 8 };

struct vertex_hash {
    size_t operator()(const vertex &v) const
    {
        return std::hash<std::string_view>()({reinterpret_cast<const char *>(v.data()), sizeof v});
    }
};

/* Assimp's v grows upwards. Adding zero turns -0 into 0, so that equal vertices have equal hashes. */
vertex vertex_of(const aiMesh &mesh, unsigned i)
{
    const aiVector3D p = mesh.mVertices[i], n = mesh.mNormals ? mesh.mNormals[i] : aiVector3D(),
                     uv = mesh.mTextureCoords[0] ? mesh.mTextureCoords[0][i] : aiVector3D();
    const aiColor4D c = mesh.mColors[0] ? mesh.mColors[0][i] : aiColor4D();
    const auto floats = [](auto... values) { return vertex{(static_cast<float>(values) + 0.0F)...}; };
    return floats(p.x, p.y, p.z, n.x, n.y, n.z, uv.x, 1 - uv.y, c.r, c.g, c.b, c.a);
}

struct welded_mesh {
    std::vector<vertex> vertices;
    std::vector<uint32_t> face_sizes, corners;
};

/* Joins only equal vertices. Assimp's own step ignores colours, and has a fixed tolerance. */
welded_mesh weld(const aiMesh &mesh)
{
    welded_mesh out;
    std::unordered_map<vertex, uint32_t, vertex_hash> index_of;
    std::vector<uint32_t> new_indices(mesh.mNumVertices, ASSIMP_NO_INDEX);
    bool has_only_points = true;
    for (unsigned f = 0; f < mesh.mNumFaces; f++) {
        const aiFace &face = mesh.mFaces[f];
        has_only_points &= face.mNumIndices < 2;
        if (face.mNumIndices < 3) continue;
        out.face_sizes.push_back(face.mNumIndices);
        for (unsigned i = 0; i < face.mNumIndices; i++) {
            const unsigned old = face.mIndices[i];
            if (old >= mesh.mNumVertices)
                refuse(VRC_ERROR_FORMAT, 0,
                       "mesh " + quote(mesh.mName.data) + " uses vertices that it lacks");
            if (new_indices[old] == ASSIMP_NO_INDEX) {
                const auto [entry, is_new] =
                    index_of.try_emplace(vertex_of(mesh, old), static_cast<uint32_t>(out.vertices.size()));
                if (is_new) out.vertices.push_back(entry->first);
                new_indices[old] = entry->second;
            }
            out.corners.push_back(new_indices[old]);
        }
    }
    for (unsigned i = 0; has_only_points && i < mesh.mNumVertices; i++)
        out.vertices.push_back(vertex_of(mesh, i));
    return out;
}

void send_attribute(const welded_mesh &mesh, uint32_t count, size_t first, size_t size)
{
    for (uint32_t i = 0; i < count; i++) send_bytes(&mesh.vertices[i][first], size * sizeof(float));
}

void send_mesh(const aiMesh &source)
{
    const welded_mesh mesh = weld(source);
    if (mesh.corners.size() >= UINT32_MAX)
        refuse(VRC_ERROR_LIMIT, 0, "mesh " + quote(source.mName.data) + " has over 4 billion corners");
    const auto count = static_cast<uint32_t>(mesh.vertices.size());
    const assimp_mesh header = {count,
                                source.mNormals ? count : 0,
                                source.mTextureCoords[0] ? count : 0,
                                source.mColors[0] ? count : 0,
                                static_cast<uint32_t>(mesh.face_sizes.size()),
                                static_cast<uint32_t>(mesh.corners.size()),
                                source.mMaterialIndex};
    send_kind(ASSIMP_MESH);
    send_value(header);
    send_string(source.mName.data);
    send_attribute(mesh, header.position_count, position_at, 3);
    send_attribute(mesh, header.normal_count, normal_at, 3);
    send_attribute(mesh, header.texcoord_count, texcoord_at, 2);
    send_attribute(mesh, header.color_count, color_at, 4);
    send_array(mesh.face_sizes);
    send_array(mesh.corners);
}
} // namespace

void send_meshes(const aiScene &scene)
{
    for (unsigned i = 0; i < scene.mNumMeshes; i++) send_mesh(*scene.mMeshes[i]);
}
