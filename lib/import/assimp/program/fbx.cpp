#include "fbx.hpp"

#include "channel.hpp"
#include "text.hpp"

#include <cmath>
#include <cstring>
#include <vrcollide/math.h>

namespace
{
/* The order of the parent's rotation R and scale S, and the child's r and s. Assimp always uses RSrs. */
enum { inherit_RrSs, inherit_RSrs, inherit_Rrs };

constexpr ai_real tolerance = 1e-4F; /* Far above the rounding in a chain of float matrices. */

/* A numeric entry, or NaN. */
double number_named(const aiMetadata *metadata, const char *key)
{
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        const aiMetadataEntry &entry = metadata->mValues[i];
        if (std::strcmp(metadata->mKeys[i].data, key) != 0) continue;
        if (entry.mType == AI_INT32) return *static_cast<const int32_t *>(entry.mData);
        if (entry.mType == AI_FLOAT) return *static_cast<const float *>(entry.mData);
        if (entry.mType == AI_DOUBLE) return *static_cast<const double *>(entry.mData);
    }
    return NAN;
}

/* The transform to y up and metres. Whether Assimp applies it depends on Assimp's version. */
std::optional<aiMatrix4x4> axes_and_unit(const aiScene &scene)
{
    /* Which of the file's axes is to become x, y and z. */
    constexpr const char *keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const double centimetres = number_named(scene.mMetaData, "UnitScaleFactor");
    if (!(centimetres > 0 && centimetres < VRC_MAX_COORDINATE)) return std::nullopt;
    aiMatrix4x4 conversion;
    for (unsigned row = 0; row < 3; row++) {
        const double axis = number_named(scene.mMetaData, keys[row][0]);
        if (!(axis >= 0 && axis <= 2)) return std::nullopt;
        const bool is_reversed = number_named(scene.mMetaData, keys[row][1]) < 0;
        conversion[row][row] = 0;
        conversion[row][static_cast<unsigned>(axis)] =
            static_cast<ai_real>(centimetres / (is_reversed ? -100 : 100));
    }
    if (conversion.Determinant() == 0) return std::nullopt;
    return conversion;
}

/* A linear map as a rotation after a scale. */
struct decomposition {
    aiMatrix4x4 rotation, scale;
    bool is_uniform; /* The scale commutes with every rotation. */
    bool is_unique;  /* There is no shear, no mirroring and no zero scale. */

    explicit decomposition(const aiMatrix4x4 &m)
    {
        aiVector3D axes[3];
        for (unsigned column = 0; column < 3; column++) {
            axes[column] = {m[0][column], m[1][column], m[2][column]};
            scale[column][column] = axes[column].Length();
            axes[column].NormalizeSafe();
            for (unsigned row = 0; row < 3; row++) rotation[row][column] = axes[column][row];
        }
        is_unique = m.Determinant() > 0 &&
                    std::abs(axes[0] * axes[1]) + std::abs(axes[1] * axes[2]) + std::abs(axes[2] * axes[0]) <
                        tolerance;
        is_uniform =
            is_unique && std::abs(scale.a1 - scale.b2) + std::abs(scale.a1 - scale.c3) < tolerance * scale.a1;
    }
};

aiMatrix4x4 inverse(aiMatrix4x4 m) { return m.Inverse(); }

bool is_diagonal(const aiMatrix4x4 &m)
{
    const auto sum = [](auto... values) { return (std::abs(values) + ...); };
    return sum(m.a2, m.a3, m.b1, m.b3, m.c1, m.c2) <= tolerance * sum(m.a1, m.b2, m.c3);
}

bool holds_meshes(const aiNode &node)
{
    for (unsigned i = 0; i < node.mNumChildren; i++)
        if (holds_meshes(*node.mChildren[i])) return true;
    return node.mNumMeshes > 0;
}

