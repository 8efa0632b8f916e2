#include "channel.hpp"
#include "scene.hpp"

#include <cmath>
#include <cstdlib>

namespace
{
/* Leaves `out` as it is where the material lacks the key. */
void read_floats(const aiMaterial &from, const char *key, unsigned type, unsigned index, float *out,
                 unsigned max_count)
{
    ai_real values[4];
    unsigned count = max_count;
    if (aiGetMaterialFloatArray(&from, key, type, index, values, &count) != AI_SUCCESS) return;
    for (unsigned i = 0; i < count && i < max_count; i++)
        if (std::isfinite(values[i])) out[i] = static_cast<float>(values[i]);
}

std::string_view without_folder(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

/* An embedded image is named "*INDEX", or by its original file name. Returns mNumTextures or more for none.
 */
unsigned long find_image(const aiScene &scene, const char *name)
{
    if (*name == '\0') return scene.mNumTextures;
    if (*name == '*') return std::strtoul(name + 1, nullptr, 10);
    unsigned i = 0;
    while (i < scene.mNumTextures &&
           without_folder(scene.mTextures[i]->mFilename.data) != without_folder(name))
        i++;
    return i;
}

void send_material(const aiScene &scene, const aiMaterial &from)
{
    assimp_material material = {{1, 1, 1, 1}, {}, {}, 0, ASSIMP_NO_INDEX};
    read_floats(from, AI_MATKEY_COLOR_DIFFUSE, material.color, 4);
    if (material.color[3] == 1) read_floats(from, AI_MATKEY_OPACITY, &material.color[3], 1);
    read_floats(from, AI_MATKEY_COLOR_SPECULAR, material.specular, 3);
    read_floats(from, AI_MATKEY_COLOR_EMISSIVE, material.emissive, 3);
    read_floats(from, AI_MATKEY_SHININESS, &material.shininess, 1);

    aiString name, texture;
    aiGetMaterialString(&from, AI_MATKEY_NAME, &name);
    aiGetMaterialString(&from, AI_MATKEY_TEXTURE_DIFFUSE(0), &texture);
    if (const unsigned long image = find_image(scene, texture.data); image < scene.mNumTextures) {
        texture = scene.mTextures[image]->mFilename;
        if (scene.mTextures[image]->mHeight == 0)
            material.image = static_cast<uint32_t>(image);
        else
            warn("the texture of material " + quote(name.data) + " is bare pixels, and was left out");
    }
    send_kind(ASSIMP_MATERIAL);
    send_value(material);
    send_string(name.data);
    send_string(texture.data);
}
} // namespace

void send_materials(const aiScene &scene)
{
    for (unsigned i = 0; i < scene.mNumTextures; i++) {
        const aiTexture &image = *scene.mTextures[i];
        send_kind(ASSIMP_IMAGE);
        send_string({reinterpret_cast<const char *>(image.pcData), image.mHeight == 0 ? image.mWidth : 0});
    }
    for (unsigned i = 0; i < scene.mNumMaterials; i++) send_material(scene, *scene.mMaterials[i]);
}