/* Assimp splits a node with pivots into a chain, whose links are named NODE_$AssimpFbx$_PART. */
const char *link_part(const aiNode &node)
{
    constexpr char marker[] = "_$AssimpFbx$_";
    const char *found = std::strstr(node.mName.data, marker);
    return found ? found + sizeof marker - 1 : nullptr;
}

/* What to apply about a node's origin, before its parent's transform, so that RSrs gives its type's result.
 */
aiMatrix4x4 correction_for(const aiNode &node, int type, const aiMatrix4x4 &local,
                           const aiMatrix4x4 &parent_local, const aiMatrix4x4 &parent_global)
{
    const decomposition own(local), parent(parent_global), inherited(parent_local);
    const bool commutes = parent.is_uniform || (is_diagonal(local) && parent.is_unique);
    if (type == inherit_RrSs && (commutes || is_diagonal(local))) return {};
    const bool is_known =
        (commutes || (parent.is_unique && own.is_unique)) && (type == inherit_RrSs || inherited.is_unique);
    if (!is_known)
        refuse(VRC_ERROR_UNSUPPORTED, 0,
               "node " + quote(node.mName.data) + " has InheritType " + std::to_string(type) +
                   " below a mirrored or sheared transform; apply the scales before exporting");
    const aiMatrix4x4 scale = type == inherit_Rrs ? parent.scale * inverse(inherited.scale) : parent.scale;
    return inverse(parent.scale) * own.rotation * scale * inverse(own.rotation);
}

/* The state on the way down to a node. A geometric transform is not inherited, so it has no part in it. */
struct ancestry {
    aiMatrix4x4 parent_global, parent_local;
    aiMatrix4x4 local;           /* The product of the chain so far. */
    aiNode *chain_top = nullptr; /* Its first link. */
};

void apply_inherit_types(aiNode &node, ancestry a, int default_type)
{
    const char *part = link_part(node);
    if (!part || !starts_with(part, "Geometric")) {
        a.local *= node.mTransformation;
        if (!a.chain_top) a.chain_top = &node;
    }
    if (!part) {
        const double stated = number_named(node.mMetaData, "InheritType");
        const int type =
            stated >= inherit_RrSs && stated <= inherit_Rrs ? static_cast<int>(stated) : default_type;
        aiMatrix4x4 correction;
        if (type != inherit_RSrs && holds_meshes(node)) {
            aiMatrix4x4 origin;
            aiMatrix4x4::Translation({a.local.a4, a.local.b4, a.local.c4}, origin);
            const aiMatrix4x4 linear = correction_for(node, type, a.local, a.parent_local, a.parent_global);
            if (linear != aiMatrix4x4()) correction = origin * linear * inverse(origin);
        }
        a.chain_top->mTransformation = correction * a.chain_top->mTransformation;
        a = {a.parent_global * correction * a.local, a.local, {}};
    }
    for (unsigned i = 0; i < node.mNumChildren; i++) apply_inherit_types(*node.mChildren[i], a, default_type);
}
} // namespace

double correct_fbx_nodes(aiScene &scene, const std::string &bytes, bool keeps_coordinates)
{
    aiString format;
    if (!scene.mRootNode || !scene.mMetaData || !scene.mMetaData->Get("SourceAsset_Format", format) ||
        !std::strstr(format.data, "FBX"))
        return 0;
    /* Assimp does not pass on the property template FbxNode, in which the FBX SDK writes RrSs. */
    const int default_type = bytes.find("FbxNode") != bytes.npos ? inherit_RrSs : inherit_RSrs;
    aiNode &root = *scene.mRootNode;
    for (unsigned i = 0; i < root.mNumChildren; i++)
        apply_inherit_types(*root.mChildren[i], {}, default_type);
    const std::optional<aiMatrix4x4> conversion = axes_and_unit(scene);
    if (!conversion) return 0;
    root.mTransformation = keeps_coordinates ? aiMatrix4x4() : *conversion;
    return keeps_coordinates ? number_named(scene.mMetaData, "UnitScaleFactor") / 100 : 1;
}
